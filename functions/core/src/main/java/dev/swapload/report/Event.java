package dev.swapload.report;

import org.jspecify.annotations.Nullable;

/** Something that happened to a run, one of its tables, or one of that table's shards. */
public record Event(
    Level level,
    String job,
    @Nullable String run,
    @Nullable String table,
    @Nullable String shard,
    String message) {

  public enum Level {
    /** One of many, such as a shard that is loaded. */
    DETAIL,
    INFO,
    WARNING,
    ERROR
  }
}
