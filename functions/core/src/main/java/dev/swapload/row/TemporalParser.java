package dev.swapload.row;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads the text of a date or a time and pushes the typed value back into its sink. It works on
 * bytes, since java.time's parsers would cost more than the rest of a row.
 */
final class TemporalParser {
  private static final int LARGEST_OFFSET_HOURS = 18;

  private final ValueSink sink;
  private final String expected;
  private byte[] text = new byte[0];
  private int at;
  private int end;

  /**
   * @param expected describes the form that the column wants, for messages
   */
  TemporalParser(ValueSink sink, String expected) {
    this.sink = sink;
    this.expected = expected;
  }

  void pushTime(byte[] utf8, int offset, int length) {
    start(utf8, offset, length);
    long micros = time();
    require(at == end);
    sink.pushTime(micros);
  }

  /** Pushes a date, a date and time, or a timestamp, by how much the text says. */
  void pushDated(byte[] utf8, int offset, int length) {
    start(utf8, offset, length);
    int day = date();
    if (at == end) {
      sink.pushDate(day);
      return;
    }
    require(take('T') || take(' '));
    long micros = day * Temporals.MICROS_PER_DAY + time();
    if (at == end) {
      sink.pushDateTime(micros);
      return;
    }
    sink.pushTimestamp(micros - offsetSeconds() * Temporals.MICROS_PER_SECOND);
  }

  private void start(byte[] utf8, int offset, int length) {
    text = utf8;
    at = offset;
    end = offset + length;
  }

  private int date() {
    int year = number(4, 9999);
    require(take('-'));
    int month = number(2, 12);
    require(month > 0 && take('-'));
    int day = number(2, Month.of(month).length(Year.isLeap(year)));
    require(day > 0);
    return (int) LocalDate.of(year, month, day).toEpochDay();
  }

  private long time() {
    int hours = number(2, 23);
    require(take(':'));
    long seconds = hours * 3600L + number(2, 59) * 60L;
    if (!take(':')) {
      return seconds * Temporals.MICROS_PER_SECOND;
    }
    seconds += number(2, 59);
    return seconds * Temporals.MICROS_PER_SECOND + (take('.') ? fraction() : 0);
  }

  private int fraction() {
    require(atDigit());
    int micros = 0;
    for (int i = 0; i < Temporals.FRACTION_DIGITS; i++) {
      micros = micros * 10 + (atDigit() ? text[at++] - '0' : 0);
    }
    while (atDigit()) {
      if (!take('0')) {
        throw Temporals.tooFine(Temporals.FRACTION_DIGITS, sink);
      }
    }
    return micros;
  }

  private int offsetSeconds() {
    take(' ');
    if (Ascii.spells("utc", text, at, end - at) || Ascii.spells("z", text, at, end - at)) {
      return 0;
    }
    boolean west = take('-');
    require(west || take('+'));
    int seconds = number(2, LARGEST_OFFSET_HOURS) * 3600;
    if (at < end) {
      take(':');
      seconds += number(2, 59) * 60;
    }
    require(at == end);
    return west ? -seconds : seconds;
  }

  private int number(int digits, int max) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      require(atDigit());
      value = value * 10 + (text[at++] - '0');
    }
    require(value <= max);
    return value;
  }

  private boolean atDigit() {
    return at < end && Ascii.isDigit(text[at]);
  }

  private boolean take(char character) {
    if (at < end && text[at] == character) {
      at++;
      return true;
    }
    return false;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw sink.rejection("is not " + expected);
    }
  }
}
