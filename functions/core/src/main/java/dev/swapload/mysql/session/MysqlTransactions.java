package dev.swapload.mysql.session;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.sql.Sql;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Lists the server's open transactions, which only a user with the PROCESS privilege can see. */
public record MysqlTransactions(Sql sql) {
  /** The server refreshes its list only when nobody has read it for 100 ms. */
  private static final Duration CACHE_TIME = Duration.ofMillis(120);

  private static final String OTHERS =
      """
      SELECT concat('connection ', trx_mysql_thread_id, ' (in a transaction since ', trx_started, ')')
      FROM information_schema.innodb_trx WHERE trx_mysql_thread_id NOT IN (0, CONNECTION_ID())\
      """;

  private static final String HOLDERS =
      """
      SELECT object_schema, object_name, owner_event_id,
        concat('connection ', processlist_id, ' (user ', processlist_user, ', on ', object_schema, '.', object_name, ')')
      FROM performance_schema.metadata_locks JOIN performance_schema.threads ON thread_id = owner_thread_id
      WHERE object_type = 'TABLE' AND lock_status = 'GRANTED' AND processlist_id <> CONNECTION_ID()
        AND processlist_user IS NOT NULL\
      """;

  private record Holder(TableName table, long statement, String description) {}

  public boolean areVisible() {
    return read(OTHERS).isPresent();
  }

  public SwaploadException needProcess() {
    return ErrorCode.DATABASE_ERROR.exception(
        "The user cannot see other transactions, so swapload cannot wait for those older than the"
            + " load, which could find a new table empty. Run GRANT PROCESS ON *.* TO %s, or accept"
            + " the risk with publish.wait_for_snapshots: false.",
        MysqlRights.grantee(sql));
  }

  /** Covers all databases, since the server cannot say which tables a transaction will read. */
  public Supplier<List<String>> watchSnapshots() {
    String withSnapshot =
        OTHERS + " AND trx_isolation_level IN ('REPEATABLE READ', 'SERIALIZABLE')";
    if (!refreshesList()) {
      Deadline.sleep(CACHE_TIME);
    }
    List<String> old = new ArrayList<>(read(withSnapshot).orElseThrow(this::needProcess));
    return () -> {
      if (!old.isEmpty()) {
        old.retainAll(sql.strings(withSnapshot));
      }
      return List.copyOf(old);
    };
  }

  /**
   * Names the connections that hold the tables, or guesses if the server does not tell. With
   * performance_schema off, as on a small Cloud SQL instance, it gives no rows and no error.
   */
  public List<String> blocking(List<TableName> tables) {
    return MysqlErrors.unless(MysqlErrors.DENIED, () -> lastingHolders(tables))
        .filter(holders -> !holders.isEmpty())
        .orElseGet(this::oldest);
  }

  /**
   * Reads innodb_trx, and returns whether that refreshed the server's cached copy. A fresh copy
   * lists this very query.
   */
  private boolean refreshesList() {
    String query =
        "SELECT '%1$s' FROM information_schema.innodb_trx WHERE locate('%1$s', trx_query) > 0"
            .formatted(UUID.randomUUID());
    return sql.transaction(
        () -> {
          // A transaction is listed only once InnoDB has started it.
          sql.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
          return !read(query).orElseThrow(this::needProcess).isEmpty();
        });
  }

  private List<String> lastingHolders(List<TableName> tables) {
    // The queries that queued behind the attempt hold the tables too, but only for a moment.
    List<Holder> holders = new ArrayList<>(holders(tables));
    Deadline.sleep(CACHE_TIME);
    holders.retainAll(holders(tables));
    return holders.stream().map(Holder::description).distinct().limit(3).toList();
  }

  private List<String> oldest() {
    return read(OTHERS + " ORDER BY trx_started LIMIT 3").orElse(List.of()).stream()
        .map("possibly "::concat)
        .toList();
  }

  private List<Holder> holders(List<TableName> tables) {
    return sql
        .list(
            HOLDERS,
            row ->
                new Holder(
                    new TableName(row.getString(1), row.getString(2)),
                    row.getLong(3),
                    row.getString(4)))
        .stream()
        .filter(holder -> tables.contains(holder.table()))
        .toList();
  }

  private Optional<List<String>> read(String query) {
    return MysqlErrors.unless(MysqlErrors.NEEDS_PRIVILEGE, () -> sql.strings(query));
  }
}
