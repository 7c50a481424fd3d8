package dev.swapload.row;

import dev.swapload.row.SourceType.Kind;
import java.util.Optional;

/** Decides, before any row is read, which source types load into which columns. */
final class Compatibility {

  private Compatibility() {}

  /** Why no value of the source's type can load into the target, and what to do about it. */
  static Optional<String> obstacle(SourceType source, TargetType target) {
    Kind kind = source.kind();
    if (!accepts(target, source)) {
      return Optional.of(reason(kind, target));
    }
    if (target instanceof TargetType.Array array) {
      return obstacle(ArrayReader.elementOf(source, array.element()), array.element());
    }
    if (target instanceof TargetType.Vector) {
      TargetType number = TargetType.Vector.ELEMENT;
      return obstacle(ArrayReader.elementOf(source, number), number);
    }
    if (target instanceof TargetType.Range range) {
      return obstacle(RangeSink.boundOf(source), range.bound());
    }
    if (target instanceof TargetType.Choices choices && source.element() != null) {
      return obstacle(source.element(), new TargetType.Choice(choices.members()));
    }
    if (target instanceof TargetType.Spatial spatial
        && !spatial.declaresSrid()
        && kind != Kind.GEOGRAPHY) {
      return Optional.of(
          "neither says what the coordinates mean; declare the column with SRID " + Shape.SRID);
    }
    return Optional.empty();
  }

  private static boolean accepts(TargetType target, SourceType source) {
    if (target instanceof TargetType.Unsupported) {
      return false;
    }
    if (target instanceof TargetType.Text) {
      return true;
    }
    return switch (source.kind()) {
      case UNTYPED -> true;
      // Nothing says whether such a string is meant as its own bytes, as hex or as base64.
      case STRING -> !(target instanceof TargetType.Bytes);
      case BOOL -> target instanceof TargetType.Bool || target instanceof TargetType.Int;
      case INT64 -> isNumber(target) || target instanceof TargetType.Bool;
      case FLOAT64, DECIMAL -> isNumber(target);
      case BYTES ->
          target instanceof TargetType.Bytes
              || target instanceof TargetType.Uuid
              || target instanceof TargetType.Spatial;
      case DATE -> target instanceof TargetType.Date || target instanceof TargetType.DateTime;
      case TIME -> target instanceof TargetType.Time;
      case DATETIME -> target instanceof TargetType.DateTime;
      case TIMESTAMP ->
          target instanceof TargetType.DateTime || target instanceof TargetType.Timestamp;
      case JSON ->
          target instanceof TargetType.Json
              || isList(target)
              || (!source.isArray()
                  && (target instanceof TargetType.Range || target instanceof TargetType.Spatial));
      case INTERVAL -> target instanceof TargetType.Interval;
      case GEOGRAPHY -> target instanceof TargetType.Spatial;
      case RANGE -> target instanceof TargetType.Range;
    };
  }

  private static boolean isNumber(TargetType type) {
    return type instanceof TargetType.Int
        || type instanceof TargetType.Floating
        || type instanceof TargetType.Decimal;
  }

  private static boolean isList(TargetType type) {
    return type instanceof TargetType.Array
        || type instanceof TargetType.Vector
        || type instanceof TargetType.Choices;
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
