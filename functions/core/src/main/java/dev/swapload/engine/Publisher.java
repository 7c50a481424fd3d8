package dev.swapload.engine;

import dev.swapload.plan.TableDefinition;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Makes import tables live. The caller holds the run's control lock on this connection. */
public interface Publisher {
  /**
   * Notes the transactions whose snapshot may be older than the load, and would show the new tables
   * empty. The result names those of them that are still open.
   */
  Supplier<List<String>> watchOldSnapshots();

  /**
   * Replaces every live table or none, and drops or sets aside the old generation before them.
   *
   * @param record writes the publish to the ledger, in the same transaction where the engine can
   */
  SwapOutcome swap(String run, List<TableDefinition> tables, Duration lockBudget, Runnable record);

  /** Whether a swap took effect that the ledger may not know of. */
  boolean hasUnrecordedSwap(String run);

  /** Removes what swapping left behind, once the ledger has the run's final state. */
  void cleanUp(String run);
}
