package dev.swapload.testing.google;

import java.util.concurrent.atomic.AtomicInteger;

/** How many more times a fault strikes. */
final class Countdown {
  private final AtomicInteger remaining = new AtomicInteger();

  void set(int times) {
    remaining.set(times);
  }

  boolean strikes() {
    return remaining.getAndUpdate(times -> Math.max(0, times - 1)) > 0;
  }
}
