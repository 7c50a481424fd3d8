package dev.swapload.postgres.swap;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;

import dev.swapload.job.Route;
import dev.swapload.sql.Dialer;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.ServerInfo;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;

/**
 * Describes a PostgreSQL server. Everything that depends on a table is listed as surviving the
 * swap, since a run refuses a table with a dependent that would not.
 */
public record PostgresServerInfo(Sql sql, String schema, Route route) implements ServerInfo {
  private static final Duration SWAP_PER_TABLE = Duration.ofMillis(2);

  /**
   * A swap locks three generations of each table, and each part of the one that it drops. The
   * server's lock table holds at least max_locks_per_transaction for each connection, and usually
   * has some room beyond that.
   */
  private static final String TOO_MANY_LOCKS =
      """
      SELECT format('The swap takes about %s locks, and the server is only sure to have room for %s. Raise max_locks_per_transaction'
        || ' to %s, which needs a restart, or split the job.', needed, per_transaction * connections, ceil(2.0 * needed / connections))
      FROM (
        SELECT sum(5 + 2 * (SELECT count(DISTINCT objid) FROM pg_depend
          WHERE refclassid = 'pg_class'::regclass AND refobjid = coalesce(relid, whole) AND deptype IN ('a', 'i')))
        FROM unnest(?::regclass[]) whole LEFT JOIN pg_partition_tree(whole) ON true) locks (needed),
        (SELECT current_setting('max_locks_per_transaction')::bigint,
          current_setting('max_connections')::int + current_setting('max_prepared_transactions')::int) room (per_transaction, connections)
      WHERE needed > per_transaction * connections\
      """;

  private static final String FREE =
      """
      SELECT 1 + least(
        current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
          - (SELECT sum(numbackends) FROM pg_stat_database),
        (SELECT nullif(rolconnlimit, -1) - (SELECT count(*) FROM pg_stat_activity WHERE usename = rolname)
          FROM pg_roles WHERE rolname = session_user),
        (SELECT nullif(datconnlimit, -1) - numbackends FROM pg_database d JOIN pg_stat_database s ON s.datid = d.oid
          WHERE d.datname = current_database()))\
      """;

  /** Most statements wait for the disk now and then, so that counts only for a commit. */
  private static final String WAITS =
      """
      SELECT pid, extract(epoch FROM clock_timestamp() - query_start)::bigint,
        concat(wait_event_type, ': ', wait_event, ', behind connection ' || nullif(array_to_string(pg_blocking_pids(pid), ', '), '')),
        CASE wait_event WHEN 'SyncRep' THEN 'A standby in synchronous_standby_names does not answer.' ELSE '' END
      FROM pg_stat_activity
      WHERE state = 'active' AND wait_event IS NOT NULL AND (wait_event_type = 'Lock' OR wait_event = 'SyncRep' OR query = 'COMMIT')
        AND usename = session_user\
      """;

  private static final String CARRIED =
      """
      SELECT regexp_replace(pg_describe_object(classid, objid, 0), '^rule _RETURN on | on table ' || quote_ident(relname) || '$', '')
      FROM pg_class c JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = c.oid
      WHERE c.oid = ?::regclass AND classid NOT IN ('pg_attrdef'::regclass, 'pg_type'::regclass) AND objid NOT IN (c.oid, reltoastrelid)
        AND NOT EXISTS (SELECT FROM pg_constraint k WHERE k.oid = objid AND contype = 'n')
      UNION SELECT pg_describe_object(classid, objid, 0)
      FROM pg_type y JOIN pg_depend ON refclassid = 'pg_type'::regclass AND refobjid IN (y.oid, y.typarray)
      WHERE y.typrelid = ?::regclass AND classid = 'pg_proc'::regclass
      UNION SELECT 'grants to ' || CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_class c, LATERAL (SELECT relacl UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = c.oid) acls (acl), aclexplode(acl)
      WHERE c.oid = ?::regclass AND grantee <> relowner
      UNION SELECT 'comments' FROM pg_description WHERE classoid = 'pg_class'::regclass AND objoid = ?::regclass
      ORDER BY 1\
      """;

  @Override
  public String server() {
    return sql.string(
            "SELECT format('PostgreSQL %s, time zone %s', current_setting('server_version'),"
                + " current_setting('TimeZone'))")
        + "; the connection is "
        + Dialer.protection(route, DIALECT.isEncrypted(sql));
  }

  @Override
  public long freeConnections() {
    return sql.number(FREE);
  }

  @Override
  public long bytes(String table) {
    return sql.number(
        "SELECT sum(pg_total_relation_size(coalesce(relid, whole))) FROM (SELECT ?::regclass) given"
            + " (whole) LEFT JOIN pg_partition_tree(whole) ON true",
        quoted(table));
  }

  @Override
  public Duration swapPause(int tables) {
    return SWAP_PER_TABLE.multipliedBy(tables);
  }

  @Override
  public List<String> swapWarnings(List<String> tables) {
    return sql.strings(TOO_MANY_LOCKS, tables.stream().map(this::quoted).toList());
  }

  @Override
  public List<String> carried(String table) {
    String name = quoted(table);
    return sql.strings(CARRIED, name, name, name, name);
  }

  @Override
  public long connectionId() {
    return sql.number("SELECT pg_backend_pid()");
  }

  @Override
  public boolean isClosed() {
    return sql.jdbc(Connection::isClosed);
  }

  @Override
  public List<Wait> waits() {
    return sql.list(
        WAITS, row -> new Wait(row.getLong(1), row.getLong(2), row.getString(3), row.getString(4)));
  }

  private String quoted(String table) {
    return DIALECT.quote(schema, table);
  }
}
