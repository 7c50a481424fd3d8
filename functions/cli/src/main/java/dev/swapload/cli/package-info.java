/** The command line. */
@NullMarked
package dev.swapload.cli;

import org.jspecify.annotations.NullMarked;
