package dev.swapload.source.database;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.Split;
import dev.swapload.job.TableSpec;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.source.WatermarkReading;
import dev.swapload.sql.Sql;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a table's or a query's columns, how to read each, and its watermark. */
final class Describer {
  private final SourceServer server;
  private final Sql sql;
  private final SourceRequest request;
  private final TableSpec table;
  private final List<SourceColumn> columns = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();
  private final Map<String, String> expressions = new HashMap<>();

  Describer(SourceServer server, Sql sql, SourceRequest request) {
    this.server = server;
    this.sql = sql;
    this.request = request;
    table = request.table();
  }

  SourceTable describe(@Nullable Duration timeout, CopiedTables job) {
    String query = table.query();
    String quoted = query == null ? quotedTable(requireNonNull(table.from())) : null;
    // The line breaks end any comment that the job's text ends in.
    String from =
        (quoted != null
                ? server.ownRows(sql, quoted, job)
                : "(\n" + requireNonNull(query).strip().replaceFirst(";\\z", "") + "\n)")
            + " q";
    RowFilter filter = request.filter();
    NativeColumns all =
        new NativeColumns(
            server,
            sql,
            new BoundQuery(server, timeout, request.parameters(), quoted, Bounds.untyped(filter)),
            quoted,
            from);
    all.withEmptyResult(rows -> readColumns(rows, all));
    Bounds.Condition condition =
        Bounds.of(filter, columns, name -> server.quote(sql, name), server::compare)
            .orElse(new Bounds.Condition("1 = 1", Map.of()));
    List<SourceColumn> taken =
        filter instanceof RowFilter.Only only
            ? only.columns().stream().map(name -> Bounds.named(name, "its key", columns)).toList()
            : columns;
    ExportQuery.Cursor cursor =
        new ExportQuery.Cursor(
            quoted,
            from,
            condition.sql(),
            condition.bounds(),
            taken,
            taken.stream().map(column -> requireNonNull(expressions.get(column.name()))).toList(),
            split());
    WatermarkReading watermark = watermark(cursor, timeout);
    return new SourceTable(taken, 0, 0, server.now(sql), null, cursor, watermark, leftOut);
  }

  private String quotedTable(String from) {
    return TableName.of(from, server.schema()).parts().stream()
        .map(part -> server.quote(sql, part))
        .collect(joining("."));
  }

  private @Nullable WatermarkReading watermark(
      ExportQuery.Cursor cursor, @Nullable Duration timeout) {
    ModeSpec.Since since = table.mode().since();
    if (since == null || request.filter() instanceof RowFilter.Only) {
      return null;
    }
    SourceColumn column =
        Bounds.named(table.columns().ruleOf(since.column()).sourceName(), "since", columns);
    Kind kind = column.type().kind();
    if (kind != Kind.INT64 && !Bounds.isDated(kind)) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "since needs source column \"%s\" to be a date, a timestamp or an integer. Convert it in"
              + " a query.",
          column.name());
    }
    BoundQuery queries =
        new BoundQuery(server, timeout, request.parameters(), cursor.table(), cursor.bounds());
    return request.isPreview()
        ? null
        : new SinceRows(server, queries, cursor, column).watermark(sql);
  }

  private List<SourceColumn> readColumns(ResultSet rows, NativeColumns all) throws SQLException {
    ResultSetMetaData found = rows.getMetaData();
    List<String> unreadable = new ArrayList<>();
    for (int number = 1; number <= found.getColumnCount(); number++) {
      String name = found.getColumnLabel(number);
      boolean surrogate = all.isSurrogate(name);
      if (table.columns().leavesOut(name) || (surrogate && !takesSurrogate(name))) {
        leftOut.add(name);
        continue;
      }
      Optional<SourceServer.Reading> reading = server.reading(sql, rows, number);
      if (reading.isEmpty()) {
        unreadable.add("\"%s\" (%s)".formatted(name, found.getColumnTypeName(number)));
        continue;
      }
      // Drivers report a column as NOT NULL even where an outer join can make it NULL.
      boolean required =
          table.query() == null
              && !table.columns().takesZeroDateAsNull(name)
              && found.isNullable(number) == ResultSetMetaData.columnNoNulls;
      columns.add(
          new SourceColumn(
              name, reading.get().type(), !required, surrogate, all.declaredType(found, number)));
      expressions.put(name, reading.get().template().formatted(server.quote(sql, name)));
    }
    if (!unreadable.isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "swapload cannot read source column %s exactly. Cast it in a query, or leave it out with"
              + " columns: {NAME: {skip: true}}.",
          String.join(", ", unreadable));
    }
    return columns;
  }

  /**
   * A key that the server generated is copied only with the whole table, or if the job names it. In
   * a table that keeps other rows, its numbers would collide with theirs.
   */
  private boolean takesSurrogate(String name) {
    ModeSpec mode = table.mode();
    List<String> named = new ArrayList<>(table.key());
    table.columns().columns().forEach(rule -> named.add(rule.sourceName()));
    Optional.ofNullable(mode.since()).ifPresent(since -> named.add(since.column()));
    Optional.ofNullable(table.split()).ifPresent(split -> named.add(split.column()));
    boolean whole = mode.mode() == Mode.REPLACE || (mode.mode().merges() && table.key().isEmpty());
    return ColumnNames.position(name, named) >= 0 || (whole && table.transform() == null);
  }

  /** Returns the table's split, with the column's name as the source spells it. */
  private @Nullable Split split() {
    Split split = table.split();
    if (split == null || request.filter() instanceof RowFilter.Only) {
      return null;
    }
    SourceColumn column = Bounds.named(split.column(), "split", columns);
    SourceType type = column.type();
    boolean whole =
        type.kind() == Kind.INT64
            || (type.kind() == Kind.DECIMAL && type.scale() == 0)
            || type.notation() == Notation.DECIMAL;
    if (!Bounds.isDated(type.kind()) && !(whole && split.parts() != null)) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "split needs source column \"%s\" to be a date or a timestamp. An integer also works if"
              + " split.parts is set.",
          column.name());
    }
    return new Split(column.name(), split.parts());
  }
}
