/** Google Cloud behind the core's seams. */
@NullMarked
package dev.swapload.gcp;

import org.jspecify.annotations.NullMarked;
