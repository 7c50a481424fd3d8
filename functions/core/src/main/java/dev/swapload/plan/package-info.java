/** What a run resolved when it began. The ledger stores it as JSON, so it holds no secret. */
@NullMarked
package dev.swapload.plan;

import org.jspecify.annotations.NullMarked;
