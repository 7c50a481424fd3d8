package dev.swapload.target.database.load;

import static java.util.Objects.requireNonNullElseGet;

import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.util.Deadline;
import java.time.Duration;

/**
 * Tells one loader how many more bad rows a table may have. Reconciling the table makes the exact
 * decision.
 */
final class RejectBudget {

  /**
   * Counting reads all of the table's shards, which must not happen for each of many small ones.
   */
  private static final Duration FRESH = Duration.ofSeconds(1);

  private final RunContext context;
  private final int table;
  private Deadline stale = Deadline.after(Duration.ZERO);
  private long found;
  private long allowed;

  RejectBudget(RunContext context, int table) {
    this.context = context;
    this.table = table;
  }

  /** Call it before each chunk. */
  void refresh() {
    if (stale.hasPassed()) {
      found = context.shards().badRows(table);
      MaxRejects limit = context.plan().maxRejects(table);
      Long sourceRows = context.tables().get(table).sourceRows();
      allowed =
          MaxRejects.allowed(
              limit, requireNonNullElseGet(sourceRows, () -> context.shards().countedRows(table)));
      if (sourceRows == null && limit != null && limit.percent() && limit.amount().signum() > 0) {
        // The rows still to come will allow more. Stopping costs a pass, in which they are counted.
        allowed = Math.max(allowed, Survey.MOST_REFUSALS);
      }
      stale = Deadline.after(FRESH);
    }
  }

  long found() {
    return found;
  }

  boolean allows(long more) {
    return more == 0 || found + more <= allowed;
  }

  /**
   * Returns whether the table is over its limit with so many bad rows that sending more to the
   * server would waste its time.
   */
  boolean isFarExceeded() {
    return found > allowed && found >= Survey.MOST_REFUSALS;
  }

  void spend(long rows) {
    found += rows;
  }
}
