/** A step of building the release archive. It is not shipped. */
@NullMarked
package dev.swapload.release;

import org.jspecify.annotations.NullMarked;
