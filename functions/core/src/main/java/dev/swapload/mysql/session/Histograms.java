package dev.swapload.mysql.session;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.plan.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives import tables the histograms that their live tables have, computed from their own rows.
 * SHOW CREATE TABLE does not print them, and RENAME TABLE moves them with their table.
 */
public record Histograms(Sql sql, Schemas schemas) {
  private record Histogram(String table, String column, String options) {}

  /** Builds only those that are missing or differ, so it is cheap to repeat. */
  public void copyFromLive(List<TableDefinition> tables) {
    List<String> names =
        tables.stream().filter(TableDefinition::exists).map(TableDefinition::name).toList();
    List<Histogram> wanted = read(schemas.live(), names);
    List<Histogram> present = read(schemas.importing(), names);
    for (Histogram extra : without(present, wanted)) {
      analyze(extra.table(), "DROP HISTOGRAM ON " + DIALECT.quote(extra.column()));
    }
    // One statement reads a table once for all of its columns that have the same options.
    for (List<Histogram> alike :
        without(wanted, present).stream()
            .collect(groupingBy(each -> List.of(each.table(), each.options())))
            .values()) {
      String columns =
          alike.stream().map(each -> DIALECT.quote(each.column())).collect(joining(", "));
      analyze(alike.get(0).table(), "UPDATE HISTOGRAM ON " + columns + alike.get(0).options());
    }
  }

  /** A server older than 8.4 has no AUTO UPDATE, and its histograms lack that key. */
  private List<Histogram> read(String schema, List<String> tables) {
    if (tables.isEmpty()) {
      return List.of();
    }
    return sql.list(
        """
        SELECT table_name, column_name, histogram ->> '$."number-of-buckets-specified"',
          histogram ->> '$."auto-update"' <=> 'true'
        FROM information_schema.column_statistics WHERE schema_name = ? AND table_name IN (?%s)\
        """
            .formatted(", ?".repeat(tables.size() - 1)),
        row ->
            new Histogram(
                row.getString(1),
                row.getString(2),
                " WITH " + row.getInt(3) + " BUCKETS" + (row.getBoolean(4) ? " AUTO UPDATE" : "")),
        Stream.concat(Stream.of(schema), tables.stream()).toArray());
  }

  private static List<Histogram> without(List<Histogram> all, List<Histogram> others) {
    Set<Histogram> excluded = Set.copyOf(others);
    return all.stream().filter(each -> !excluded.contains(each)).toList();
  }

  private void analyze(String table, String clause) {
    String statement = "ANALYZE TABLE " + DIALECT.quote(schemas.importing(), table) + " " + clause;
    // A histogram keeps TIMESTAMP values as local times, which must be in the queries' zone.
    List<Map.Entry<String, String>> messages =
        MysqlUserSettings.inUsersZone(
            sql,
            () ->
                sql.list(
                    statement,
                    row -> Map.entry(row.getString("Msg_type"), row.getString("Msg_text"))));
    // The statement succeeds either way. A histogram that is lost once is lost for every later run.
    for (Map.Entry<String, String> message : messages) {
      if (message.getKey().equalsIgnoreCase("error")) {
        throw ErrorCode.DATABASE_ERROR.exception(
            "the histograms of table %s cannot be rebuilt for its new rows: %s To do without them,"
                + " run ANALYZE TABLE ... DROP HISTOGRAM on the live table.",
            table, message.getValue());
      }
    }
  }
}
