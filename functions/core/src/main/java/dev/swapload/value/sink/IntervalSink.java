package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.util.Spelling;
import dev.swapload.value.ColumnSink;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.Temporals;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Loads an interval column from text, which the server parses. */
final class IntervalSink extends ColumnSink {
  /** The server would silently round such a fraction. */
  private static final Pattern BEYOND_MICROSECONDS = Pattern.compile("\\.\\d{6}0*[1-9]");

  /**
   * Finds the fraction of a unit that the server rounds in spite of its few digits. The second
   * group is there for years or more, which become whole months, and the third for milliseconds.
   */
  private static final Pattern FRACTION_OF_UNIT =
      Pattern.compile(
          "(\\.\\d{1,6})0*+\\s*+(?:(y|dec|c|mil(?!lis))|(ms|millis)|us|micros)",
          Pattern.CASE_INSENSITIVE);

  /** The server would read such a number as seconds. */
  private static final Pattern BARE_NUMBER = Pattern.compile("\\s*[-+]?(?=.*[1-9])[\\d.]+\\s*");

  /**
   * These are PostgreSQL's, BigQuery's and ISO 8601's forms. The groups go from years to seconds.
   */
  private static final List<Pattern> BY_FIELD =
      List.of(
          Pattern.compile(
              "(?:([-+]?\\d+) years? ?)?(?:([-+]?\\d+) mon(?:th)?s? ?)?(?:([-+]?\\d+) days?"
                  + " ?)?(?:[-+]?(\\d+):(\\d\\d):(\\d\\d(?:\\.\\d+)?))?"),
          Pattern.compile("[-+]?(\\d+)-(\\d+) ([-+]?\\d+) [-+]?(\\d+):(\\d+):(\\d+(?:\\.\\d+)?)"),
          Pattern.compile(
              "P(?:(-?\\d+)Y)?(?:(-?\\d+)M)?(?:(-?\\d+)D)?(?:T(?:(-?\\d+)H)?(?:(-?\\d+)M)?(?:(-?\\d+(?:\\.\\d+)?)S)?)?"));

  private final TextSink text;
  private final TargetType.Interval type;

  IntervalSink(TargetColumn column, TargetType.Interval type, RowWriter writer) {
    super(column, writer);
    this.type = type;
    text = new TextSink(column, new TargetType.Text(TargetType.UNLIMITED, true, false), writer);
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    String written = new String(utf8, offset, length, UTF_8);
    if (BARE_NUMBER.matcher(written).matches()) {
      throw rejection("is a number with no unit of time; write it as 90 seconds or 00:01:30");
    }
    if (BEYOND_MICROSECONDS.matcher(written).find()) {
      throw rejection("would be rounded to 6 digits of fractional seconds; round it in the source");
    }
    if (FRACTION_OF_UNIT.matcher(written).results().anyMatch(IntervalSink::isRounded)) {
      throw rejection("would be rounded to whole months or microseconds; round it in the source");
    }
    if (!type.equals(TargetType.Interval.FULL)) {
      requireKept(written);
    }
    text.pushText(utf8, offset, length);
  }

  private static boolean isRounded(MatchResult fraction) {
    int parts = fraction.group(2) != null ? 12 : fraction.group(3) != null ? 1000 : 1;
    return new BigDecimal(fraction.group(1))
            .multiply(BigDecimal.valueOf(parts))
            .stripTrailingZeros()
            .scale()
        > 0;
  }

  /** MySQL's time is also a length of time. */
  @Override
  public void pushTime(long microsOfDay) {
    Temporals.checkTime(microsOfDay, this);
    pushText(DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(microsOfDay * 1000)));
  }

  /** With fields or a precision, the server silently drops what lies beyond them. */
  private void requireKept(String written) {
    Matcher fields =
        BY_FIELD.stream()
            .map(form -> form.matcher(written))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(
                () ->
                    rejection(
                        "is not in the form 1 year 2 mons 3 days 04:05:06, or P1Y2M3DT4H5M6S"));
    for (int field = type.fields() + 1; field <= fields.groupCount(); field++) {
      if (StringUtils.containsAny(fields.group(field), "123456789")) {
        throw rejection("has a finer field than the column keeps");
      }
    }
    String fraction = StringUtils.substringAfter(written, '.');
    if (StringUtils.containsAny(
        StringUtils.substring(fraction, type.fractionDigits()), "123456789")) {
      throw rejection(
          "would be rounded to %s of fractional seconds",
          Spelling.counted(type.fractionDigits(), "digit"));
    }
  }
}
