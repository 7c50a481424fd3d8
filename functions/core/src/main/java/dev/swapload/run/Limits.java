package dev.swapload.run;

import java.time.Duration;

/**
 * The bounds that keep a run from waiting, retrying or growing without end.
 *
 * @param chunkRows the most that one transaction loads
 * @param stall how long a shard may stand still before its loader's connection is ended
 * @param silence how long a whole run may stand still before it counts as dead
 * @param outage how long an unreachable service is retried
 * @param replicaPause how long a replica is waited for, which may need that long for one index
 */
public record Limits(
    int chunkRows, Duration stall, Duration silence, Duration outage, Duration replicaPause) {
  public static final Limits DEFAULTS =
      new Limits(
          1_000_000,
          Duration.ofMinutes(5),
          Duration.ofMinutes(15),
          Duration.ofMinutes(2),
          Duration.ofHours(1));

  /** A shard or an index build fails after this many attempts without progress. */
  public static final int ATTEMPTS = 5;

  /**
   * This many restarts of the server cost a run no attempts. More suggest that its own work is the
   * cause.
   */
  public static final int RESTARTS = 10;

  public static final int EXPORT_ATTEMPTS = 3;

  /** A chunk usually ends at this many bytes. Only one that is sorted may be longer. */
  public static final long CHUNK_BYTES = 32 << 20;

  public static final Duration CHUNK_TIME = Duration.ofSeconds(30);

  /** Returns the number of rows at which a chunk usually ends. */
  public int usualChunkRows() {
    return Math.min(chunkRows, 250_000);
  }
}
