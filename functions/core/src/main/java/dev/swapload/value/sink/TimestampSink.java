package dev.swapload.value.sink;

import dev.swapload.util.Spelling;
import dev.swapload.value.FarMoment;
import dev.swapload.value.Numbers;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.Temporals;

/** Loads a column of instants, or one of dates and times that keeps an instant as UTC. */
final class TimestampSink extends DatedSink {
  private static final int LAST_YEAR = 294_276;

  private final int fractionDigits;
  private final boolean needsZone;

  TimestampSink(
      TargetColumn column,
      int fractionDigits,
      boolean needsZone,
      boolean holdsFar,
      RowWriter writer) {
    super(
        column,
        holdsFar,
        "a valid date and time in the form YYYY-MM-DD HH:MM:SS[.ffffff]"
            + (needsZone ? " UTC" : ""),
        writer);
    this.fractionDigits = fractionDigits;
    this.needsZone = needsZone;
  }

  @Override
  public void pushTimestamp(long epochMicros) {
    Temporals.checkDateTime(epochMicros, this);
    long fitted = Temporals.fit(epochMicros, fractionDigits, this);
    Temporals.checkDateTime(fitted, this);
    writer.writeTimestamp(fitted);
  }

  @Override
  public void pushDateTime(long epochMicros) {
    requireNoZoneNeeded();
    pushTimestamp(epochMicros);
  }

  @Override
  public void pushDate(int epochDay) {
    Temporals.checkDate(epochDay, this);
    pushDateTime(epochDay * Temporals.MICROS_PER_DAY);
  }

  @Override
  void pushFar(FarMoment moment) {
    if (!moment.isInfinite()) {
      requireYearUpTo(LAST_YEAR, moment);
      if (!moment.zoned()) {
        requireNoZoneNeeded();
      }
      if (moment.utc().toLocalTime().toNanoOfDay() % Numbers.powerOfTen(9 - fractionDigits) != 0) {
        throw rejection(
            "would be rounded to %s of fractional seconds",
            Spelling.counted(fractionDigits, "digit"));
      }
    }
    writer.writeFarMoment(moment, /* withTime= */ true);
  }

  private void requireNoZoneNeeded() {
    if (needsZone) {
      throw rejection(
          "has no time zone, and the column holds instants; set source_timezone, add UTC or an"
              + " offset such as +09:00, or use a column with no time zone");
    }
  }
}
