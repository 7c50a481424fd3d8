/** PostgreSQL 14 and later as a target. */
@NullMarked
package dev.swapload.postgres;

import org.jspecify.annotations.NullMarked;
