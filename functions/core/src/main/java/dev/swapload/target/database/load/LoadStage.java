package dev.swapload.target.database.load;

import dev.swapload.error.BadRow;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.format.ReaderPermit;
import dev.swapload.format.ShardMemory;
import dev.swapload.report.Event;
import dev.swapload.run.Limits;
import dev.swapload.run.RunState;
import dev.swapload.run.append.BatchIndex;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.ledger.AppendedBatches;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.target.database.ledger.ShardQueue;
import dev.swapload.target.database.ledger.Shards;
import dev.swapload.util.Deadline;
import dev.swapload.util.Spelling;
import dev.swapload.value.TargetColumn;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes a slot and loads a run's pending shards, whichever they are. */
public final class LoadStage {
  /**
   * Listing in batches keeps a table of very many shards from costing the square of their number.
   */
  private static final int BATCH = 128;

  private static final Duration FIRST_RETRY = Duration.ofMillis(250);

  private final RunContext context;
  private final Run run;
  private final Shards shards;
  private final ShardQueue queue;
  private final Throttle throttle;
  private final Map<Integer, List<TargetColumn>> columnsByTable = new HashMap<>();
  private final Map<Integer, Importer.Loaders> loadersByTable = new HashMap<>();
  private final Map<Integer, BatchIndex> batchesByTable = new HashMap<>();
  private final Map<Integer, RejectBudget> budgetsByTable = new HashMap<>();
  private RereadLimit rereadLimit = new RereadLimit(null);

  public LoadStage(RunContext context) {
    this.context = context;
    run = context.run();
    shards = context.shards();
    queue = context.queue();
    throttle = new Throttle(context);
  }

  /**
   * Loads until no shard is ready, or returns at once if no slot is free. The caller releases the
   * connection.
   */
  public void drain() {
    try (throttle) {
      loadAll(Deadline.NEVER);
    }
  }

  /** Loads as {@link #drain} does, but starts no chunk after this time. Another loader goes on. */
  public void drainFor(Duration time) {
    rereadLimit = new RereadLimit(time);
    try (throttle) {
      loadAll(Deadline.after(time));
    }
  }

  private void loadAll(Deadline deadline) {
    boolean worked = Slots.tryTake(context);
    while (worked) {
      worked = false;
      for (Shard candidate : queue.ready(BATCH)) {
        if (deadline.hasPassed() || context.state() != RunState.RUNNING) {
          return;
        }
        String lock = RunLocks.shard(run, candidate);
        if (context.locks().tryLock(lock)) {
          // Another loader may have moved it on since it was listed.
          Optional<Shard> shard =
              shards
                  .find(candidate.table(), candidate.uri(), candidate.part())
                  .filter(found -> found.state() == Shard.State.PENDING);
          worked |= shard.isPresent() && attempt(shard.get(), deadline);
          context.locks().unlock(lock);
        }
      }
    }
  }

  private boolean attempt(Shard shard, Deadline deadline) {
    // Waiting costs no attempt.
    Runnable keepAlive = () -> context.checkpoints().heartbeat(shard);
    // The shard's last loader may have been disconnected as stalled, so the stall timer starts
    // again for this one.
    queue.restartClock(shard);
    if (!throttle.awaitTurn(deadline, keepAlive)) {
      return false;
    }
    try (ReaderPermit permit = new ReaderPermit()) {
      while (!permit.tryAcquire()) {
        if (deadline.hasPassed() || context.state() != RunState.RUNNING) {
          return false;
        }
        keepAlive.run();
        Deadline.sleep(FIRST_RETRY);
      }
      return attempt(shard, deadline, permit);
    }
  }

  private boolean attempt(Shard shard, Deadline deadline, ReaderPermit permit) {
    if (!queue.beginAttempt(shard)) {
      return false;
    }
    if (shard.attempts() >= Limits.ATTEMPTS) {
      fail(shard, exhausted(shard));
      return true;
    }
    try {
      context.report(
          Event.Level.DETAIL, shard, "loading from row " + (shard.checkpoint().rows() + 1));
      new ShardLoad(
              context,
              shard,
              columns(shard.table()),
              loaders(shard.table()),
              () -> batches(shard.table()),
              throttle)
          .run(
              deadline,
              rereadLimit,
              budgetsByTable.computeIfAbsent(
                  shard.table(), table -> new RejectBudget(context, table)));
      reportIfDone(shard);
    } catch (ShardMemory.Crowded e) {
      permit.lowerLimit();
      queue.forgiveAttempt(shard);
    } catch (RuntimeException thrown) {
      if (thrown instanceof BadRow && shard.rejected() == null) {
        queue.expectBadRows(shard);
        return true;
      }
      Failure failure = context.trace(thrown);
      if (failure.code().isTransient()
          || thrown instanceof ShardBytes.Damaged
          || isSlowForTheFirstTime(shard, failure)) {
        queue.retryLater(shard, failure, FIRST_RETRY.multipliedBy(1L << shard.attempts()));
        context.report(Event.Level.WARNING, shard, "will be tried again: " + failure.message());
      } else {
        fail(shard, failure);
      }
    }
    return true;
  }

  /** One slow reading may be the store's fault, so only the second in a row fails the shard. */
  private static boolean isSlowForTheFirstTime(Shard shard, Failure failure) {
    Failure last = shard.failure();
    return failure.code() == ErrorCode.FUNCTION_TIME_LIMIT
        && (last == null || last.code() != failure.code());
  }

  private void reportIfDone(Shard shard) {
    shards
        .find(shard.table(), shard.uri(), shard.part())
        .filter(now -> now.state() == Shard.State.DONE)
        .ifPresent(
            now ->
                context.report(
                    Event.Level.DETAIL,
                    shard,
                    "loaded " + Spelling.counted(now.checkpoint().rows() - now.badRows(), "row")));
  }

  private void fail(Shard shard, Failure failure) {
    context.report(Event.Level.WARNING, shard, "failed: " + failure.message());
    queue.fail(shard, failure);
  }

  private static Failure exhausted(Shard shard) {
    Failure last = shard.failure();
    String attempts = "after %d attempts without progress, ".formatted(Limits.ATTEMPTS);
    return last == null
        ? ErrorCode.NO_PROGRESS.failure(
            attempts
                + "each loader died or lost its connection. Check the loaders' logs for"
                + " out-of-memory errors.")
        : new Failure(last.code(), attempts + last.message());
  }

  /** A table that the run creates has none of the batches of an earlier one of its name. */
  private BatchIndex batches(int table) {
    return batchesByTable.computeIfAbsent(
        table,
        number ->
            run.table(number).swaps()
                ? new BatchIndex(List.of())
                : AppendedBatches.of(context.ledger(), context.schemas(), run.table(number).name())
                    .index());
  }

  private List<TargetColumn> columns(int table) {
    return columnsByTable.computeIfAbsent(
        table,
        number ->
            context
                .catalog()
                .columns(context.schemas().importing(), run.table(number).loadedName()));
  }

  private Importer.Loaders loaders(int table) {
    return loadersByTable.computeIfAbsent(
        table, number -> context.importer().loaders(run.table(number).loadedName()));
  }
}
