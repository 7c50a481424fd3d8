package dev.swapload.target.database;

import dev.swapload.error.ErrorCode;
import dev.swapload.report.Event;
import dev.swapload.run.Limits;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.ledger.Build;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.target.database.load.IndexStage;
import dev.swapload.target.database.load.LoadStage;
import dev.swapload.target.database.load.Slots;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Keeps a run's slots busy, and notices workers and runs that have stopped moving. */
final class Dispatcher {
  /**
   * A check for stalls reads all shards, so it runs only this many times within the shortest time
   * limit.
   */
  private static final int LOOKS_PER_LIMIT = 10;

  private final WorkerPool workers;
  private final TimeLimits timeLimits;
  private Deadline nextLook = Deadline.after(Duration.ZERO);

  Dispatcher(WorkerPool workers, TimeLimits timeLimits) {
    this.workers = workers;
    this.timeLimits = timeLimits;
  }

  void dispatch(RunContext context) {
    Run run = context.run();
    if (nextLook.hasPassed()) {
      endStalledLoaders(context);
      requireProgress(context);
      Limits limits = context.limits();
      nextLook =
          Deadline.after(
              Collections.min(List.of(limits.stall(), limits.silence()))
                  .dividedBy(LOOKS_PER_LIMIT));
    }

    List<Build> builds = IndexStage.ready(run, context.builds().next());
    int building = countRunning(context, builds);

    int taken = Slots.taken(context);
    int free = run.plan().workers() - taken;
    // Index builds go first: they belong to the larger tables, which would otherwise finish last.
    int builders =
        timeLimits.lastStart().hasPassed() ? 0 : Math.min(free, builds.size() - building);
    workers.start(
        builders,
        worker -> new IndexStage(worker, workers::signalNewWork).drain(timeLimits.lastStart()));

    int ready = free == builders ? 0 : context.queue().ready(run.plan().workers()).size();
    int loaders = Math.min(free - builders, ready - Math.max(0, taken - building));
    WakeUps wakeUps = timeLimits.wakeUps();
    if (wakeUps == null) {
      workers.start(loaders, worker -> new LoadStage(worker).drain());
    } else if (loaders > 0) {
      wakeUps.send(run.job(), run.id(), loaders);
    }
  }

  private static int countRunning(RunContext context, List<Build> builds) {
    return context
        .locks()
        .countHeld(builds.stream().map(build -> RunLocks.build(context.run(), build)).toList());
  }

  private static void endStalledLoaders(RunContext context) {
    Duration stall = context.limits().stall();
    for (Shard shard : context.queue().stalledFor(stall)) {
      String lock = RunLocks.shard(context.run(), shard);
      if (context.locks().isHeld(lock)) {
        context.report(
            Event.Level.WARNING,
            shard,
            "has made no progress for %d s; disconnecting its loader so that another can take over"
                .formatted(stall.toSeconds()));
        context.locks().endHolder(lock);
      }
    }
  }

  private static void requireProgress(RunContext context) {
    Duration silence = context.limits().silence();
    Duration still = context.runRow().sinceProgress();
    if (still.compareTo(silence.dividedBy(LOOKS_PER_LIMIT)) <= 0) {
      return;
    }
    if (countRunning(context, context.builds().pending()) > 0) {
      context.runRow().noteProgress();
    } else if (still.compareTo(silence) > 0) {
      throw ErrorCode.NO_PROGRESS.exception(
          "Nothing has been loaded for %d s. Check that loaders are started, and can connect to the"
              + " database.",
          still.toSeconds());
    }
  }
}
