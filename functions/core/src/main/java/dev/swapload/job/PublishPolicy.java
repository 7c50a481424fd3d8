package dev.swapload.job;

import java.time.Duration;

/**
 * How long a publish may keep the application waiting, and how long it keeps trying.
 *
 * @param lockBudget the longest that one attempt waits for its locks
 * @param timeout for old snapshots to end and for all attempts together
 * @param keepOld whether the displaced tables stay, for a rollback
 */
public record PublishPolicy(
    Duration lockBudget, Duration timeout, boolean waitForSnapshots, boolean keepOld) {
  public static final PublishPolicy DEFAULTS =
      new PublishPolicy(Duration.ofMillis(500), Duration.ofMinutes(10), true, true);
}
