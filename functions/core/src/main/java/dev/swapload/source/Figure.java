package dev.swapload.source;

/** One exact number or value that sums a column up. */
public record Figure(String column, Kind kind) {
  public enum Kind {
    NULLS,
    SUM,
    MIN,
    MAX
  }
}
