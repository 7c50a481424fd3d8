package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.SwaploadException;
import dev.swapload.value.Numbers;
import dev.swapload.value.SourceType;
import dev.swapload.value.Temporals;
import dev.swapload.value.Tolerance;
import dev.swapload.value.ValueSink;
import dev.swapload.value.text.DatePattern;
import dev.swapload.value.text.TemporalParser;
import dev.swapload.value.text.ZeroDates;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a {@link DateReading} to each value, and passes it on. */
final class DateReadingSink implements ValueSink {
  private static final int NANOS_PER_MICRO = 1000;

  private final DateReading reading;
  private final ValueSink column;
  private final boolean localOnly;
  private final TemporalParser usualForms =
      new TemporalParser(this, "a valid date and time in the form YYYY-MM-DD HH:MM:SS[.ffffff]");

  DateReadingSink(DateReading reading, ValueSink column, boolean localOnly) {
    this.localOnly = localOnly;
    this.reading = reading;
    this.column = column;
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    DatePattern pattern = reading.pattern();
    if (Numbers.isNonFinite(utf8, offset, length)) {
      // Infinity is the same in every format and zone.
      column.pushText(utf8, offset, length);
      return;
    }
    if (pattern == null) {
      usualForms.pushDated(utf8, offset, length);
      return;
    }
    String text = new String(utf8, offset, length, UTF_8).strip();
    TemporalAccessor parsed = parse(pattern, text);
    if (parsed == null) {
      if (ZeroDates.pushIfZero(text, this)) {
        return;
      }
      throw rejection("is not a valid date or time in the format \"" + pattern.text() + "\"");
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null) {
      pushDate((int) date.toEpochDay());
      return;
    }
    if (time.toNanoOfDay() % NANOS_PER_MICRO != 0 && !tolerance().dropsNanoseconds()) {
      throw Temporals.tooFine(Temporals.FRACTION_DIGITS, this);
    }
    long micros = time.toNanoOfDay() / NANOS_PER_MICRO;
    if (date == null) {
      column.pushTime(micros);
      return;
    }
    micros += date.toEpochDay() * Temporals.MICROS_PER_DAY;
    if (parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
      pushTimestamp(micros - parsed.get(ChronoField.OFFSET_SECONDS) * Temporals.MICROS_PER_SECOND);
    } else {
      pushDateTime(micros);
    }
  }

  /** Returns null if the text does not have the pattern. */
  private static @Nullable TemporalAccessor parse(DatePattern pattern, String text) {
    try {
      TemporalAccessor parsed = pattern.formatter().parse(text);
      // The formatter takes an offset as optional, in order to know three spellings of it.
      return pattern.kind() != SourceType.Kind.TIMESTAMP
              || parsed.isSupported(ChronoField.OFFSET_SECONDS)
          ? parsed
          : null;
    } catch (DateTimeException e) {
      // Its message quotes the value, so it is not kept as a cause.
      return null;
    }
  }

  @Override
  public void pushDate(int epochDay) {
    ZoneId zone = reading.zone();
    if (zone == null) {
      column.pushDate(epochDay);
    } else {
      Temporals.checkDate(epochDay, this);
      // Where the clocks skip midnight, the day still has a first instant.
      long second = LocalDate.ofEpochDay(epochDay).atStartOfDay(zone).toEpochSecond();
      pushTimestamp(second * Temporals.MICROS_PER_SECOND);
    }
  }

  @Override
  public void pushDateTime(long epochMicros) {
    ZoneId zone = reading.zone();
    if (zone == null) {
      column.pushDateTime(epochMicros);
      return;
    }
    Temporals.checkDateTime(epochMicros, this);
    long second = Math.floorDiv(epochMicros, Temporals.MICROS_PER_SECOND);
    LocalDateTime local = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      String how = offsets.isEmpty() ? "skip" : "show twice";
      throw rejection(
          "the clocks of %s %s when they change, as for daylight saving time; give the value its"
              + " offset, or convert the column in SQL",
          zone, how);
    }
    pushTimestamp(epochMicros - offsets.get(0).getTotalSeconds() * Temporals.MICROS_PER_SECOND);
  }

  @Override
  public void pushTimestamp(long epochMicros) {
    if (localOnly) {
      throw rejection(
          "has a zone, while the window takes this column for local times; give the column"
              + " timezone: UTC");
    }
    column.pushTimestamp(epochMicros);
  }

  @Override
  public void pushNull() {
    column.pushNull();
  }

  @Override
  public Tolerance tolerance() {
    return column.tolerance();
  }

  @Override
  public SwaploadException rejection(String cause) {
    return column.rejection(cause);
  }
}
