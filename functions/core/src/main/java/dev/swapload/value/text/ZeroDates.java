package dev.swapload.value.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swapload.value.Loss;
import dev.swapload.value.ValueSink;
import java.util.regex.Pattern;

/**
 * Handles MySQL's zero dates, which are {@code 0000-00-00} and any other date whose month or day is
 * zero.
 */
public final class ZeroDates {
  public static final String TIMESTAMP = "0000-00-00 00:00:00";

  /** Case is ignored, since {@link TextNormalizer} turns the T and the Z into lower case. */
  private static final Pattern ZERO =
      Pattern.compile(
          "(\\d{4}-(00-\\d\\d|\\d\\d-00)|0000[/.]?00[/.]?00|00[-/.]00[-/.]0000)([ T][\\d:.]+Z?)?",
          Pattern.CASE_INSENSITIVE);

  private ZeroDates() {}

  /** Returns whether the text is a zero date as MySQL prints it. */
  public static boolean isPrinted(byte[] utf8, int offset, int length) {
    return length >= "0000-00-00".length()
        && ((utf8[offset + 5] == '0' && utf8[offset + 6] == '0')
            || (utf8[offset + 8] == '0' && utf8[offset + 9] == '0'))
        && ZERO.matcher(new String(utf8, offset, length, ISO_8859_1)).matches();
  }

  /** Handles text that is no valid date, and returns false if it is no zero date either. */
  public static boolean pushIfZero(String text, ValueSink sink) {
    boolean zero = ZERO.matcher(text).matches();
    if (zero) {
      push(sink);
    }
    return zero;
  }

  /**
   * Pushes NULL if the job allows that, and otherwise refuses the value. An export to files can
   * take this loss too, unlike the others.
   */
  private static void push(ValueSink sink) {
    if (!sink.tolerance().takes(Loss.ZERO_DATE_AS_NULL)) {
      throw sink.rejection("is a zero date" + Loss.hint(Loss.ZERO_DATE_AS_NULL));
    }
    sink.pushNull();
  }
}
