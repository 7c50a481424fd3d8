package dev.swapload.source;

/**
 * An exact aggregate of one column, by which {@code verify: content} compares source and target.
 */
public record ColumnAggregate(String column, Kind kind, Measure measure) {
  public ColumnAggregate(String column, Kind kind) {
    this(column, kind, Measure.VALUE);
  }

  /** Returns the aggregate of the measured expression, in SQL that every database understands. */
  public String sql(String measured) {
    return kind == Kind.NULLS ? "count(*) - count(" + measured + ")" : kind + "(" + measured + ")";
  }

  public enum Kind {
    NULLS,
    SUM,
    MIN,
    MAX
  }
}
