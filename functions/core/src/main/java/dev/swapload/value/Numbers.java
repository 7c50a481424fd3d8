package dev.swapload.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.swapload.error.SwaploadException;
import dev.swapload.util.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/** Converts exactly between text, decimals and doubles. */
public final class Numbers {
  /** Parsing takes quadratic time, and no column holds a number this long. */
  private static final int LONGEST_TEXT = 150_000;

  /** A long holds every number of this many digits. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private Numbers() {}

  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static BigDecimal parse(byte[] text, int offset, int length, ValueSink sink) {
    if (length > LONGEST_TEXT) {
      throw sink.rejection("is too long to be a number");
    }
    try {
      // Latin-1 has no digits beyond ASCII's, so those of other scripts are refused.
      return new BigDecimal(new String(text, offset, length, ISO_8859_1));
    } catch (NumberFormatException e) {
      throw notANumber(length, sink);
    }
  }

  public static SwaploadException notANumber(int length, ValueSink sink) {
    return sink.rejection(
        length == 0 ? "is an empty string, not a number" : "is not a number such as -1234.5");
  }

  /** Returns the shortest text that reads back as this double. Java 17's own can be longer. */
  public static String shortestText(double value) {
    return NumberOutput.toString(value, true);
  }

  public static BigDecimal shortestDecimal(double finite) {
    return new BigDecimal(shortestText(finite));
  }

  /** Returns whether the nearest double prints as this same number. */
  public static boolean survivesDouble(BigDecimal value) {
    double nearest = value.doubleValue();
    return Double.isFinite(nearest) && shortestDecimal(nearest).compareTo(value) == 0;
  }

  /** Returns whether the text spells NaN or an infinity. */
  public static boolean isNonFinite(byte[] utf8, int offset, int length) {
    int sign = length > 0 && (utf8[offset] == '-' || utf8[offset] == '+') ? 1 : 0;
    return Ascii.spells("nan", utf8, offset + sign, length - sign)
        || Ascii.spells("inf", utf8, offset + sign, length - sign)
        || Ascii.spells("infinity", utf8, offset + sign, length - sign);
  }

  /** Reads text for which {@link #isNonFinite} holds. */
  public static double nonFinite(byte[] utf8, int offset, int length) {
    if (Ascii.spells("nan", utf8, offset + length - 3, 3)) {
      return Double.NaN;
    }
    return utf8[offset] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }

  /** Rounds or truncates the number to the scale if the job allows it, and else refuses it. */
  public static BigDecimal fit(BigDecimal value, int scale, ValueSink sink) {
    if (value.scale() <= scale
        || value.signum() == 0
        || value.stripTrailingZeros().scale() <= scale) {
      return value;
    }
    RoundingMode mode = sink.tolerance().takeRounding();
    if (mode == RoundingMode.UNNECESSARY) {
      String rounded =
          "would be rounded to " + Spelling.counted(scale, "digit") + " after the point";
      String hint = sink.tolerance().hint(Loss.ROUND);
      throw sink.rejection((scale == 0 ? "is not a whole number" : rounded) + hint);
    }
    // Rounding 1e-999999999 would first work out a power of ten that long.
    return integerDigits(value) < -(long) scale ? BigDecimal.ZERO : value.setScale(scale, mode);
  }

  /** Counts the digits before the point of a non-zero number. It is negative for 0.01. */
  public static long integerDigits(BigDecimal value) {
    return (long) value.precision() - value.scale();
  }
}
