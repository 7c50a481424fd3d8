package dev.swapload.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.BadRow;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.AbstractShardReader;
import dev.swapload.format.CsvDialect;
import dev.swapload.format.Expected;
import dev.swapload.format.FormatOptions;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a CSV file, and pushes every field as text. */
final class CsvShardReader extends AbstractShardReader {
  private final CsvRecords records;
  private final CsvFields fields;
  private final CsvColumns positions;
  private final NullRule nulls;
  private final EscapeGuard escapes;
  private final QuotedEmptyGuard quotedEmpty;
  private final int[] loadedFields;

  /**
   * The fields of a detected header, to notice a repeat of it. Empty if the job gave the header's
   * line.
   */
  private final List<byte[]> header;

  private final List<TargetColumn> wanted;
  private @Nullable Boolean keepEmptyRows;

  /** This is true while {@link #fields} holds a record that has not been used yet. */
  private boolean pending;

  private boolean sawIrregular;

  CsvShardReader(
      CsvRecords records,
      CsvLayout layout,
      FormatOptions options,
      EscapeGuard escapes,
      Expected expected) {
    this.escapes = escapes;
    CsvDialect dialect = requireNonNullElse(options.dialect(), CsvDialect.CSV);
    this.records = records;
    fields = records.fields();
    // The other dialects arrive with NULL as an unquoted empty field.
    nulls =
        new NullRule(
            dialect == CsvDialect.CSV || "".equals(options.nullText()) ? options.nullText() : null);
    wanted = expected.wanted();
    keepEmptyRows =
        (options.keepEmptyRows() == null && dialect.isOfServer())
            ? Boolean.TRUE
            : options.keepEmptyRows();
    boolean any = records.advance();
    pending = any && !layout.header();
    header =
        layout.header() && options.headerLine() == null
            ? layout.names().stream().map(name -> name.getBytes(UTF_8)).toList()
            : List.of();
    positions = new CsvColumns(any ? layout.names() : List.of(), layout.header(), expected);
    columns = positions.list();
    loadedFields =
        IntStream.range(0, columns.size())
            .filter(column -> !expected.ignored().test(columns.get(column).name()))
            .map(positions::field)
            .toArray();
    quotedEmpty = new QuotedEmptyGuard(options, positions, expected);
  }

  @Override
  public boolean hasNext() {
    while (!columns.isEmpty() && (pending || records.advance())) {
      pending = isRow();
      if (pending) {
        return true;
      }
    }
    return false;
  }

  private boolean isRow() {
    if (fields.count() == 1 && !positions.allowsCount(1)) {
      return !fields.text(0).isBlank();
    }
    return !nulls.isEmptyRow(fields) || (positions.allowsCount(fields.count()) && keepsEmptyRows());
  }

  /** A spreadsheet's empty row is also how BigQuery writes a row of NULLs. */
  private boolean keepsEmptyRows() {
    if (keepEmptyRows == null) {
      List<String> names = wanted.stream().map(TargetColumn::name).toList();
      if (columns.stream()
          .mapToInt(column -> ColumnNames.position(column.name(), names))
          .allMatch(position -> position < 0 || takesEmptyField(wanted.get(position)))) {
        throw fields.corrupt(
            "has only empty fields, so it may be an empty row of a spreadsheet or a row of data."
                + " Set %s to skip or keep.",
            CsvOption.EMPTY_ROWS);
      }
      keepEmptyRows = false;
    }
    return keepEmptyRows;
  }

  private boolean takesEmptyField(TargetColumn column) {
    return nulls.emptyIsNull()
        ? column.nullable()
        : column.type() instanceof TargetType.Text || column.type() instanceof TargetType.Bytes;
  }

  @Override
  protected void readRow() {
    pending = false;
    checkRecord();
    for (int column = 0; column < sinks.length; column++) {
      int field = positions.field(column);
      try {
        if (nulls.isNull(fields, field)) {
          sinks[column].pushNull();
        } else {
          fields.push(field, sinks[column]);
        }
      } catch (BadRow e) {
        sinks[column].pushRefused(e.followedBy(placeOf(field)));
      } catch (SwaploadException e) {
        throw e.code().exception(e, e.getMessage() + placeOf(field));
      }
    }
  }

  private String placeOf(int field) {
    return " It is on line " + fields.line() + "." + nulls.advice(fields, field);
  }

  @Override
  protected long skipUpTo(long rows) {
    pending = false;
    try {
      checkRecord();
    } catch (BadRow rejected) {
      return 1;
    }
    for (int column = 0; column < sinks.length; column++) {
      try {
        if (!nulls.isNull(fields, positions.field(column))) {
          fields.recall(positions.field(column), sinks[column]);
        }
      } catch (BadRow rejected) {
        // The attempt that read this row has rejected it.
      }
    }
    return 1;
  }

  /**
   * Refuses a record with too few or too many fields. It is a {@link BadRow} only if the next row's
   * start is certain, which it is not in another dialect, after a quote that may have swallowed
   * lines, or at the end of a file that may be cut short.
   */
  private SwaploadException irregular() {
    SwaploadException fault = positions.wrongCount(fields);
    // Trying the dialects is slow, and the first such record tells as much as any other.
    SwaploadException advised = sawIrregular ? fault : records.advised(fault);
    sawIrregular = true;
    if (!advised.equals(fault) || fields.spansLines()) {
      return advised;
    }
    BadRow row =
        BadRow.malformed(
            "the record has too few or too many fields.", fault.getMessage(), fields.record());
    pending = records.advance();
    return pending || records.endsWithLineBreak() ? row : fault;
  }

  private void checkRecord() {
    if (!positions.allowsCount(fields.count())) {
      throw irregular();
    }
    try {
      positions.requireUnnamedEmpty(fields);
    } catch (SwaploadException e) {
      throw records.advised(e);
    }
    if (header.size() > 1 && isHeaderAgain()) {
      throw fields.corrupt(
          "is the header again, as when files are joined. Remove the line. If it is a row of data,"
              + " set %s to the header's line number.",
          CsvOption.HEADER);
    }
    for (int field : loadedFields) {
      escapes.check(fields, field);
    }
    quotedEmpty.check(fields);
  }

  private boolean isHeaderAgain() {
    for (int field = 0; field < header.size(); field++) {
      if (field >= fields.count() || !fields.is(field, header.get(field))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    records.close();
  }
}
