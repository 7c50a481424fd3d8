package dev.swapload.target.database.context;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.target.database.engine.CheckQueries;
import dev.swapload.target.database.plan.TablePlan;
import java.util.Optional;

/**
 * Stops a window without a key from deleting live rows that may be the earlier versions of rejected
 * ones.
 */
public final class KeylessWindow {
  private KeylessWindow() {}

  /** Returns nothing for a window that has no rows yet, since then no row can be lost. */
  public static Optional<Failure> failure(CheckQueries queries, TablePlan table, long rejected) {
    if (rejected == 0
        || !table.changesInPlace()
        || table.window() == null
        || table.sparesRejectsInWindow()
        || queries.rowCounts(table, 0).before() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        ErrorCode.CHECK_FAILED.failure(
            "some of its rows are rejected, and replacing its window would delete their earlier"
                + " versions from the live table. To keep those, give the table a unique key on"
                + " loaded columns that are NOT NULL, and start a new run."));
  }
}
