/** The job file and a run's options, parsed and validated. */
@NullMarked
package dev.swapload.job;

import org.jspecify.annotations.NullMarked;
