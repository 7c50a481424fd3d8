package dev.swapload.value;

import dev.swapload.error.SwaploadException;
import dev.swapload.util.Spelling;
import java.math.RoundingMode;
import java.time.LocalDate;

/** Checks dates and times against BigQuery's ranges, and prints them. */
public final class Temporals {
  public static final int FRACTION_DIGITS = 6;
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private Temporals() {}

  public static void checkDate(long epochDay, ValueSink sink) {
    if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
      throw sink.rejection("is outside the years 0001 to 9999");
    }
  }

  public static void checkTime(long microsOfDay, ValueSink sink) {
    if (microsOfDay < 0 || microsOfDay >= MICROS_PER_DAY) {
      throw sink.rejection("is outside 00:00:00 to 23:59:59.999999");
    }
  }

  public static void checkDateTime(long epochMicros, ValueSink sink) {
    checkDate(Math.floorDiv(epochMicros, MICROS_PER_DAY), sink);
  }

  /** Fits a fraction to the column. The servers would round it silently, even into a new year. */
  public static long fit(long micros, int fractionDigits, ValueSink sink) {
    if (fractionDigits >= FRACTION_DIGITS) {
      return micros;
    }
    long step = Numbers.powerOfTen(FRACTION_DIGITS - fractionDigits);
    long excess = Math.floorMod(micros, step);
    if (excess == 0) {
      return micros;
    }
    RoundingMode mode = sink.tolerance().takeRounding();
    if (mode == RoundingMode.UNNECESSARY) {
      throw tooFine(fractionDigits, sink);
    }
    return micros - excess + (mode == RoundingMode.HALF_UP && 2 * excess >= step ? step : 0);
  }

  public static SwaploadException tooFine(int fractionDigits, ValueSink sink) {
    String hint = sink.tolerance().hint(Loss.ROUND, Loss.TRUNCATE);
    return sink.rejection(
        "would be rounded to %s of fractional seconds%s",
        Spelling.counted(fractionDigits, "digit"), hint);
  }

  public static void putDate(long epochDay, WireBuffer out) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    out.putInt(fourDigits(date.getYear()));
    out.putInt(('-' << 24) | (twoDigits(date.getMonthValue()) << 8) | '-');
    out.putShort(twoDigits(date.getDayOfMonth()));
  }

  public static void putTime(long microsOfDay, boolean withFraction, WireBuffer out) {
    if (microsOfDay < 0) {
      out.putByte('-');
    }
    long micros = Math.abs(microsOfDay);
    int seconds = (int) (micros / MICROS_PER_SECOND);
    int hours = seconds / 3600;
    if (hours >= 100) {
      out.putDigits(hours / 100);
    }
    out.putShort(twoDigits(hours % 100));
    out.putInt((':' << 24) | (twoDigits(seconds / 60 % 60) << 8) | ':');
    out.putShort(twoDigits(seconds % 60));
    if (withFraction) {
      int fraction = (int) (micros % MICROS_PER_SECOND);
      out.putByte('.');
      out.putShort(twoDigits(fraction / 10_000));
      out.putInt(fourDigits(fraction % 10_000));
    }
  }

  public static void putDateTime(
      long epochMicros, char separator, boolean withFraction, WireBuffer out) {
    putDate(Math.floorDiv(epochMicros, MICROS_PER_DAY), out);
    out.putByte(separator);
    putTime(Math.floorMod(epochMicros, MICROS_PER_DAY), withFraction, out);
  }

  /** Packs a number's ASCII digits into an int, so that the buffer takes them in one write. */
  private static int fourDigits(int value) {
    return (twoDigits(value / 100) << 16) | twoDigits(value % 100);
  }

  private static int twoDigits(int value) {
    return (('0' + value / 10) << 8) | ('0' + value % 10);
  }
}
