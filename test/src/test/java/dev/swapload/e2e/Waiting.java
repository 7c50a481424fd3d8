package dev.swapload.e2e;

import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that another process does. */
final class Waiting {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private Waiting() {}

  static void until(String expectation, BooleanSupplier condition) throws InterruptedException {
    Deadline deadline = Deadline.after(PATIENCE);
    while (!condition.getAsBoolean()) {
      if (deadline.hasPassed()) {
        throw new AssertionError("Gave up waiting until " + expectation);
      }
      Thread.sleep(50);
    }
  }
}
