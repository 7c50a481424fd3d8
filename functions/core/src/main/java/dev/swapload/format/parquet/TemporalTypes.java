package dev.swapload.format.parquet;

import dev.swapload.error.SwaploadException;
import dev.swapload.format.LogicalValues;
import dev.swapload.row.SourceType.Kind;
import dev.swapload.row.ValueSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.LocalDate;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/**
 * Dates and times. Where {@code julian} is set, the writer counted early days in the Julian
 * calendar, so they would arrive some days off, and are refused.
 */
final class TemporalTypes {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  @FunctionalInterface
  private interface Unit {
    long toMicros(long count, ValueSink sink);
  }

  private TemporalTypes() {}

  static ParquetType date(boolean julian) {
    return ParquetType.of(
        Kind.DATE,
        (values, sink) -> {
          int day = values.nextInt();
          if (julian && day < FIRST_GREGORIAN_DAY) {
            throw inJulianCalendar(sink);
          }
          sink.pushDate(day);
        });
  }

  static ParquetType time(TimeUnit declared) {
    if (declared.isSetMILLIS()) {
      return ParquetType.of(Kind.TIME, (values, sink) -> sink.pushTime(values.nextInt() * 1000L));
    }
    Unit unit = unit(declared);
    return ParquetType.of(
        Kind.TIME, (values, sink) -> sink.pushTime(unit.toMicros(values.nextNumber(), sink)));
  }

  static ParquetType timestamp(TimestampType declared, boolean julian) {
    Unit unit = unit(declared.getUnit());
    return declared.isIsAdjustedToUTC()
        ? ParquetType.of(
            Kind.TIMESTAMP,
            (values, sink) ->
                sink.pushTimestamp(checked(unit.toMicros(values.nextNumber(), sink), julian, sink)))
        : ParquetType.of(
            Kind.DATETIME,
            (values, sink) ->
                sink.pushDateTime(checked(unit.toMicros(values.nextNumber(), sink), julian, sink)));
  }

  /** The nanoseconds of the day, then its Julian day number. */
  static ParquetType int96(boolean julian) {
    return ParquetType.of(
        Kind.TIMESTAMP,
        (values, sink) -> {
          values.nextBytes();
          long time =
              LogicalValues.microsOfNanos((long) LONGS.get(values.array, values.offset), sink);
          long day = (int) INTS.get(values.array, values.offset + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
          long midnight = LogicalValues.microsOfMillis(day * (MICROS_PER_DAY / 1000), sink);
          // A sum that overflows is still far outside the years that a sink takes.
          sink.pushTimestamp(checked(midnight + time, julian, sink));
        });
  }

  private static Unit unit(TimeUnit declared) {
    if (declared.isSetMILLIS()) {
      return LogicalValues::microsOfMillis;
    }
    if (declared.isSetMICROS()) {
      return (micros, sink) -> micros;
    }
    if (declared.isSetNANOS()) {
      return LogicalValues::microsOfNanos;
    }
    throw ParquetType.unsupported("a newer unit of time");
  }

  private static long checked(long micros, boolean julian, ValueSink sink) {
    if (julian && micros < FIRST_GREGORIAN_DAY * MICROS_PER_DAY) {
      throw inJulianCalendar(sink);
    }
    return micros;
  }

  private static SwaploadException inJulianCalendar(ValueSink sink) {
    return sink.rejection("is before 1582-10-15 in a file that Spark wrote in its legacy calendar");
  }
}
