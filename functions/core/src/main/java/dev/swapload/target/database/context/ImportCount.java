package dev.swapload.target.database.context;

import dev.swapload.error.ErrorCode;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Spelling;

/** Compares the row count of a fully loaded import table with the sum of its shards' rows. */
public record ImportCount(RunContext context, int table) {

  /**
   * Returns whether the check stage counts this table, in the scan that compares its content. The
   * index stage counts the others.
   */
  public static boolean isLeftToChecks(TablePlan table) {
    return table.goesLive() && table.checks().content() && table.transformStep() == null;
  }

  /** Counts the rows, and returns their number. */
  public long verify() {
    return verify(context.importer().count(context.table(table).loadedName()));
  }

  /** Verifies and returns a count that the caller has made. */
  public long verify(long counted) {
    long recorded = context.shards().loadedRows(table);
    if (counted != recorded) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "its shards gave %s, but the import table holds %,d. Something else wrote to it;"
              + " start a new run.",
          Spelling.counted(recorded, "row"), counted);
    }
    return counted;
  }
}
