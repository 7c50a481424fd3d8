package dev.swapload.target.database.load;

import dev.swapload.error.BadRow;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardReader;
import dev.swapload.target.database.engine.BulkLoader;
import dev.swapload.value.DiscardingSink;
import dev.swapload.value.ForwardingSink;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.ValueSink;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a shard in batches, and goes on past its bad rows. It copies every value, so a shard is
 * read this way only once it has shown a bad row.
 */
final class CarefulReader {

  private static final int BATCH_ROWS = 2_000;
  private static final int BATCH_BYTES = 4 << 20;

  /** The copy of one value takes about this much memory besides its bytes. */
  private static final int VALUE_OVERHEAD = 32;

  /** No key is this long, and a row's text is cut here anyway. */
  private static final int LONGEST_COPY = 1 << 16;

  private final ShardReader reader;
  private final ShardColumns columns;
  private final List<ValueSink> sinks;
  private final BulkLoader loader;
  private final boolean keepsText;
  private ReadRow row = new ReadRow(0, 0);
  private long rows;
  private long memory;

  /** Binds the reader, which the caller must then move past this many rows. */
  CarefulReader(
      ShardReader reader,
      ShardColumns columns,
      ShardColumns.Binding binding,
      long skipped,
      boolean keepsText) {
    this.keepsText = keepsText;
    this.reader = reader;
    this.columns = columns;
    sinks = binding.sinks();
    loader = binding.loader();
    rows = skipped;
    reader.bind(
        IntStream.range(0, sinks.size())
            .mapToObj(
                column ->
                    sinks.get(column) instanceof DiscardingSink
                        ? sinks.get(column)
                        : new Recorder(column))
            .toList());
  }

  BulkLoader loader() {
    return loader;
  }

  List<SourceColumn> columns() {
    return reader.columns();
  }

  boolean hasNext() {
    return reader.hasNext();
  }

  /** Returns how many rows are read or skipped. */
  long rows() {
    return rows;
  }

  /** Returns the next rows, with the causes that can be found without the server. */
  List<ReadRow> nextBatch() {
    List<ReadRow> batch = new ArrayList<>();
    memory = 0;
    while (batch.size() < BATCH_ROWS && memory < BATCH_BYTES && reader.hasNext()) {
      readRow();
      batch.add(row);
    }
    return batch;
  }

  /** Lets each column judge its values as a whole. Call it after the last row. */
  void finish() {
    ShardColumns.finish(sinks);
  }

  /**
   * Returns the row's text, or null if none may be kept. A malformed row's text is withheld when
   * the job leaves out columns, since it could contain their values.
   */
  @Nullable String textOf(ReadRow bad) {
    return !keepsText || (bad.causes.get(0).text() != null && columns.leavesOutColumns())
        ? null
        : bad.text(reader.columns(), columns::loads);
  }

  private void readRow() {
    row = new ReadRow(reader.rowInFile(++rows), sinks.size());
    RowWriter writer = loader.writer();
    writer.buffer().clear();
    columns.losses().nextRow();
    try {
      writer.beginRow();
      reader.next();
      writer.endRow();
    } catch (BadRow e) {
      row.causes.add(e);
      memory += StringUtils.length(e.text());
    } catch (SwaploadException e) {
      throw e.code() == ErrorCode.VALUE_REJECTED ? e.at("row " + row.number) : e;
    }
    row.undoLosses = columns.losses().undoOfRow();
    if (row.isGood()) {
      row.encoded = Arrays.copyOf(writer.buffer().array(), writer.buffer().size());
    }
    memory += row.encoded.length + (long) VALUE_OVERHEAD * sinks.size();
  }

  /** Keeps each value of one column in the current row, and passes it on to the column's sink. */
  private final class Recorder extends ForwardingSink {

    private final int column;

    Recorder(int column) {
      super(sinks.get(column));
      this.column = column;
    }

    @Override
    public void pushNull() {
      push(ValueSink::pushNull);
    }

    @Override
    public void pushBoolean(boolean value) {
      push(sink -> sink.pushBoolean(value));
    }

    @Override
    public void pushInteger(long value) {
      push(sink -> sink.pushInteger(value));
    }

    @Override
    public void pushFloating(double value) {
      push(sink -> sink.pushFloating(value));
    }

    @Override
    public void pushDecimal(BigDecimal value) {
      push(sink -> sink.pushDecimal(value));
    }

    @Override
    public void pushDate(int epochDay) {
      push(sink -> sink.pushDate(epochDay));
    }

    @Override
    public void pushTime(long microsOfDay) {
      push(sink -> sink.pushTime(microsOfDay));
    }

    @Override
    public void pushDateTime(long epochMicros) {
      push(sink -> sink.pushDateTime(epochMicros));
    }

    @Override
    public void pushTimestamp(long epochMicros) {
      push(sink -> sink.pushTimestamp(epochMicros));
    }

    @Override
    public void pushText(byte[] utf8, int offset, int length) {
      byte[] copy = copy(utf8, offset, length);
      row.values.set(column, sink -> sink.pushText(copy, 0, copy.length));
      super.pushText(utf8, offset, length);
    }

    @Override
    public void pushBytes(byte[] bytes, int offset, int length) {
      byte[] copy = copy(bytes, offset, length);
      row.values.set(column, sink -> sink.pushBytes(copy, 0, copy.length));
      super.pushBytes(bytes, offset, length);
    }

    @Override
    public void pushRefused(BadRow refusal) {
      row.causes.add(refusal);
    }

    @Override
    public void observeSkippedText(byte[] utf8, int offset, int length) {
      sinks.get(column).observeSkippedText(utf8, offset, length);
    }

    private void push(Consumer<ValueSink> value) {
      row.values.set(column, value);
      value.accept(sinks.get(column));
    }

    private byte[] copy(byte[] bytes, int offset, int length) {
      int kept = Math.min(length, LONGEST_COPY);
      memory += kept;
      return Arrays.copyOfRange(bytes, offset, offset + kept);
    }
  }
}
