/** MySQL 8.0.17 and later as a target. A schema is a database. */
@NullMarked
package dev.swapload.mysql;

import org.jspecify.annotations.NullMarked;
