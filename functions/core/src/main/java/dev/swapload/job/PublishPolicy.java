package dev.swapload.job;

import java.time.Duration;

/**
 * How long a publish may keep the application waiting, and how long it keeps trying.
 *
 * @param lockBudget the longest that one attempt waits for its locks
 * @param timeout for old snapshots to end and for all attempts together
 */
public record PublishPolicy(Duration lockBudget, Duration timeout) {
  public static final PublishPolicy DEFAULTS =
      new PublishPolicy(Duration.ofMillis(500), Duration.ofMinutes(10));
}
