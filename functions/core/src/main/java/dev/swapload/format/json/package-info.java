/** Newline-delimited JSON. */
@NullMarked
package dev.swapload.format.json;

import org.jspecify.annotations.NullMarked;
