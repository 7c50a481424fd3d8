package dev.swapload.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.row.ValueSink;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;

/** The fields of the latest record as UTF-8, in buffers that every record reuses. */
final class CsvFields extends AbstractBaseCsvCallbackHandler<CsvFields> {
  private static final int MOST_FIELDS = 10_000;
  private static final int LARGEST_RECORD_MEGABYTES = 64;
  private static final int LARGEST_RECORD = LARGEST_RECORD_MEGABYTES << 20;

  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final int[] bounds = new int[MOST_FIELDS + 1];
  private final boolean[] nulls = new boolean[MOST_FIELDS];
  private ByteBuffer bytes = ByteBuffer.allocate(4096);
  private CharBuffer view = CharBuffer.allocate(0);

  long line() {
    return getStartingLineNumber();
  }

  int count() {
    return getFieldCount();
  }

  /** A blank line has one field, which is NULL. */
  boolean isBlankLine() {
    return count() == 1 && nulls[0];
  }

  String text(int field) {
    return new String(bytes.array(), bounds[field], bounds[field + 1] - bounds[field], UTF_8);
  }

  void push(int field, ValueSink sink) {
    if (nulls[field]) {
      sink.pushNull();
    } else {
      sink.pushText(bytes.array(), bounds[field], bounds[field + 1] - bounds[field]);
    }
  }

  @Override
  protected void handleBegin(long line) {
    bytes.clear();
  }

  @Override
  protected void handleEmpty() {
    nulls[0] = true;
    bounds[1] = 0;
  }

  @Override
  protected void handleField(int field, char[] characters, int offset, int length, boolean quoted) {
    if (field == MOST_FIELDS) {
      throw beyondLimit("has more than " + MOST_FIELDS + " fields");
    }
    if (view.array() != characters) {
      view = CharBuffer.wrap(characters);
    }
    view.limit(offset + length).position(offset);
    while (encoder.reset().encode(view, bytes, true).isOverflow()) {
      if (bytes.capacity() >= LARGEST_RECORD) {
        throw beyondLimit("is larger than " + LARGEST_RECORD_MEGABYTES + " MB");
      }
      bytes = ByteBuffer.allocate(bytes.capacity() * 2).put(bytes.flip());
    }
    bounds[field + 1] = bytes.position();
    nulls[field] = length == 0 && !quoted;
  }

  @Override
  protected CsvFields buildRecord() {
    return this;
  }

  private SwaploadException beyondLimit(String excess) {
    return new SwaploadException(
        ErrorCode.SHARD_CORRUPT,
        "the record at line " + line() + " " + excess + ", which is the limit.");
  }
}
