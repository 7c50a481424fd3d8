package dev.swapload.run;

import dev.swapload.util.Deadline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long, and how, one call coordinates a run.
 *
 * @param end when to return, as soon as no worker of this process is busy
 * @param lastStart after which index builds and the publish are left to the next call
 * @param wakeUps reaches loaders in other processes; null to load in this one
 */
record Shift(Deadline end, Deadline lastStart, Duration poll, @Nullable WakeUps wakeUps) {
  static final Shift WHOLE_RUN =
      new Shift(Deadline.NEVER, Deadline.NEVER, Duration.ofMillis(200), null);
}
