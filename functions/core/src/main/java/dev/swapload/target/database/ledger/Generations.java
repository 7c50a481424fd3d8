package dev.swapload.target.database.ledger;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.swapload.stored.SourceForms;
import dev.swapload.target.database.plan.BaselineForms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records which tables are swapload's. It drops no table that is not recorded here as import or
 * old. Each statement takes many tables, since a publish is recorded while the application waits.
 */
public record Generations(LedgerSql sql) {

  public Optional<Generation> find(String schema, String table) {
    return Optional.ofNullable(findAll(schema, List.of(table)).get(table));
  }

  /** Returns the records by table name. */
  public Map<String, Generation> findAll(String schema, List<String> tables) {
    return sql
        .list(
            "SELECT * FROM $.generations" + where(tables),
            row -> Map.entry(row.getString("table_name"), read(row)),
            values(tables, schema))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Returns the run's records in this schema, by table name. */
  public Map<String, Generation> ofRun(String schema, Run run) {
    return sql
        .list(
            "SELECT * FROM $.generations WHERE schema_name = ? AND run_id = ?",
            row -> Map.entry(row.getString("table_name"), read(row)),
            schema,
            run.id())
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Returns the live tables that the job has published. */
  public List<String> liveOfJob(String job, String schema) {
    return sql.list(
        "SELECT table_name FROM $.generations g JOIN $.runs r ON r.run_id = g.run_id WHERE kind ="
            + " 'LIVE' AND schema_name = ? AND job = ?",
        row -> row.getString(1),
        schema,
        job);
  }

  /** Returns the old generations and undo tables that the job's runs have kept, by schema. */
  public Map<String, List<String>> oldOfJob(String job, String liveSchema) {
    return sql
        .list(
            "SELECT schema_name, table_name FROM $.generations g JOIN $.runs r ON r.run_id ="
                + " g.run_id WHERE kind = 'OLD' AND job = ? AND live_schema = ? ORDER BY"
                + " table_name",
            row -> Map.entry(row.getString(1), row.getString(2)),
            job,
            liveSchema)
        .stream()
        .collect(
            groupingBy(
                Map.Entry::getKey,
                TreeMap::new,
                Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  /** Returns the job's last runs before this one that published or rolled back, newest first. */
  public List<String> publishesBefore(Run run, int limit) {
    return sql.list(
        "SELECT run_id FROM $.runs WHERE job = ? AND live_schema = ? AND state = 'PUBLISHED' AND"
            + " run_id <> ? ORDER BY started_at DESC LIMIT ?",
        row -> row.getString(1),
        run.job(),
        run.plan().schemas().live(),
        run.id(),
        limit);
  }

  /** Call it in a transaction. */
  public void record(String schema, Map<String, Generation> byTable) {
    if (byTable.isEmpty()) {
      return;
    }
    forget(schema, List.copyOf(byTable.keySet()));
    List<@Nullable Object> values = new ArrayList<>();
    byTable.forEach(
        (table, generation) ->
            values.addAll(
                Arrays.asList(
                    schema,
                    table,
                    generation.kind().name(),
                    generation.run(),
                    generation.since().toEpochMilli(),
                    generation.rows(),
                    generation.sourceVersion(),
                    generation.checkedAt().toEpochMilli(),
                    generation.identity(),
                    generation.watermark() == null
                        ? null
                        : SourceForms.MARK.write(generation.watermark()),
                    generation.baseline() == null
                        ? null
                        : BaselineForms.BASELINE.write(generation.baseline()))));
    sql.update(
        "INSERT INTO $.generations VALUES "
            + String.join(
                ", ", Collections.nCopies(byTable.size(), "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
        values.toArray());
  }

  /**
   * Notes that these tables were found unchanged. The time is the run's start, when it looked at
   * the source.
   */
  public void confirm(String schema, List<String> tables, Run run) {
    sql.update(
        "UPDATE $.generations SET checked_at = greatest(since, (SELECT started_at FROM $.runs WHERE"
            + " run_id = ?))"
            + where(tables),
        values(tables, run.id(), schema));
  }

  public void identify(String schema, String table, String identity) {
    List<String> tables = List.of(table);
    sql.update(
        "UPDATE $.generations SET table_identity = ?" + where(tables),
        values(tables, identity, schema));
  }

  public void forget(String schema, List<String> tables) {
    sql.update("DELETE FROM $.generations" + where(tables), values(tables, schema));
  }

  /** Returns the time on the database's clock. */
  public Instant now() {
    return Instant.ofEpochMilli(sql.number("SELECT $now"));
  }

  private static String where(List<String> tables) {
    return " WHERE schema_name = ? AND table_name IN (NULL" + ", ?".repeat(tables.size()) + ")";
  }

  private static Object[] values(List<String> tables, String... before) {
    return Stream.concat(Stream.of(before), tables.stream()).toArray();
  }

  private static Generation read(ResultSet row) throws SQLException {
    return new Generation(
        Generation.Kind.valueOf(row.getString("kind")),
        row.getString("run_id"),
        Instant.ofEpochMilli(row.getLong("since")),
        LedgerSql.nullableLong(row, "row_count"),
        row.getString("source_version"),
        Instant.ofEpochMilli(row.getLong("checked_at")),
        row.getString("table_identity"),
        LedgerSql.json(row, "mark", SourceForms.MARK),
        LedgerSql.hasColumn(row, "baseline")
            ? LedgerSql.json(row, "baseline", BaselineForms.BASELINE)
            : null);
  }
}
