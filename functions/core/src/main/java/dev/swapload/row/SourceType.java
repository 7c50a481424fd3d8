package dev.swapload.row;

/**
 * The type of a source column, in BigQuery's terms.
 *
 * @param precision digits of a {@code DECIMAL}, else 0
 * @param scale digits after the point of a {@code DECIMAL}, else 0
 */
public record SourceType(Kind kind, int precision, int scale) {
  public enum Kind {
    BOOL,
    INT64,
    FLOAT64,
    /** NUMERIC and BIGNUMERIC. */
    DECIMAL,
    STRING,
    BYTES,
    DATE,
    TIME,
    DATETIME,
    TIMESTAMP,
    /** JSON, and also ARRAY and STRUCT, which a format renders as JSON text. */
    JSON,
    GEOGRAPHY,
    INTERVAL,
    RANGE,
    /** A CSV field: the target column says how to read it. */
    UNTYPED
  }

  public static SourceType of(Kind kind) {
    return new SourceType(kind, 0, 0);
  }

  public static SourceType decimal(int precision, int scale) {
    return new SourceType(Kind.DECIMAL, precision, scale);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "NUMERIC(%d,%d)".formatted(precision, scale);
      case UNTYPED -> "text";
      default -> kind.name();
    };
  }
}
