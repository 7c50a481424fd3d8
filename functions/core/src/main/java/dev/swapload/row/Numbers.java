package dev.swapload.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.swapload.error.SwaploadException;
import java.math.BigDecimal;

/** Exact moves between text, decimals and doubles. */
final class Numbers {
  /** Parsing takes quadratic time, and no column holds a number this long. */
  private static final int LONGEST_TEXT = 150_000;

  private Numbers() {}

  static BigDecimal parse(byte[] text, int offset, int length, ValueSink sink) {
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

  static SwaploadException notANumber(int length, ValueSink sink) {
    return sink.rejection(
        length == 0 ? "is an empty string, not a number" : "is not a number such as -1234.5");
  }

  /** The shortest text that reads back as this double, which Java 17's own is not always. */
  static String shortestText(double value) {
    return NumberOutput.toString(value, true);
  }

  static BigDecimal shortestDecimal(double finite) {
    return new BigDecimal(shortestText(finite));
  }

  /** Whether the nearest double prints as this same number. */
  static boolean survivesDouble(BigDecimal value) {
    double nearest = value.doubleValue();
    return Double.isFinite(nearest) && shortestDecimal(nearest).compareTo(value) == 0;
  }

  /** Digits before the point of a number other than zero; negative for one such as 0.01. */
  static long integerDigits(BigDecimal value) {
    return (long) value.precision() - value.scale();
  }
}
