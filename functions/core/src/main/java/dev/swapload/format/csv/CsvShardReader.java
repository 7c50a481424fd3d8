package dev.swapload.format.csv;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.format.ShardChecks;
import dev.swapload.format.ShardReader;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.SourceType;
import dev.swapload.row.SourceType.Kind;
import dev.swapload.row.TargetColumn;
import dev.swapload.row.ValueSink;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** Gives a shard's records their columns, and pushes every field as text. */
final class CsvShardReader implements ShardReader {
  private final CsvRecords records;
  private final CsvFields fields;
  private final boolean header;
  private final List<SourceColumn> columns;
  private ValueSink[] sinks = {};

  /** Whether {@link #fields} holds a record that has not been used yet. */
  private boolean pending;

  CsvShardReader(CsvRecords records, boolean header, Expected expected) {
    this.records = records;
    this.fields = records.fields();
    this.header = header;
    this.columns = header ? readHeader(expected.declared()) : withoutHeader(expected.wanted());
  }

  private List<SourceColumn> readHeader(List<SourceColumn> declared) {
    do {
      if (!records.advance()) {
        return List.of();
      }
    } while (fields.isBlankLine());
    Map<String, SourceColumn> known = new HashMap<>();
    declared.forEach(column -> known.put(column.name(), column));
    Map<String, SourceColumn> named = new LinkedHashMap<>();
    for (int field = 0; field < fields.count(); field++) {
      String name = fields.text(field);
      if (name.isBlank()) {
        throw badHeader("has an empty name in field " + (field + 1));
      }
      SourceColumn untyped = new SourceColumn(name, SourceType.of(Kind.UNTYPED), true);
      if (named.put(name, known.getOrDefault(name, untyped)) != null) {
        throw badHeader("has the name \"" + name + "\" twice");
      }
    }
    return List.copyOf(named.values());
  }

  private static SwaploadException badHeader(String problem) {
    return new SwaploadException(
        ErrorCode.SCHEMA_MISMATCH,
        "the header "
            + problem
            + ". Give each column its own name, or set header: false if the first line is data.");
  }

  private List<SourceColumn> withoutHeader(List<TargetColumn> wanted) {
    pending = records.advance();
    if (!pending) {
      return List.of();
    }
    if (wanted.isEmpty()) {
      throw new SwaploadException(
          ErrorCode.SCHEMA_MISMATCH,
          "a file with no header does not name its columns. Create the table first, or add a"
              + " header.");
    }
    return wanted.stream()
        .map(column -> new SourceColumn(column.name(), SourceType.of(Kind.UNTYPED), true))
        .toList();
  }

  @Override
  public List<SourceColumn> columns() {
    return columns;
  }

  @Override
  public void bind(List<ValueSink> sinks) {
    this.sinks = ShardChecks.onePerColumn(sinks, columns);
  }

  @Override
  public boolean hasNext() {
    while (pending || records.advance()) {
      // BigQuery writes the NULL of a one-column table as a blank line.
      pending = columns.size() == 1 || !fields.isBlankLine();
      if (pending) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    pending = false;
    if (fields.count() != columns.size()) {
      throw new SwaploadException(
          ErrorCode.SHARD_CORRUPT,
          "the record at line "
              + fields.line()
              + " has "
              + fields.count()
              + (fields.count() == 1 ? " field" : " fields")
              + ", but the "
              + (header ? "header" : "table")
              + " has "
              + columns.size()
              + ". Check the delimiter and the quoting.");
    }
    for (int field = 0; field < columns.size(); field++) {
      fields.push(field, sinks[field]);
    }
  }

  @Override
  public void skip(long rows) {
    for (long skipped = 0; skipped < rows; skipped++) {
      if (!hasNext()) {
        throw ShardChecks.fewerRowsThan(rows);
      }
      pending = false;
    }
  }

  @Override
  public void close() {
    records.close();
  }
}
