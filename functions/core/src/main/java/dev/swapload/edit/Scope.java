package dev.swapload.edit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.swapload.engine.Inspector;
import dev.swapload.job.Schemas;
import dev.swapload.plan.Change;
import dev.swapload.plan.Edit;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import java.util.List;

/** What the statements of this package are written with. */
public record Scope(
    Sql sql, Dialect dialect, EditDialect edits, Inspector inspector, Schemas schemas) {
  String live(String table) {
    return dialect.quote(schemas.live(), table);
  }

  String imported(String table) {
    return dialect.quote(schemas.importing(), table);
  }

  String columns(String alias, List<String> columns) {
    return columns.stream()
        .map(column -> alias + "." + dialect.quote(column))
        .collect(joining(", "));
  }

  String sameKey(String one, String other, List<String> key) {
    return key.stream()
        .map(column -> "%1$s.%3$s = %2$s.%3$s".formatted(one, other, dialect.quote(column)))
        .collect(joining(" AND "));
  }

  /** True of a row of this alias whose key the table has. */
  String has(String quotedTable, String alias, List<String> key) {
    return "EXISTS (SELECT 1 FROM %s k WHERE %s)".formatted(quotedTable, sameKey("k", alias, key));
  }

  String inRange(Change.Window window) {
    return "%1$s >= '%2$s' AND %1$s < '%3$s'"
        .formatted(dialect.quote(window.column()), window.from(), window.end());
  }

  /** The line breaks end any comment that the job's text ends in. */
  String owned(Change.Window window) {
    return window.where() == null
        ? inRange(window)
        : inRange(window) + " AND (\n" + window.where() + "\n)";
  }

  /** True of a live row {@code l} that the source no longer has. */
  String missing(String table, Edit edit) {
    return "NOT "
        + has(imported(requireNonNullElse(edit.keysTable(), table)), "l", edit.key())
        + (edit.keysTable() == null ? "" : " AND NOT " + has(imported(table), "l", edit.key()));
  }

  long count(String from) {
    return sql.rows("SELECT count(*) FROM " + from, row -> row.getLong(1)).get(0);
  }
}
