package dev.swapload.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.ledger.Build;
import dev.swapload.ledger.Run;
import dev.swapload.ledger.RunState;
import dev.swapload.ledger.ShardTotals;
import dev.swapload.plan.TableDefinition;
import dev.swapload.util.Deadline;
import java.util.List;
import java.util.Map;

/** Takes a slot, builds the indexes of sealed tables, and then counts and finishes each table. */
final class BuildWorker {
  private final RunContext context;
  private final Run run;

  BuildWorker(RunContext context) {
    this.context = context;
    run = context.run();
  }

  /** The builds that may run now. A table's finish waits for all of its indexes. */
  static List<Build> ready(Run run, List<Build> pending) {
    Map<Integer, List<Build>> byTable = pending.stream().collect(groupingBy(Build::table));
    return pending.stream()
        .filter(
            build ->
                !isFinish(run, build) || requireNonNull(byTable.get(build.table())).size() == 1)
        .toList();
  }

  private static boolean isFinish(Run run, Build build) {
    return build.number() == run.table(build.table()).definition().indexes().size();
  }

  /** Starts no build after the deadline. The connection must be closed afterwards. */
  void drain(Deadline lastStart) {
    boolean worked = Slots.tryTake(context);
    while (worked && !lastStart.hasPassed() && context.state() == RunState.RUNNING) {
      worked = ready(run, context.ledger().builds().pending(run)).stream().anyMatch(this::tryBuild);
    }
  }

  private boolean tryBuild(Build build) {
    String lock = RunLocks.build(run, build);
    if (!context.locks().tryLock(lock)) {
      return false;
    }
    if (context.ledger().builds().beginAttempt(run, build)) {
      try {
        context.session().inTransaction(() -> execute(build));
      } catch (RuntimeException thrown) {
        SwaploadException failure = SwaploadException.of(thrown);
        if (failure.code().isTransient()) {
          throw failure;
        }
        String place = "Table " + run.table(build.table()).name();
        context.ledger().runs().fail(run, RunState.RUNNING, Failure.of(failure.at(place)));
      }
    }
    context.locks().unlock(lock);
    return true;
  }

  private void execute(Build build) {
    if (build.attempts() >= Limits.ATTEMPTS) {
      throw new SwaploadException(
          ErrorCode.NO_PROGRESS,
          "building its indexes was cut short %d times.".formatted(build.attempts()));
    }
    TableDefinition definition = run.table(build.table()).definition();
    if (isFinish(run, build)) {
      verifyCount(build.table());
      context.importer().finish(definition);
    } else {
      context.importer().buildIndex(definition.indexes().get(build.number()));
    }
    context.ledger().builds().markDone(run, build);
  }

  private void verifyCount(int table) {
    long recorded =
        context.ledger().shards().totals(run).getOrDefault(table, ShardTotals.NONE).rows();
    long counted = context.importer().count(run.table(table).name());
    if (counted != recorded) {
      throw new SwaploadException(
          ErrorCode.COUNT_MISMATCH,
          "its shards gave %,d rows, but the import table holds %,d. Something else wrote to it; start a new run."
              .formatted(recorded, counted));
    }
  }
}
