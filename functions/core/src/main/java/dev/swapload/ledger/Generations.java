package dev.swapload.ledger;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which tables are swapload's. It drops no table that is not recorded here as import or old. */
public final class Generations {
  private static final String ONE = " WHERE schema_name = ? AND table_name = ?";

  private final LedgerSql sql;

  Generations(LedgerSql sql) {
    this.sql = sql;
  }

  public Optional<Generation> find(String schema, String table) {
    return sql.first(
        "SELECT * FROM $.generations" + ONE,
        row ->
            new Generation(
                Generation.Kind.valueOf(row.getString("kind")),
                row.getString("run_id"),
                Instant.ofEpochMilli(row.getLong("since")),
                LedgerSql.nullableLong(row, "row_count"),
                row.getString("source_version"),
                Instant.ofEpochMilli(Math.max(row.getLong("since"), row.getLong("checked_at"))),
                row.getString("table_identity")),
        schema,
        table);
  }

  /** Call it in a transaction. */
  public void record(
      String schema, String table, Generation.Kind kind, Run run, @Nullable Long rows) {
    forget(schema, table);
    sql.update(
        "INSERT INTO $.generations (schema_name, table_name, kind, run_id, since, row_count)"
            + " VALUES (?, ?, ?, ?, $now, ?)",
        schema,
        table,
        kind.name(),
        run.id(),
        rows);
  }

  /** Keeps the table's age and rows, and not its source's version. Call it in a transaction. */
  public void move(
      String table,
      String from,
      String to,
      Generation.Kind kind,
      Run run,
      @Nullable String identity) {
    forget(to, table);
    if (sql.update(
            "UPDATE $.generations SET schema_name = ?, kind = ?, run_id = ?, table_identity = ?,"
                + " source_version = NULL"
                + ONE,
            to,
            kind.name(),
            run.id(),
            identity,
            from,
            table)
        == 0) {
      sql.update(
          "INSERT INTO $.generations (schema_name, table_name, kind, run_id, since, table_identity)"
              + " VALUES (?, ?, ?, ?, $now, ?)",
          to,
          table,
          kind.name(),
          run.id(),
          identity);
    }
  }

  public void setSourceVersion(String schema, String table, String version) {
    sql.update("UPDATE $.generations SET source_version = ?" + ONE, version, schema, table);
  }

  /** As of the run's start, which is when it looked at the source, however long it was held. */
  public void confirm(String schema, String table, Run run) {
    sql.update(
        "UPDATE $.generations SET checked_at = (SELECT started_at FROM $.runs WHERE run_id = ?)"
            + ONE,
        run.id(),
        schema,
        table);
  }

  public void forget(String schema, String table) {
    sql.update("DELETE FROM $.generations" + ONE, schema, table);
  }
}
