/** Small tools that every other package may use. */
@NullMarked
package dev.swapload.util;

import org.jspecify.annotations.NullMarked;
