/** Changes live tables in place, and runs the SQL that a job brings, on any SQL engine. */
@NullMarked
package dev.swapload.edit;

import org.jspecify.annotations.NullMarked;
