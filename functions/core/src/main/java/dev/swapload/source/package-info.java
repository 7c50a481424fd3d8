/** The interfaces of the systems that export tables as shards. */
@NullMarked
package dev.swapload.source;

import org.jspecify.annotations.NullMarked;
