/** The stages of a run. Each can be repeated, run twice at once, or killed. */
@NullMarked
package dev.swapload.run;

import org.jspecify.annotations.NullMarked;
