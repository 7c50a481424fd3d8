/** Implements the core's stores, sources, targets and connector for Google Cloud. */
@NullMarked
package dev.swapload.gcp;

import org.jspecify.annotations.NullMarked;
