/** Readers of shards, one per file format. */
@NullMarked
package dev.swapload.format;

import org.jspecify.annotations.NullMarked;
