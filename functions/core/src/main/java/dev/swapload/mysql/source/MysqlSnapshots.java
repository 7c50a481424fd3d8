package dev.swapload.mysql.source;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.mysql.session.MysqlErrors;
import dev.swapload.source.database.SourceServer;
import dev.swapload.source.database.SourceServer.Snapshot;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Begins a source's transactions. MySQL cannot share a snapshot between connections, so they all
 * take theirs while the tables are locked against writers for a moment.
 */
record MysqlSnapshots(SourceServer server) {
  private static final String BEGIN = "START TRANSACTION WITH CONSISTENT SNAPSHOT";

  Snapshot begin(List<Sql> connections, List<String> tables, boolean queries) {
    Optional<String> obstacle = Optional.empty();
    if (connections.size() > 1) {
      obstacle =
          queries
              ? Optional.of("a query does not say which tables to lock")
              : beginTogether(connections, tables);
      if (obstacle.isEmpty()) {
        return new Snapshot(connections, unversioned(connections.get(0), tables, queries));
      }
    }
    connections.stream().skip(1).forEach(Sql::close);
    Sql only = connections.get(0);
    only.execute(BEGIN);
    Optional<String> caveat =
        obstacle.map(
            why ->
                "The source was read on only one connection, to keep all tables in one snapshot. Several connections need a brief LOCK TABLES, but %s."
                    .formatted(why));
    String unversioned = unversioned(only, tables, queries);
    return new Snapshot(List.of(only), unversioned != null ? unversioned : caveat.orElse(null));
  }

  /** Returns the reason if it fails. Writers queue behind the lock for a second at most. */
  private Optional<String> beginTogether(List<Sql> connections, List<String> tables) {
    try (Sql guard = server.connect()) {
      guard.execute("SET SESSION lock_wait_timeout = 1");
      guard.execute(tables.stream().collect(joining(" READ, ", "LOCK TABLES ", " READ")));
      connections.forEach(sql -> sql.execute(BEGIN));
      // This fails if the lock's connection was lost meanwhile.
      guard.execute("UNLOCK TABLES");
      return Optional.empty();
    } catch (SqlFailure e) {
      if (MysqlErrors.DENIED.contains(e.vendorCode())) {
        return Optional.of("the user lacks the right to LOCK TABLES");
      }
      if (MysqlErrors.LOCK_WAIT_FAILED.contains(e.vendorCode())) {
        return Optional.of("a writer held one of the tables for more than a second");
      }
      throw e;
    }
  }

  /** Returns a warning about tables outside InnoDB, the only engine with snapshots. */
  private static @Nullable String unversioned(Sql sql, List<String> tables, boolean queries) {
    // A view may read any table, as a query may.
    boolean any = queries || !Collections.disjoint(tables, tablesWhere(sql, "table_type = 'VIEW'"));
    List<String> nearby =
        any ? tablesWhere(sql, "engine <> 'InnoDB' AND table_schema = database()") : List.of();
    List<String> others =
        tablesWhere(sql, "engine <> 'InnoDB'").stream()
            .filter(table -> tables.contains(table) || nearby.contains(table))
            .toList();
    return others.isEmpty()
        ? null
        : "The source's %s cannot be read as of one instant, as only InnoDB has snapshots."
            .formatted(String.join(", ", others));
  }

  private static List<String> tablesWhere(Sql sql, String condition) {
    return sql.list(
        "SELECT table_schema, table_name FROM information_schema.tables WHERE " + condition,
        row -> DIALECT.quote(row.getString(1), row.getString(2)));
  }
}
