package dev.swapload.value.sink;

import dev.swapload.value.BytesForm;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetType;
import dev.swapload.value.geo.Shape;
import dev.swapload.value.text.ArrayReader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides, before any row is read, which source types load into which columns. */
public final class Compatibility {

  private Compatibility() {}

  /** Returns why no value of the source's type can load into the target, and what to do. */
  static Optional<String> obstacle(
      SourceType given, TargetType target, @Nullable BytesForm bytes, String cast) {
    SourceType source = asRead(given, target, bytes);
    Kind kind = source.kind();
    if (!source.notation().fits(target) && !(target instanceof TargetType.Unsupported)) {
      return Optional.of(
          "they are %s, which the column would misread; %s, or change the column's type"
              .formatted(source.notation().plural(), cast));
    }
    if (!accepts(target, source)) {
      return Optional.of(reason(kind, target, cast));
    }
    if (target instanceof TargetType.Array array) {
      return obstacle(ArrayReader.elementOf(source, array.element()), array.element(), bytes, cast);
    }
    if (target instanceof TargetType.Vector) {
      TargetType number = TargetType.Vector.ELEMENT;
      return obstacle(ArrayReader.elementOf(source, number), number, bytes, cast);
    }
    if (target instanceof TargetType.Range range) {
      return obstacle(RangeSink.boundOf(source), range.bound(), bytes, cast);
    }
    if (target instanceof TargetType.Choices choices && source.element() != null) {
      return obstacle(source.element(), new TargetType.Choice(choices.members()), bytes, cast);
    }
    if (target instanceof TargetType.Spatial spatial
        && kind == Kind.GEOGRAPHY
        && spatial.srid() != null
        && spatial.srid() != Shape.SRID) {
      return Optional.of(
          "they are longitudes and latitudes; declare the column with SRID " + Shape.SRID);
    }
    return Optional.empty();
  }

  /** The option {@code bytes} lets text load as bytes, and bytes load as text. */
  static SourceType asRead(SourceType source, TargetType target, @Nullable BytesForm bytes) {
    Kind converted = target instanceof TargetType.Bytes ? Kind.STRING : Kind.BYTES;
    return bytes != null && source.kind() == converted
        ? SourceType.of(Kind.UNTYPED).in(source.notation())
        : source;
  }

  private static boolean accepts(TargetType target, SourceType source) {
    if (target instanceof TargetType.Unsupported) {
      return false;
    }
    if (target instanceof TargetType.Text) {
      return true;
    }
    if (source.notation() == Notation.BITS && target instanceof TargetType.ServerParsed) {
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
              || target instanceof TargetType.Spatial
              || isBits(target);
      case DATE -> target instanceof TargetType.Date || target instanceof TargetType.DateTime;
      case TIME -> target instanceof TargetType.Time || target instanceof TargetType.Interval;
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

  public static boolean isNumber(TargetType type) {
    return type instanceof TargetType.Int
        || type instanceof TargetType.Floating
        || type instanceof TargetType.Decimal
        || type instanceof TargetType.Money;
  }

  static boolean isBits(TargetType type) {
    return type instanceof TargetType.Int integer && integer.bits() > 0;
  }

  private static boolean isList(TargetType type) {
    return type instanceof TargetType.Array
        || type instanceof TargetType.Vector
        || type instanceof TargetType.Choices
        || (type instanceof TargetType.ServerParsed parsed && parsed.vector());
  }

  private static String reason(Kind source, TargetType target, String cast) {
    if (target instanceof TargetType.Unsupported) {
      return "swapload cannot load this column type exactly; change the type, or leave the column"
          + " out with its option skip";
    }
    if (source == Kind.STRING) {
      return "nothing says how the text stands for bytes; " + BytesForm.HINT + ", or " + cast;
    }
    if (source == Kind.BYTES) {
      return "if they are text, set the column's option bytes: utf8; otherwise "
          + cast
          + ", or change the column's type";
    }
    boolean instant = target instanceof TargetType.Timestamp;
    if (instant && (source == Kind.DATETIME || source == Kind.DATE)) {
      return "they have no time zone, and the column holds instants; give their zone with "
          + (source == Kind.DATETIME ? "source_timezone or " : "")
          + "the column's option timezone, "
          + cast
          + ", or use a column with no time zone";
    }
    if (source == Kind.INT64 && (instant || target instanceof TargetType.DateTime)) {
      return "a bare integer does not say its unit of time; "
          + cast
          + ", or if they are in Avro files, export those with logical types";
    }
    return cast + ", or change the column's type";
  }
}
