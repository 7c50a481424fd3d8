package dev.swapload.target.database.load;

import dev.swapload.job.Pace;
import dev.swapload.run.Limits;
import dev.swapload.util.MemoryBudget;
import java.time.Duration;

/**
 * Decides where one worker ends the chunks of one table. The longer a sorted chunk is, the more
 * rows the server puts into each page that it changes. But a chunk must commit before it counts as
 * stalled and before a function's time is up, so it grows only as far as the last one's speed
 * allows.
 */
final class ChunkSize {
  private static final double MOST_GROWTH = 4;
  private static final Duration AIM = Limits.CHUNK_TIME.dividedBy(2);

  private final Limits limits;
  private final long usualBytes;
  private boolean mayGrow;
  private double growth = 1;
  private double lastLength;

  ChunkSize(Limits limits, Pace pace, long usualBytes) {
    this.limits = limits;
    this.usualBytes = usualBytes;
    // A paced run can wait only between chunks.
    mayGrow = pace.maxRate() == null && pace.maxReplicaLag() == null;
  }

  int rows() {
    return (int) Math.min(limits.chunkRows(), allowedGrowth() * limits.usualChunkRows());
  }

  long bytes() {
    return (long) (allowedGrowth() * usualBytes);
  }

  private double allowedGrowth() {
    return MemoryBudget.isTight() ? 1 : growth;
  }

  /** Returns the size of a chunk with these rows and bytes, as a multiple of the usual size. */
  double length(long rows, long bytes) {
    return Math.max((double) rows / limits.usualChunkRows(), (double) bytes / usualBytes);
  }

  void noteSent(long rows, long bytes) {
    lastLength = length(rows, bytes);
  }

  /** Sizes the next chunk by the time that the last one took to be sent and committed. */
  void adaptTo(Duration took) {
    if (mayGrow) {
      double affordable = lastLength * AIM.toNanos() / Math.max(1, took.toNanos());
      growth = Math.max(1, Math.min(MOST_GROWTH, affordable));
    }
    // An empty shard commits at once and sends nothing, which says nothing of the server's speed.
    lastLength = 0;
  }

  /**
   * Returns to the usual size for good, since a server may limit the size of a transaction. Returns
   * whether the last chunk was longer than that.
   */
  boolean shrink() {
    boolean wasLonger = growth > 1 && lastLength > 1;
    mayGrow = false;
    growth = 1;
    return wasLonger;
  }
}
