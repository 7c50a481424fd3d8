package dev.swapload.target.database.ledger;

import dev.swapload.error.Failure;
import dev.swapload.stored.PolicyForms;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/**
 * Says which of a run's shards to load next, and counts the attempts at them. The queries of each
 * poll read a few entries of an index, however many shards there are.
 */
public record ShardQueue(LedgerSql sql, Run run) {
  private static final String SELECT = Shards.SELECT;

  /** Returns the next shards to load: largest table first, then largest shard. */
  public List<Shard> ready(int limit) {
    return sql
        .list(
            SELECT
                + " AND state = 'PENDING' AND retry_at <= $now ORDER BY table_no, size DESC,"
                + " uri_digest, part LIMIT ?",
            Shards::read,
            run.id(),
            limit)
        .stream()
        // The index cannot hold the URIs, so shards of one size are put in order here.
        .sorted(
            Comparator.comparingInt(Shard::table)
                .thenComparingLong(shard -> -shard.object().size())
                .thenComparing(Shard::uri))
        .toList();
  }

  public boolean hasPending(int table) {
    return sql.first(
            "SELECT size FROM $.shards WHERE run_id = ? AND state = 'PENDING' AND table_no = ?"
                + " ORDER BY size DESC LIMIT 1",
            row -> true,
            run.id(),
            table)
        .isPresent();
  }

  public List<Integer> tablesWithFailures() {
    return sql.list(
        "SELECT table_no FROM $.shards WHERE run_id = ? AND state = 'FAILED'",
        row -> row.getInt(1),
        run.id());
  }

  /**
   * Restarts the stall timer of a shard that a loader has begun before. For a new shard it writes
   * nothing.
   */
  public void restartClock(Shard shard) {
    shards().change(shard, "progress_at = $now", " AND progress_at IS NOT NULL");
  }

  /**
   * Returns the unfinished shards that a loader has taken up, and that have not moved for this
   * long.
   */
  public List<Shard> stalledFor(Duration time) {
    return sql.list(
        SELECT + " AND state = 'PENDING' AND progress_at <= $now - ?",
        Shards::read,
        run.id(),
        time.toMillis());
  }

  /** Counts an attempt before it is made, so that one which kills its loader is counted too. */
  public boolean beginAttempt(Shard shard) {
    return shards()
        .change(shard, "attempts = attempts + 1, progress_at = $now", " AND retry_at <= $now");
  }

  public void forgiveAttempt(Shard shard) {
    shards().change(shard, "attempts = greatest(attempts - 1, 0)", "");
  }

  /** Makes the next loader expect bad rows. The attempt that met the first one does not count. */
  public void expectBadRows(Shard shard) {
    shards()
        .change(
            shard,
            "rejected_rows = coalesce(rejected_rows, 0), attempts = greatest(attempts - 1, 0)",
            "");
  }

  public void retryLater(Shard shard, Failure failure, Duration delay) {
    shards()
        .change(
            shard,
            "failure = ?, retry_at = $now + ?",
            "",
            PolicyForms.FAILURE.write(failure),
            delay.toMillis());
  }

  public void fail(Shard shard, Failure failure) {
    shards().change(shard, "state = 'FAILED', failure = ?", "", PolicyForms.FAILURE.write(failure));
  }

  /** Gives every unfinished shard a fresh set of attempts. */
  public void forgiveFailures() {
    sql.list(SELECT + " AND state = 'STOPPED'", Shards::read, run.id())
        .forEach(new Checkpoints(sql, run)::reopen);
    sql.update(
        """
        UPDATE $.shards SET state = 'PENDING', attempts = 0, retry_at = 0, progress_at = NULL, failure = NULL
        WHERE run_id = ? AND state <> 'DONE'\
        """,
        run.id());
  }

  private Shards shards() {
    return new Shards(sql, run);
  }
}
