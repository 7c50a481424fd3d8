package dev.swapload.target.database.engine;

import dev.swapload.target.database.plan.TableDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Makes import tables live. The caller holds the run's control lock on this connection. No method
 * keeps the application waiting for longer than the lock budget, and each is safe to repeat.
 *
 * <p>A rollback is a publish with the import and old schemas exchanged.
 */
public interface Publisher {
  /**
   * Does the slow work that needs all of the tables, such as checking the foreign keys between
   * them. It changes none of the application's rows. Returns empty on success.
   */
  Optional<SwapOutcome.Blocked> prepare(String run, PublishScope scope);

  /**
   * Removes the foreign key watches that a failed publish put on the application's tables. If that
   * is blocked, the clean-up or the next {@link #prepare} does it.
   */
  void unwatch(String run, PublishScope scope);

  /** Refreshes materialized views in the transaction of a publish that swaps no table. */
  void refreshViews(PublishScope scope);

  /**
   * Notes the transactions whose snapshot may be older than the load, and so would show the new
   * tables empty. The returned supplier names those that are still open.
   */
  Supplier<List<String>> watchOldSnapshots();

  /**
   * Replaces every live table or none, and drops or sets aside the previous old tables.
   *
   * @param inPlaceChanges runs first in the same transaction, only if {@link #swapsInTransaction}
   * @param record writes the publish to the ledger, in the same transaction where the engine can
   */
  SwapOutcome swap(String run, PublishScope scope, Runnable inPlaceChanges, Runnable record);

  boolean swapsInTransaction();

  /** Returns whether a swap took effect that the ledger may not have recorded. */
  boolean hasUnrecordedSwap(String run);

  /**
   * Finishes or removes what the publish left behind, once the ledger has the run's final state.
   * Returns empty on success. No later run begins until then, so a step that can never succeed is
   * only reported as a warning.
   */
  Optional<SwapOutcome.Blocked> cleanUp(
      String run,
      List<TableDefinition> tables,
      boolean published,
      Duration lockBudget,
      Consumer<String> warnings);

  /**
   * Returns the tables that cannot be swapped but could be changed in place, for reasons that
   * {@link LiveTable#obstacles} does not list.
   */
  default List<String> needChangeInPlace(PublishScope scope) {
    return List.of();
  }
}
