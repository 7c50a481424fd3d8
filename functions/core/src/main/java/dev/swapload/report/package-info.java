/** What a run tells its user: events while it works, and a result at the end. */
@NullMarked
package dev.swapload.report;

import org.jspecify.annotations.NullMarked;
