package dev.swapload.postgres.source;

import dev.swapload.source.OpenTransactions;
import dev.swapload.sql.Sql;
import dev.swapload.util.Deadline;
import dev.swapload.util.Digest;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the source's transactions that may still commit rows. It needs no special right. */
final class PostgresOpenTransactions {
  private static final Duration WAIT = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(20);

  /**
   * Every transaction locks its virtual id from its start, which is also when now() is fixed.
   * Anyone may read pg_locks, and these columns of pg_stat_activity. Autovacuum has no user.
   */
  private static final String OPEN =
      """
      SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
      WHERE locktype = 'virtualxid' AND mode = 'ExclusiveLock' AND pid <> pg_backend_pid()
        AND datname = current_database() AND usesysid IS NOT NULL\
      """;

  private static final String PREPARED =
      "SELECT transaction::text FROM pg_prepared_xacts WHERE database = current_database()";

  /**
   * Rows from another server or from a refresh were written by transactions that are not visible
   * here.
   */
  private static final String WRITTEN_ELSEWHERE =
      """
      WITH target AS (SELECT oid, relkind FROM pg_class WHERE oid = to_regclass(?) AND relkind <> 'v')
      SELECT EXISTS (SELECT FROM target WHERE relkind = 'm') OR EXISTS (
        SELECT FROM (SELECT srrelid FROM pg_subscription_rel UNION ALL SELECT ftrelid FROM pg_foreign_table) remote (id)
        WHERE NOT EXISTS (SELECT FROM target) OR (SELECT oid FROM target) IN (id, pg_partition_root(id)))\
      """;

  /** A job of many tables waits only once for a transaction that has proved slow. */
  private final Set<String> slow = ConcurrentHashMap.newKeySet();

  OpenTransactions await(Sql sql, @Nullable String table) {
    if (sql.isTrue("SELECT pg_is_in_recovery()")) {
      return ofPrimary(sql);
    }
    Deadline deadline = Deadline.after(WAIT);
    Set<String> open = new HashSet<>(sql.strings(OPEN));
    while (!slow.containsAll(open) && !deadline.hasPassed()) {
      Deadline.sleep(POLL);
      open.retainAll(new HashSet<>(sql.strings(OPEN)));
    }
    slow.addAll(open);
    // These are read last, since a transaction gives up its virtual id when it is prepared.
    Set<String> prepared = new HashSet<>(sql.strings(PREPARED));
    long fingerprint =
        open.stream().mapToLong(PostgresOpenTransactions::bit).reduce(0, (a, b) -> a | b);
    return new OpenTransactions(
        fingerprint | (prepared.isEmpty() ? 0 : 1),
        Long.MAX_VALUE,
        0,
        sql.isTrue(WRITTEN_ELSEWHERE, table));
  }

  /** A standby knows only those of its primary's transactions that have written something. */
  private static OpenTransactions ofPrimary(Sql sql) {
    return sql.list(
            "SELECT pg_snapshot_xmin(s)::text, pg_snapshot_xmax(s)::text FROM pg_current_snapshot()"
                + " s",
            row -> new OpenTransactions(0, row.getLong(1), row.getLong(2), true))
        .get(0);
  }

  private static long bit(String transaction) {
    return 1L << Math.floorMod(Digest.toLong(transaction), Long.SIZE);
  }
}
