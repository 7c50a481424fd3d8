package dev.swapload.testing.google;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;

/** A point where a stand-in stops everything that arrives, until the test releases it for good. */
public final class Gate implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 120;

  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);

  Gate() {}

  /** Returns once something has arrived at the gate. */
  public void awaitHeld() throws InterruptedException {
    if (!reached.await(PATIENCE_SECONDS, SECONDS)) {
      throw new AssertionError("Nothing reached the gate in " + PATIENCE_SECONDS + " s");
    }
  }

  public void release() {
    released.countDown();
  }

  @Override
  public void close() {
    release();
  }

  void pass() throws InterruptedException {
    reached.countDown();
    released.await();
  }
}
