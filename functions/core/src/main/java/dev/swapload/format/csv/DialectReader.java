package dev.swapload.format.csv;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.CsvDialect;
import dev.swapload.format.ShardMemory;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a dialect that has escapes as standard CSV, so that one parser reads them all. Every
 * value comes out in quotes, and NULL as an unquoted empty field.
 */
final class DialectReader extends Reader {
  private static final int END = -1;
  private static final int BLOCK = 8192;

  /**
   * LOAD DATA reads the marker as NULL even in quotes, since the text would have two backslashes.
   */
  private static final String QUOTED_NULL = "\"\\N\"";

  private enum Place {
    LINE_START,
    FIELD_START,
    UNQUOTED,
    QUOTED
  }

  private final Reader in;
  private final CsvDialect dialect;
  private final char delimiter;
  private final String nullText;
  private final boolean cloudSql;
  private char[] input;
  private final StringBuilder output = new StringBuilder();
  private int position;
  private int limit;
  private long line = 1;
  private Place place = Place.LINE_START;

  DialectReader(Reader in, CsvDialect dialect, char delimiter, @Nullable String nullText) {
    this.in = in;
    this.dialect = dialect;
    this.delimiter = delimiter;
    cloudSql = dialect == CsvDialect.CLOUD_SQL_MYSQL;
    String marker = cloudSql ? "\"N" : "\\N";
    this.nullText = requireNonNullElse(nullText, dialect.isOfServer() ? marker : "");
    input = new char[BLOCK + this.nullText.length()];
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    while (output.length() < length && (place != Place.LINE_START || peek(0) != END)) {
      switch (place) {
        case LINE_START -> beginLine();
        case FIELD_START -> beginField();
        case UNQUOTED -> readUnquoted();
        case QUOTED -> {
          if (cloudSql) {
            readQuotedOfCloudSql();
          } else {
            readQuoted();
          }
        }
      }
    }
    int count = Math.min(length, output.length());
    output.getChars(0, count, into, offset);
    output.delete(0, count);
    return count == 0 && length > 0 ? END : count;
  }

  private void beginLine() throws IOException {
    if (line == 1 && peek(0) == '\uFEFF') {
      position++;
    } else if (dialect == CsvDialect.POSTGRES_TEXT && isWholeField("\\.")) {
      position += 2;
      while (peek(0) == '\r' || peek(0) == '\n') {
        position++;
      }
      if (peek(0) != END) {
        throw corrupt(
            "is COPY's end marker, and more text follows it. Give each table its own file.");
      }
    } else {
      place = Place.FIELD_START;
    }
  }

  private void beginField() throws IOException {
    if (isNull()) {
      position += nullText.length();
      endField();
      return;
    }
    if (dialect == CsvDialect.MYSQL_QUOTED && nullText.equals("\\N") && isWholeField(QUOTED_NULL)) {
      position += QUOTED_NULL.length();
      endField();
      return;
    }
    if (peek(0) == ' ' && dialect.isOfServer() && dialect.hasQuotes()) {
      throw corrupt(
          "has a space at the start of an unquoted field, which MySQL never writes. Remove it, or"
              + " put the field in quotes.");
    }
    boolean quoted = peek(0) == '"' && dialect.hasQuotes();
    position += quoted ? 1 : 0;
    place = quoted ? Place.QUOTED : Place.UNQUOTED;
    output.append('"');
  }

  /** In Cloud SQL's files, a text that starts with N and a delimiter begins just as a NULL does. */
  private boolean isNull() throws IOException {
    int length = nullText.length();
    return isWholeField(nullText)
        && (!cloudSql || peek(0) != '"' || peek(length) != delimiter || startsField(length + 1));
  }

  private void readUnquoted() throws IOException {
    if (endsField(0)) {
      output.append('"');
      endField();
    } else {
      char next = take();
      if (cloudSql && next == '"') {
        throw corrupt("has a quote inside an unquoted field. Check " + CsvOption.DIALECT + ".");
      }
      if (next == '\r' && dialect == CsvDialect.MYSQL && peek(0) == '\n') {
        throw corrupt(
            "ends in a carriage return, which may belong to the line end or to the last value. Set "
                + CsvOption.DIALECT
                + " to mysql-crlf if the lines end in CRLF, or to mysql-lf if the carriage return"
                + " is text.");
      }
      emit(next == '\\' && dialect.isOfServer() && !cloudSql ? unescape() : next);
    }
  }

  private void readQuoted() throws IOException {
    char next = take();
    if (next == '"') {
      if (!endsField(0)) {
        throw corrupt("has text after a closing quote. Check " + CsvOption.DIALECT + ".");
      }
      place = Place.UNQUOTED;
    } else if (next == '\\' && (dialect.isOfServer() || peek(0) == '"' || peek(0) == '\\')) {
      emit(unescape());
    } else {
      emit(next);
    }
  }

  /** The quote is also the escape, so one before a line end may close the value or continue it. */
  private void readQuotedOfCloudSql() throws IOException {
    char next = take();
    if (next == '\n') {
      throw corrupt("has a line break with no quote before it. Check " + CsvOption.DIALECT + ".");
    } else if (next != '"') {
      emit(next);
    } else if (peek(0) == '"' || (peek(0) == '\n' && !startsField(1))) {
      emit(take());
    } else if (endsField(0)) {
      place = Place.UNQUOTED;
    } else if (peek(0) == '\r') {
      throw corrupt(
          "has a carriage return after a quote, so its line ends were changed. Load the file as"
              + " Cloud SQL wrote it.");
    } else if (take() == '0') {
      emit('\0');
    } else {
      throw corrupt("has text after a closing quote. Check " + CsvOption.DIALECT + ".");
    }
  }

  /**
   * Returns whether the rest of a line of Cloud SQL's is whole fields, and not the rest of a quoted
   * value. The quotes that open in one reading close in the other, so only one reading is valid.
   * The exception is "0, which is taken for a value that starts with 0 and not for a NUL.
   */
  private boolean startsField(int ahead) throws IOException {
    boolean quoted = false;
    for (int at = ahead; peek(at) != '\n' && peek(at) != END; at++) {
      if (peek(at) != '"') {
        continue;
      }
      boolean beforeText = peek(at + 1) != '"' && !endsField(at + 1);
      if (!quoted && at > ahead && peek(at - 1) != delimiter) {
        return false;
      } else if (beforeText) {
        return !quoted;
      } else if (quoted && peek(at + 1) == '"') {
        at++;
      } else {
        quoted = !quoted;
      }
    }
    return !quoted;
  }

  private void endField() throws IOException {
    if (peek(0) == delimiter) {
      output.append(take());
      place = Place.FIELD_START;
      return;
    }
    if (peek(0) == '\r') {
      position++;
    }
    if (peek(0) == '\n') {
      position++;
    }
    output.append('\n');
    line++;
    place = Place.LINE_START;
  }

  private char unescape() throws IOException {
    boolean postgres = dialect == CsvDialect.POSTGRES_TEXT;
    if (postgres && digit(8) >= 0) {
      return numbered(8, 3);
    }
    char next = take();
    return switch (next) {
      case 'b' -> '\b';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'f' -> postgres ? '\f' : next;
      case 'v' -> postgres ? '\013' : next;
      case 'x' -> postgres && digit(16) >= 0 ? numbered(16, 2) : next;
      case '0' -> '\0';
      case 'Z' -> postgres ? next : '\032';
      default -> next;
    };
  }

  /** COPY never writes such an escape. It names a byte, which is a character only in ASCII. */
  private char numbered(int radix, int mostDigits) throws IOException {
    int value = 0;
    for (int digits = 0; digits < mostDigits && digit(radix) >= 0; digits++) {
      value = value * radix + Character.digit(take(), radix);
    }
    if (value > Byte.MAX_VALUE) {
      throw corrupt("has an octal or hexadecimal escape beyond ASCII. Write the character itself.");
    }
    return (char) value;
  }

  private int digit(int radix) throws IOException {
    return peek(0) > Byte.MAX_VALUE ? -1 : Character.digit(peek(0), radix);
  }

  private boolean isWholeField(String text) throws IOException {
    for (int at = 0; at < text.length(); at++) {
      if (peek(at) != text.charAt(at)) {
        return false;
      }
    }
    return endsField(text.length());
  }

  private boolean endsField(int ahead) throws IOException {
    int next = peek(ahead);
    if (next == '\r') {
      // MySQL does not escape a carriage return, so one that is not in quotes can be text.
      return dialect == CsvDialect.MYSQL_CRLF
          ? peek(ahead + 1) == '\n'
          : !dialect.isPlainOutfile() && !cloudSql;
    }
    return next == delimiter || next == END || (next == '\n' && dialect != CsvDialect.MYSQL_CRLF);
  }

  private void emit(char next) {
    output.append(next);
    if (next == '"') {
      output.append(next);
    }
  }

  private char take() throws IOException {
    if (peek(0) == END) {
      throw corrupt("is cut short, after an escape or inside quotes.");
    }
    return input[position++];
  }

  private int peek(int ahead) throws IOException {
    if (position + ahead >= limit) {
      limit -= position;
      System.arraycopy(input, position, input, 0, limit);
      position = 0;
      if (ahead >= input.length) {
        if (ahead >= ShardMemory.ROW_CAPACITY) {
          throw corrupt(
              "has a line that is longer than a row may be. Raise -Xmx if it is under 128 MB.");
        }
        input = Arrays.copyOf(input, Math.min(2 * ahead, ShardMemory.ROW_CAPACITY));
      }
      limit += IOUtils.read(in, input, limit, input.length - limit);
    }
    return position + ahead < limit ? input[position + ahead] : END;
  }

  private SwaploadException corrupt(String predicate) {
    return ErrorCode.SHARD_CORRUPT.exception("record " + line + " " + predicate);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
