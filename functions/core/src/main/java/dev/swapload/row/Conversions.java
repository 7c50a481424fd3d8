package dev.swapload.row;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.row.SourceType.Kind;
import java.util.Optional;

/** Decides which source types load into which columns, and supplies the sink that does it. */
public final class Conversions {
  private Conversions() {}

  /** Why no value of this type can load into the column, if that is so. */
  public static Optional<String> mismatch(SourceType source, TargetColumn target) {
    if (accepts(target.type(), source.kind())) {
      return Optional.empty();
    }
    return Optional.of(
        "column \"%s\" (%s) cannot take %s values: %s."
            .formatted(
                target.name(),
                target.declaredType(),
                source,
                reason(source.kind(), target.type())));
  }

  /** The sink for one column of one shard. A {@link #mismatch} is thrown as SCHEMA_MISMATCH. */
  public static ValueSink sink(SourceColumn source, TargetColumn target, RowWriter writer) {
    Optional<String> mismatch = mismatch(source.type(), target);
    if (mismatch.isPresent()) {
      throw new SwaploadException(ErrorCode.SCHEMA_MISMATCH, mismatch.get());
    }
    TargetType type = target.type();
    if (type instanceof TargetType.Bool) {
      return new BooleanSink(target, writer);
    }
    if (type instanceof TargetType.Int integer) {
      return new IntegerSink(target, integer, source.type().kind() == Kind.BOOL, writer);
    }
    if (type instanceof TargetType.Floating floating) {
      return new FloatingSink(target, floating, writer);
    }
    if (type instanceof TargetType.Decimal decimal) {
      return new DecimalSink(target, decimal, writer);
    }
    if (type instanceof TargetType.Text text) {
      return new TextSink(target, text, writer);
    }
    if (type instanceof TargetType.ServerParsed) {
      return new TextSink(target, new TargetType.Text(TargetType.UNLIMITED, true, false), writer);
    }
    if (type instanceof TargetType.Interval) {
      return new IntervalSink(target, writer);
    }
    if (type instanceof TargetType.Choice choice) {
      return new ChoiceSink(target, choice, writer);
    }
    if (type instanceof TargetType.Bytes bytes) {
      return new BytesSink(target, bytes, writer);
    }
    if (type instanceof TargetType.Date) {
      return new DateSink(target, writer);
    }
    if (type instanceof TargetType.Time time) {
      return new TimeSink(target, time, writer);
    }
    if (type instanceof TargetType.DateTime dateTime) {
      return new TimestampSink(target, dateTime.fractionDigits(), /* needsZone= */ false, writer);
    }
    if (type instanceof TargetType.Timestamp timestamp) {
      return new TimestampSink(target, timestamp.fractionDigits(), /* needsZone= */ true, writer);
    }
    if (type instanceof TargetType.Json json) {
      return new JsonSink(target, json.storage(), writer);
    }
    throw new IllegalStateException("No sink for " + type);
  }

  private static boolean accepts(TargetType target, Kind source) {
    if (target instanceof TargetType.Unsupported) {
      return false;
    }
    if (target instanceof TargetType.Text) {
      return true;
    }
    return switch (source) {
      case UNTYPED -> true;
      // Nothing says whether such a string is meant as its own bytes, as hex or as base64.
      case STRING -> !(target instanceof TargetType.Bytes);
      case BOOL -> target instanceof TargetType.Bool || target instanceof TargetType.Int;
      case INT64 -> isNumber(target) || target instanceof TargetType.Bool;
      case FLOAT64, DECIMAL -> isNumber(target);
      case BYTES -> target instanceof TargetType.Bytes;
      case DATE -> target instanceof TargetType.Date || target instanceof TargetType.DateTime;
      case TIME -> target instanceof TargetType.Time;
      case DATETIME -> target instanceof TargetType.DateTime;
      case TIMESTAMP ->
          target instanceof TargetType.DateTime || target instanceof TargetType.Timestamp;
      case JSON -> target instanceof TargetType.Json;
      case INTERVAL -> target instanceof TargetType.Interval;
      case GEOGRAPHY, RANGE -> target instanceof TargetType.ServerParsed;
    };
  }

  private static boolean isNumber(TargetType type) {
    return type instanceof TargetType.Int
        || type instanceof TargetType.Floating
        || type instanceof TargetType.Decimal;
  }

  private static String reason(Kind source, TargetType target) {
    if (target instanceof TargetType.Unsupported) {
      return "swapload cannot load this column type exactly; change the type or leave the column"
          + " out of the source";
    }
    boolean instant = target instanceof TargetType.Timestamp;
    if (instant && (source == Kind.DATETIME || source == Kind.DATE)) {
      return "they have no time zone, and the column holds instants; convert them with"
          + " TIMESTAMP(value, zone) in a query, or use a column with no time zone";
    }
    if (source == Kind.INT64 && (instant || target instanceof TargetType.DateTime)) {
      return "a bare integer does not say its unit of time; export with Avro logical types, or"
          + " convert it in a query";
    }
    return "cast them in a query, or change the column's type";
  }
}
