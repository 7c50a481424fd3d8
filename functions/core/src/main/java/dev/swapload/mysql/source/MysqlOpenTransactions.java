package dev.swapload.mysql.source;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.mysql.session.Mariadb;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.OpenTransactions;
import dev.swapload.source.database.SinceRows;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.util.Deadline;
import dev.swapload.value.SourceType.Kind;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a source may still commit. Only a user with PROCESS sees other transactions, but any
 * reader sees their rows under READ UNCOMMITTED.
 */
final class MysqlOpenTransactions {
  /** MariaDB has another type for a table that keeps its history. */
  static final String IS_TABLE = "table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')";

  private static final Duration WAIT = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(20);

  private MysqlOpenTransactions() {}

  /**
   * Waits for the statements that are running, since one that waits for a lock has already read
   * NOW() and has no row to show yet.
   */
  static OpenTransactions await(Sql sql, @Nullable String table) {
    if (isReplica(sql)) {
      return OpenTransactions.HIDDEN;
    }
    Deadline deadline = Deadline.after(WAIT);
    Set<String> busy = inUse(sql);
    if (table != null && isBaseTable(sql, table)) {
      busy.retainAll(Set.of(table));
    } else {
      String schema = DIALECT.quote(sql.string("SELECT database()")) + ".";
      busy.removeIf(name -> !name.startsWith(schema));
    }
    while (!busy.isEmpty() && !deadline.hasPassed()) {
      Deadline.sleep(POLL);
      busy.retainAll(inUse(sql));
    }
    return busy.isEmpty() ? OpenTransactions.NONE : OpenTransactions.HIDDEN;
  }

  /**
   * Returns the watermark, lowered so that it does not pass a row that is not committed yet. Both
   * connections must be new, and the caller closes them.
   */
  static String lowerToUncommitted(Sql committed, Sql dirty, SinceRows rows, String greatest) {
    ExportQuery.Cursor cursor = rows.cursor();
    // A query or a view may have a column such as NOW(), which differs in every reading.
    String checksum =
        cursor.table() != null && isBaseTable(committed, cursor.table())
            ? cursor.columns().stream()
                .map(column -> "IFNULL(CRC32(" + DIALECT.quote(column.name()) + "), '')")
                .collect(joining(", ", "CRC32(CONCAT_WS(',', ", "))"))
            : "0";
    committed.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
    dirty.execute("SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED");
    String least = rows.leastUnseen(committed, dirty, checksum, greatest).orElse(greatest);
    return rows.kind() == Kind.TIMESTAMP
        ? RepeatedHour.watermarkBefore(committed, cursor, least)
        : least;
  }

  static boolean isBaseTable(Sql sql, String table) {
    int dot = table.indexOf("`.`");
    return sql.isTrue(
        "SELECT count(*) > 0 FROM information_schema.tables WHERE table_schema = ? AND table_name ="
            + " ? AND "
            + IS_TABLE,
        table.substring(1, dot).replace("``", "`"),
        table.substring(dot + 3, table.length() - 1).replace("``", "`"));
  }

  private static Set<String> inUse(Sql sql) {
    return new HashSet<>(
        sql.rows(
            "SHOW OPEN TABLES WHERE In_use > 0",
            row -> DIALECT.quote(row.getString(1), row.getString(2))));
  }

  /** Returns the statement that gives a row for each primary that the server follows. */
  static String replicaStatus(Sql sql) {
    return Mariadb.is(sql) ? "SHOW ALL SLAVES STATUS" : "SHOW REPLICA STATUS";
  }

  /** A replica gets a transaction only once it has committed. */
  private static boolean isReplica(Sql sql) {
    if (sql.isTrue("SELECT @@read_only OR @@innodb_read_only")) {
      return true;
    }
    try {
      return !sql.rows(replicaStatus(sql), row -> true).isEmpty();
    } catch (SqlFailure e) {
      // The user lacks REPLICATION CLIENT, or the server is older than the statement.
      if (e.code().isTransient()) {
        throw e;
      }
      return false;
    }
  }
}
