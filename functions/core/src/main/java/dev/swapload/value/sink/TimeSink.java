package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.value.ColumnSink;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.Temporals;
import dev.swapload.value.text.TemporalParser;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads a time column. PostgreSQL's also holds 24:00:00, and MySQL's holds 838 hours either way.
 */
final class TimeSink extends ColumnSink {
  private static final Pattern OUTSIDE_A_DAY =
      Pattern.compile(
          "(-\\d{2,3}|2[4-9]|[3-9]\\d|[1-9]\\d\\d):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,6})?)");

  private final TemporalParser parser =
      new TemporalParser(this, "a valid time in the form HH:MM:SS[.ffffff]");
  private final TargetType.Time type;

  TimeSink(TargetColumn column, TargetType.Time type, RowWriter writer) {
    super(column, writer);
    this.type = type;
  }

  @Override
  public void pushTime(long microsOfDay) {
    Temporals.checkTime(microsOfDay, this);
    long fitted = Temporals.fit(microsOfDay, type.fractionDigits(), this);
    Temporals.checkTime(fitted, this);
    writer.writeTime(fitted);
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    boolean withinADay =
        length < 3
            || (utf8[offset + 2] == ':'
                && (utf8[offset] < '2' || (utf8[offset] == '2' && utf8[offset + 1] < '4')));
    Matcher parts =
        withinADay ? null : OUTSIDE_A_DAY.matcher(new String(utf8, offset, length, UTF_8));
    if (parts == null || !parts.matches()) {
      parser.pushTime(utf8, offset, length);
      return;
    }
    long minutes =
        Math.abs(Integer.parseInt(parts.group(1))) * 60L + Integer.parseInt(parts.group(2));
    long micros =
        minutes * 60 * Temporals.MICROS_PER_SECOND
            + new BigDecimal(parts.group(3))
                .movePointRight(Temporals.FRACTION_DIGITS)
                .longValueExact();
    long fitted =
        Temporals.fit(micros, type.fractionDigits(), this) * (utf8[offset] == '-' ? -1 : 1);
    if (fitted < type.least() || fitted > type.most()) {
      throw rejection(
          "is outside the range of the column's time type; an interval or text can hold it");
    }
    writer.writeTime(fitted);
  }
}
