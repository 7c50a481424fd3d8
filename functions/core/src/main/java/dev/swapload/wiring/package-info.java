/** Chooses the engine for a target. */
@NullMarked
package dev.swapload.wiring;

import org.jspecify.annotations.NullMarked;
