package dev.swapload.mysql;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks rows against a key, which the server does not do when it adds the key quickly. */
record Orphans(Sql sql) {
  private static final Dialect DIALECT = MysqlDialect.INSTANCE;

  void requireNone(TableName child, ForeignKey key) {
    requireNone(child, key, "");
  }

  /** Checks as many of the keys as it can in the time. */
  void requireNoneWithin(Duration time, Map<TableName, List<ForeignKey>> keys) {
    long end = System.nanoTime() + time.toNanos();
    try {
      for (Map.Entry<TableName, List<ForeignKey>> table : keys.entrySet()) {
        for (ForeignKey key : table.getValue()) {
          long millis = Duration.ofNanos(end - System.nanoTime()).toMillis();
          if (millis > 0) {
            requireNone(table.getKey(), key, "/*+ MAX_EXECUTION_TIME(" + millis + ") */ ");
          }
        }
      }
    } catch (SqlFailure e) {
      if (e.vendorCode() != MysqlErrors.QUERY_TIMEOUT) {
        throw e;
      }
    }
  }

  /** Describes one row without a parent. */
  Optional<String> find(TableName child, ForeignKey key) {
    return find(child, key, "");
  }

  private void requireNone(TableName child, ForeignKey key, String hint) {
    Optional<String> orphan = find(child, key, hint);
    if (orphan.isPresent()) {
      throw new SwaploadException(
          ErrorCode.ORPHAN_ROWS,
          "Cannot publish: "
              + orphan.get()
              + ". Add the missing row or leave the orphans out, then start a new run.");
    }
  }

  private Optional<String> find(TableName child, ForeignKey key, String hint) {
    // Under LOCK TABLES an alias needs a lock of its own, so there is one only for a
    // self-reference.
    boolean sameName =
        key.parent().schema().equalsIgnoreCase(child.schema())
            && key.parent().name().equalsIgnoreCase(child.name());
    String parent = sameName ? "`swapload parent`" : key.parent().quoted();
    List<String> columns = new ArrayList<>();
    List<String> matches = new ArrayList<>();
    for (int i = 0; i < key.columns().size(); i++) {
      columns.add(child.quoted() + "." + DIALECT.quote(key.columns().get(i)));
      matches.add(
          parent + "." + DIALECT.quote(key.parentColumns().get(i)) + " = " + columns.get(i));
    }
    String query =
        "SELECT %s%s FROM %s WHERE %s IS NOT NULL AND NOT EXISTS (SELECT 1 FROM %s WHERE %s) LIMIT 1"
            .formatted(
                hint,
                String.join(", ", columns),
                child.quoted(),
                String.join(" IS NOT NULL AND ", columns),
                key.parent().quoted() + (sameName ? " AS " + parent : ""),
                String.join(" AND ", matches));
    return sql.list(query, Orphans::values).stream()
        .findFirst()
        .map(
            values ->
                "foreign key %s of table %s has (%s) = (%s), which is not in table %s"
                    .formatted(
                        key.name(),
                        child.name(),
                        String.join(", ", key.columns()),
                        values,
                        key.parent().name()));
  }

  private static String values(ResultSet row) throws SQLException {
    List<String> values = new ArrayList<>();
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      values.add(
          row.getObject(i) instanceof byte[] bytes
              ? "0x" + HexFormat.of().formatHex(bytes)
              : row.getString(i));
    }
    return String.join(", ", values);
  }
}
