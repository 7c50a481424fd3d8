/** Places that hold shards. */
@NullMarked
package dev.swapload.store;

import org.jspecify.annotations.NullMarked;
