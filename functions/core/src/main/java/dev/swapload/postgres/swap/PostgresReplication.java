package dev.swapload.postgres.swap;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Replication;
import java.util.List;
import java.util.function.Supplier;

/** Inspects PostgreSQL's standbys and publications, through views that every user may read. */
record PostgresReplication(Sql sql, Schemas schemas) implements Replication {
  /** A standby that uses a replication slot reports its oldest snapshot to the slot. */
  private static final String STANDBYS =
      """
      SELECT format('standby %s (connection %s)', r.application_name, r.pid) AS name,
        coalesce(s.xmin, r.backend_xmin) AS oldest
      FROM pg_stat_replication r
      JOIN pg_stat_activity a ON a.pid = r.pid AND a.datid IS NULL
      LEFT JOIN pg_replication_slots s ON s.active_pid = r.pid
      WHERE r.application_name NOT IN ('pg_basebackup', 'pg_receivewal')\
      """;

  /** A standby that is disconnected now replays the load and the swap together later. */
  private static final String UNSEEN =
      """
      SELECT name FROM (%s) standby WHERE oldest IS NULL
      UNION ALL
      SELECT format('the standby of slot %%s (disconnected)', slot_name) FROM pg_replication_slots
      WHERE slot_type = 'physical' AND NOT active AND xmin IS NOT NULL
      ORDER BY 1\
      """
          .formatted(STANDBYS);

  /**
   * A writer on the primary holds back the xmin that every standby reports, whatever their readers
   * do. Such a report is ignored only if the job lists enough replicas for each standby to be asked
   * directly.
   */
  private static final String BEHIND =
      """
      WITH standby AS (%s)
      SELECT name || CASE WHEN has_writer THEN ' or a transaction that is writing on the primary' ELSE '' END
      FROM standby, LATERAL (
        SELECT age(oldest) <= age(pg_snapshot_xmin(pg_current_snapshot())::xid)) pinned (has_writer)
      WHERE age(oldest) >= age(?::xid) AND NOT (has_writer AND (SELECT count(*) FROM standby) <= ?)
      ORDER BY 1\
      """
          .formatted(STANDBYS);

  @Override
  public List<String> checkSource(PublishScope scope, int listedReplicas) {
    new Publications(sql, schemas).require(scope);
    if (scope.replaced().isEmpty() || !scope.policy().waitForSnapshots()) {
      return List.of();
    }
    List<String> silent = sql.strings(UNSEEN);
    return silent.size() <= listedReplicas
        ? List.of()
        : List.of(
            "swapload cannot see the transactions on %s, and one that is older than the load would find a replaced table empty. List each standby in target.replicas, or turn its hot_standby_feedback on."
                .formatted(String.join(", ", silent)));
  }

  @Override
  public List<String> checkReplica(PublishScope scope, String address, boolean needsLedger) {
    // After a failover the list may name the primary itself, which does no harm.
    if (!sql.isTrue("SELECT pg_is_in_recovery() OR NOT EXISTS (SELECT FROM pg_subscription_rel)")) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "Replica %s is a logical subscriber and not a standby. It never gets swapload's ledger,"
              + " so swapload cannot tell how far behind it is. Take it out of target.replicas.",
          address);
    }
    return List.of();
  }

  @Override
  public List<String> describeReaders(PublishScope scope) {
    return List.of();
  }

  @Override
  public Supplier<List<String>> watchStandbys(int listedReplicas) {
    // A snapshot that sees this transaction as ended also sees the load, which committed before it.
    String marker = sql.string("SELECT pg_current_xact_id()::xid");
    return () -> sql.strings(BEHIND, marker, listedReplicas);
  }
}
