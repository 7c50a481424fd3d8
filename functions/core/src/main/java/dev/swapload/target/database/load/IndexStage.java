package dev.swapload.target.database.load;

import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.run.Limits;
import dev.swapload.run.RunState;
import dev.swapload.target.database.context.ImportCount;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.ledger.Build;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Deadline;
import dev.swapload.util.Spelling;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Takes a slot, vacuums and indexes fully loaded tables, and then counts and finishes each table.
 */
public final class IndexStage {
  /**
   * A smaller table is vacuumed only by the publish, since a build costs more than it would save.
   */
  private static final long LEAST_ROWS_TO_VACUUM = 100_000;

  /**
   * The vacuum lies outside the other builds' numbers, which the runs of release 0.1.0 have stored.
   */
  private static final int VACUUM_NUMBER = -1;

  /** A table's builds run in this order, and only its indexes at the same time. */
  private enum Step {
    TRANSFORM,
    VACUUM,
    INDEX,
    FINISH
  }

  private final RunContext context;
  private final Run run;
  private final Runnable indexesReady;

  /** This many builds were ready when the present one was chosen. */
  private int readyBuilds;

  /**
   * @param indexesReady is called when a table's indexes may begin, so that other workers can join
   *     in
   */
  public IndexStage(RunContext context, Runnable indexesReady) {
    this.context = context;
    this.indexesReady = indexesReady;
    run = context.run();
  }

  /** Enters the builds of a table that has been loaded with this many rows. */
  static void addBuilds(RunContext context, int number, long rows) {
    TablePlan table = context.table(number);
    boolean vacuums =
        table.swaps() && rows >= LEAST_ROWS_TO_VACUUM && context.importer().hasVacuum();
    context.builds().insert(number, vacuums ? VACUUM_NUMBER : 0, finishNumber(table));
  }

  /** Returns the builds that may run now. */
  public static List<Build> ready(Run run, List<Build> pending) {
    Map<Integer, Step> next =
        pending.stream()
            .collect(
                toMap(
                    Build::table,
                    build -> stepOf(run, build),
                    BinaryOperator.minBy(Step::compareTo)));
    return pending.stream().filter(build -> stepOf(run, build) == next.get(build.table())).toList();
  }

  private static int firstIndex(TablePlan table) {
    return table.transformStep() == null ? 0 : 1;
  }

  private static int finishNumber(TablePlan table) {
    return firstIndex(table) + table.definition().indexes().size();
  }

  private static Step stepOf(Run run, Build build) {
    TablePlan table = run.table(build.table());
    if (build.number() == VACUUM_NUMBER) {
      return Step.VACUUM;
    }
    if (build.number() < firstIndex(table)) {
      return Step.TRANSFORM;
    }
    return build.number() < finishNumber(table) ? Step.INDEX : Step.FINISH;
  }

  /**
   * Runs builds until none is ready or the deadline passes. The caller releases the connection to
   * free the slot.
   */
  public void drain(Deadline lastStart) {
    try (Throttle throttle = new Throttle(context)) {
      boolean worked = Slots.tryTake(context);
      while (worked
          && !lastStart.hasPassed()
          && throttle.awaitTurn(lastStart, () -> {})
          && context.state() == RunState.RUNNING) {
        List<Build> ready = ready(run, context.builds().next());
        readyBuilds = ready.size();
        worked = ready.stream().anyMatch(this::tryBuild);
      }
    }
  }

  private boolean tryBuild(Build build) {
    String lock = RunLocks.build(run, build);
    if (!context.locks().tryLock(lock)) {
      return false;
    }
    if (context.builds().beginAttempt(build)) {
      try {
        execute(build);
      } catch (RuntimeException thrown) {
        SwaploadException failure = SwaploadException.of(thrown);
        if (failure.code().isTransient()) {
          throw failure;
        }

        context
            .runRow()
            .fail(
                RunState.RUNNING, context.trace(failure.inTable(run.table(build.table()).name())));
      }
    }
    context.locks().unlock(lock);
    return true;
  }

  private void execute(Build build) {
    if (build.attempts() >= Limits.ATTEMPTS) {
      throw ErrorCode.NO_PROGRESS.exception(
          "building its indexes was interrupted %d times, since the worker died or lost its"
              + " connection. Check the server's log.",
          build.attempts());
    }
    TablePlan table = run.table(build.table());
    switch (stepOf(run, build)) {
      case TRANSFORM -> commit(build, () -> transform(build.table()));
      case VACUUM -> {
        context.importer().vacuum(table.name());
        context.builds().markDone(build);
        indexesReady.run();
      }
      case INDEX -> {
        String index = table.definition().indexes().get(build.number() - firstIndex(table));
        commit(build, () -> context.importer().buildIndex(index, spareSlots()));
      }
      case FINISH -> commit(build, () -> finish(build.table()));
    }
  }

  private void commit(Build build, Runnable work) {
    context.inTransaction(
        () -> {
          work.run();
          context.builds().markDone(build);
        });
  }

  private void transform(int number) {
    long loaded = new ImportCount(context, number).verify();
    context
        .tables()
        .setTransformed(number, context.checkQueries().runTransform(run.table(number), loaded));
  }

  private void finish(int number) {
    TablePlan table = run.table(number);
    if (table.transformStep() == null && !ImportCount.isLeftToChecks(table)) {
      new ImportCount(context, number).verify();
    }
    verifyRejectedKeys(number);
    verifyWindow(table);
    indexKeyForRejects(number);
    new ComparisonStage(context).finish(number);
    context.importer().finish(table.definition());
  }

  /**
   * Returns this build's share of the idle slots, which PostgreSQL can use for parallel workers.
   */
  private int spareSlots() {
    if (readyBuilds >= run.plan().workers()) {
      return 0;
    }
    int wanted = Math.max(Slots.taken(context), readyBuilds);
    return Math.max(0, run.plan().workers() / Math.max(1, wanted) - 1);
  }

  private void verifyWindow(TablePlan table) {
    Change.Window window = table.window();
    long outside = window == null ? 0 : context.checkQueries().countOutsideWindow(table);
    if (window != null && outside > 0) {
      throw ErrorCode.VALUE_REJECTED.exception(
          "in %,d of its rows, column \"%s\" is NULL or outside the window of %s, which is from %s"
              + " and before %s.",
          outside, window.column(), window.days(), window.from(), window.end());
    }
  }

  /** A missing key would let the publish delete the live row of a rejected one. */
  private void verifyRejectedKeys(int table) {
    long rejected = run.plan().decidesDeletes(table) ? context.shards().badRows(table) : 0;
    if (rejected > 0
        && context.importer().count(SideTables.rejectedKeys(run.table(table).name())) != rejected) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "it has %s, but the table that holds their keys has a different count. Something else"
              + " wrote to that table; start a new run.",
          Spelling.counted(rejected, "rejected row"));
    }
  }

  /**
   * Indexes the key of a window that has rejected rows. Only then does the publish look up each
   * live row of the window in the import table.
   */
  private void indexKeyForRejects(int number) {
    TablePlan table = run.table(number);
    if (table.sparesRejectsInWindow() && context.shards().badRows(number) > 0) {
      context
          .inPlaceWriter()
          .defineImportTable(
              table.name(), table.name(), table.inPlace().loaded(), table.inPlace().key(), false)
          .indexes()
          .forEach(index -> context.importer().buildIndex(index, spareSlots()));
    }
  }
}
