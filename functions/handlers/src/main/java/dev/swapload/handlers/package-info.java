/** The Cloud Run functions. Exporter, Loader and Finalizer are public as entry points only. */
@NullMarked
package dev.swapload.handlers;

import org.jspecify.annotations.NullMarked;
