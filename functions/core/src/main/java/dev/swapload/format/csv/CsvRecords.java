package dev.swapload.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Splits a shard into records, and words whatever goes wrong on the way for the user. */
final class CsvRecords implements AutoCloseable {
  private static final int LONGEST_FIELD = 16_000_000;

  private final CsvFields fields = new CsvFields();
  private final Reader text;
  private final Iterator<CsvFields> records;

  private CsvRecords(Reader text, char delimiter) {
    this.text = text;
    this.records =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            // The shard reader counts fields, as only it knows what a blank line means.
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            // The buffer also holds a field's quotes and the parser's read-ahead.
            .maxBufferSize(LONGEST_FIELD + (1 << 16))
            .build(fields, text)
            .iterator();
  }

  static CsvRecords open(ShardInput in, CsvFormat format) {
    try {
      InputStream plain = format.gzip() ? gunzip(in) : in;
      InputStream unmarked = BOMInputStream.builder().setInputStream(plain).get();
      return new CsvRecords(
          new InputStreamReader(unmarked, UTF_8.newDecoder()), format.delimiter());
    } catch (IOException e) {
      throw badGzip(e);
    }
  }

  /** The JDK's own gzip stream can stop without an error between two members. */
  private static InputStream gunzip(InputStream in) throws IOException {
    return GzipCompressorInputStream.builder()
        .setInputStream(in)
        .setDecompressConcatenated(true)
        .get();
  }

  /** The record that {@link #advance} last reached. */
  CsvFields fields() {
    return fields;
  }

  /** Moves to the next record, if there is one. */
  boolean advance() {
    try {
      if (!records.hasNext()) {
        return false;
      }
      records.next();
      return true;
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException ? notUtf8(e) : badGzip(e);
    } catch (CsvParseException e) {
      // The parser wraps whatever the stream or the callback throws.
      Throwable cause = e.getCause();
      if (cause instanceof Error error) {
        throw error;
      }
      throw cause == null || cause instanceof CsvParseException
          ? badQuoting()
          : SwaploadException.of(cause);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(text);
  }

  /** The parser's own message can quote the data, so it is not kept. */
  private SwaploadException badQuoting() {
    return new SwaploadException(
        ErrorCode.SHARD_CORRUPT,
        "the record at line "
            + fields.line()
            + " has an unclosed quote, text after a closing quote, or a field of more than "
            + LONGEST_FIELD / 1_000_000
            + " million characters. A quote inside a quoted field must be doubled.");
  }

  private SwaploadException notUtf8(Exception cause) {
    // Decoding runs ahead of parsing, so the exact line is not known.
    return new SwaploadException(
        ErrorCode.SHARD_CORRUPT,
        "the file is not valid UTF-8, at or after line "
            + fields.line()
            + ". Save it as UTF-8; if it is gzipped, end its name in .gz.",
        cause);
  }

  private static SwaploadException badGzip(Exception cause) {
    return new SwaploadException(
        ErrorCode.SHARD_CORRUPT,
        "the file is named .gz, but is cut short, damaged or not gzip.",
        cause);
  }
}
