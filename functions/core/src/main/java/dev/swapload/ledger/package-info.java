/** swapload's own tables in the target, which hold all the state of every run. */
@NullMarked
package dev.swapload.ledger;

import org.jspecify.annotations.NullMarked;
