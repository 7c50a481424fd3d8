package dev.swapload.job;

import java.time.Duration;

/**
 * How long a publish may keep the application waiting, and how long it keeps trying.
 *
 * @param lockBudget the longest that one attempt waits for its locks
 * @param timeout for old snapshots to end and for all attempts together
 * @param keepOld whether the displaced tables stay, for a rollback
 * @param atomic false lets a publish take two steps where the engine cannot do it in one
 */
public record PublishPolicy(
    Duration lockBudget,
    Duration timeout,
    boolean waitForSnapshots,
    boolean keepOld,
    boolean atomic) {
  public static final PublishPolicy DEFAULTS =
      new PublishPolicy(Duration.ofMillis(500), Duration.ofMinutes(10), true, true, true);
}
