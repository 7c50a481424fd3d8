package dev.swapload.engine;

/** The rows of one transaction, produced as the server takes them. */
public interface Chunk {
  /** Replaces the content of the writer's buffer with the next rows. False when none is left. */
  boolean fill();

  /** How many rows it has produced so far. */
  long rows();

  /**
   * How many rows of the shard come before it, to turn the server's row numbers into the shard's.
   */
  long rowsBefore();
}
