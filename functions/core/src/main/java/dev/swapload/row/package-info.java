/** Column types, and the path of a value from a shard to a database's wire format. */
@NullMarked
package dev.swapload.row;

import org.jspecify.annotations.NullMarked;
