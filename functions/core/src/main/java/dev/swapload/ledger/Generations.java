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
        "SELECT kind, run_id, since, row_count FROM $.generations" + ONE,
        row ->
            new Generation(
                Generation.Kind.valueOf(row.getString("kind")),
                row.getString("run_id"),
                Instant.ofEpochMilli(row.getLong("since")),
                LedgerSql.nullableLong(row, "row_count")),
        schema,
        table);
  }

  public boolean isRecorded(String schema, String table, Generation.Kind kind) {
    return find(schema, table).filter(found -> found.kind() == kind).isPresent();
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

  public void forget(String schema, String table) {
    sql.update("DELETE FROM $.generations" + ONE, schema, table);
  }
}
