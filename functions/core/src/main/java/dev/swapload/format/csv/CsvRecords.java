package dev.swapload.format.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardMemory;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Splits text into records, and turns the parser's failures into messages for the user. */
final class CsvRecords implements AutoCloseable {

  private final CsvText text;
  private final CsvFields fields;
  private final Iterator<CsvFields> records;
  private final @Nullable DialectAdvice advice;
  private long readForRecord;
  private char last;

  /** With {@code advises}, a refusal names the dialects that the text would fit. */
  CsvRecords(CsvText text, CsvLayout layout, boolean advises) {
    advice = advises ? new DialectAdvice(text, layout.delimiter(), layout.names().size()) : null;
    this.text = text;
    text.skipLines(layout.firstLine() - 1);
    fields = new CsvFields(layout, text.hasLinePerRecord(), this::reserve);
    records =
        CsvReader.builder()
            .fieldSeparator(layout.delimiter())
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            // The shard reader counts fields, as only it knows what a blank line means.
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(ShardMemory.ROW_CAPACITY)
            .build(fields, new Metered())
            .iterator();
  }

  /** Returns the record that {@link #advance} last reached. */
  CsvFields fields() {
    return fields;
  }

  /** Moves to the next record, if there is one. */
  boolean advance() {
    readForRecord = 0;
    try {
      if (!records.hasNext()) {
        return false;
      }
      records.next();
      return true;
    } catch (UncheckedIOException e) {
      throw text.unreadable(requireNonNull(e.getCause()), fields.line());
    } catch (CsvParseException e) {
      // The parser wraps whatever the stream or the callback throws.
      Throwable cause = e.getCause();
      if (cause instanceof Error error) {
        throw error;
      }
      // The parser's own message can quote the data, so it is not kept.
      throw cause == null || cause instanceof CsvParseException
          ? advised(
              fields.corrupt(
                  "has an unclosed quote, or text after a closing quote. A quote inside a quoted"
                      + " field must be doubled, unless %s says otherwise.",
                  CsvOption.DIALECT))
          : SwaploadException.of(cause);
    }
  }

  /** Returns whether the text's last line is whole. Call it once there is no record left. */
  boolean endsWithLineBreak() {
    return last == '\n' || last == '\r';
  }

  /** Adds to the refusal of a malformed record any dialects that the text would fit. */
  SwaploadException advised(SwaploadException refusal) {
    return advice == null ? refusal : advice.addTo(refusal);
  }

  private void reserve(long size) {
    text.reserveRow(size, problem -> fields.corrupt("has an unclosed quote, or " + problem));
  }

  @Override
  public void close() {

    text.close();
  }

  /** Stops a record that has no end before the parser's buffer fills the heap. */
  private final class Metered extends Reader {
    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      int count = text.read(into, offset, length);
      last = count > 0 ? into[offset + count - 1] : last;
      readForRecord += count;
      reserve(readForRecord);
      return count;
    }

    @Override
    public void close() {
      text.close();
    }
  }
}
