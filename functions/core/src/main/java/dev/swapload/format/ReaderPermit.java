package dev.swapload.format;

import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Permission for a thread to read a file. Any number may read until one is {@link
 * ShardMemory.Crowded}. From then on fewer read at a time, down to one, and the limit is lifted
 * once all of them have finished.
 */
public final class ReaderPermit implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Set<Thread> READERS = new HashSet<>();
  private static int limit = Integer.MAX_VALUE;

  private boolean crowded;

  /**
   * Runs a read once it has a permit, and restarts it if other readers hold the memory it needs.
   */
  public static <T> T inTurn(Supplier<T> read) {
    if (isHeld()) {
      // The permit's holder does the retrying, since it must release the permit first.
      return read.get();
    }
    while (true) {
      try (ReaderPermit permit = new ReaderPermit()) {
        try {
          if (permit.tryAcquire()) {
            return read.get();
          }
        } catch (ShardMemory.Crowded e) {
          permit.lowerLimit();
        }
      }
      Deadline.sleep(POLL);
    }
  }

  /** Returns whether readers are taking turns for lack of memory. */
  public static boolean isLimited() {
    synchronized (READERS) {
      return limit != Integer.MAX_VALUE;
    }
  }

  private static boolean isHeld() {
    synchronized (READERS) {
      return READERS.contains(Thread.currentThread());
    }
  }

  public boolean tryAcquire() {
    synchronized (READERS) {
      return READERS.size() < limit && READERS.add(Thread.currentThread());
    }
  }

  /** Allows one reader fewer than now. Call it after this permit's reader was crowded out. */
  public void lowerLimit() {
    synchronized (READERS) {
      crowded = true;
      limit = Math.max(1, Math.min(limit, READERS.size()) - 1);
    }
  }

  @Override
  public void close() {
    synchronized (READERS) {
      if (READERS.remove(Thread.currentThread()) && READERS.isEmpty() && !crowded) {
        limit = Integer.MAX_VALUE;
      }
    }
  }
}
