package dev.swapload.target.database.load;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Pace;
import dev.swapload.report.Event;
import dev.swapload.run.Limits;
import dev.swapload.run.RunState;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.ledger.Pacing;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Holds one worker to the job's {@code max_rate} and {@code max_replica_lag}. It waits between
 * transactions, and through the ledger, so the limits hold over all processes.
 */
final class Throttle implements AutoCloseable {
  private static final Duration LONGEST_SLEEP = Duration.ofSeconds(1);
  private static final Duration FIRST_POLL = Duration.ofMillis(20);

  private final RunContext context;
  private final Pace pace;
  private final Pacing pacing;
  private final ReplicaWatch replicas;
  private final Map<Integer, ChunkSize> sizesByTable = new HashMap<>();
  private long turnBegan = System.nanoTime();
  private long sentBytes;

  Throttle(RunContext context) {
    this.context = context;
    pace = context.plan().pace();
    pacing = context.pacing();
    replicas = new ReplicaWatch(context);
  }

  /** All workers together send about a second's worth before they wait. */
  long chunkBytes() {
    Long rate = pace.maxRate();
    return rate == null
        ? Limits.CHUNK_BYTES
        : Math.min(Limits.CHUNK_BYTES, rate / context.plan().workers());
  }

  /** Returns the size of a table's chunks, which this worker keeps from one shard to the next. */
  ChunkSize chunkSize(int table) {
    return sizesByTable.computeIfAbsent(
        table, number -> new ChunkSize(context.limits(), pace, chunkBytes()));
  }

  void note(long bytes) {
    sentBytes += bytes;
  }

  /**
   * Adds the bytes sent to the run's pace in the ledger. Call it after the commit, since all
   * workers update that row.
   */
  void bookSentBytes() {
    Long rate = pace.maxRate();
    if (rate != null && sentBytes > 0) {
      pacing.book(
          Duration.ofMillis((sentBytes * 1000 + rate - 1) / rate),
          Duration.ofNanos(System.nanoTime() - turnBegan));
    }
    sentBytes = 0;
  }

  /** Returns false if the deadline passed or the run stopped while it waited. */
  boolean awaitTurn(Deadline deadline, Runnable stillWaiting) {
    Duration poll = FIRST_POLL;
    Deadline pauseFrom = Deadline.after(LONGEST_SLEEP);
    bookSentBytes();
    while (true) {
      Duration wait = pace.maxRate() == null ? Duration.ZERO : pacing.booked();
      if (wait.toMillis() <= 0) {
        // Even a replica that keeps up needs a moment for the newest beat.
        if (replicasKeepUp(pauseFrom.hasPassed())) {
          turnBegan = System.nanoTime();
          return true;
        }
        wait = poll;
        poll = Collections.min(List.of(poll.multipliedBy(2), longestPoll()));
      }
      if (deadline.hasPassed() || context.state() != RunState.RUNNING) {
        return false;
      }
      stillWaiting.run();
      context.runRow().noteProgress();
      Deadline.sleep(Collections.min(List.of(wait, LONGEST_SLEEP)));
    }
  }

  /**
   * Keeps heartbeats well within {@code max_replica_lag} of each other, since a replica that lacks
   * only the newest one appears to lag by their interval.
   */
  private Duration longestPoll() {
    Duration half = requireNonNull(pace.maxReplicaLag()).dividedBy(2);
    return Collections.min(List.of(LONGEST_SLEEP, Collections.max(List.of(FIRST_POLL, half))));
  }

  private boolean replicasKeepUp(boolean mayPause) {
    Duration most = pace.maxReplicaLag();
    if (most == null) {
      return true;
    }
    Optional<String> behind = replicas.behindBy(most);
    if (behind.isEmpty() && pacing.endPause()) {
      context.report(Event.Level.INFO, "the replicas have caught up");
    } else if (behind.isPresent() && mayPause) {
      pause(behind.get());
    }
    return behind.isEmpty();
  }

  private void pause(String cause) {
    Duration longest = context.limits().replicaPause();
    if (pacing.pause()) {
      context.report(Event.Level.WARNING, "pausing: " + cause);
    } else if (pacing.pausedFor().compareTo(longest) > 0) {
      String message =
          "After a pause of %d minutes, %s. The loaded rows are kept. Repair the replica, or take it out of target.replicas, then resume."
              .formatted(longest.toMinutes(), cause);
      context.runRow().fail(RunState.RUNNING, ErrorCode.REPLICA_BEHIND.failure(message));
    }
  }

  @Override
  public void close() {
    replicas.close();
  }
}
