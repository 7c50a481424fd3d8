package dev.swapload.run;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.ledger.Run;
import dev.swapload.ledger.RunState;
import dev.swapload.ledger.RunStatus;
import dev.swapload.ledger.ShardTotals;
import dev.swapload.ledger.TableStatus;
import dev.swapload.plan.TablePlan;
import dev.swapload.plan.UnchangedTable;
import dev.swapload.report.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a run's result from the ledger. */
final class Results {
  private Results() {}

  static RunResult of(RunContext context) {
    Run run = context.run();
    RunStatus status = context.ledger().runs().status(run);
    Map<Integer, ShardTotals> totals = context.ledger().shards().totals(run);
    List<RunResult.Table> tables = new ArrayList<>();
    for (TableStatus table : context.ledger().tables().all(run)) {
      TablePlan plan = run.table(table.number());
      ShardTotals shards = totals.getOrDefault(table.number(), ShardTotals.NONE);
      tables.add(
          new RunResult.Table(
              plan.name(),
              word(table.stage()),
              run.plan().isRollback() ? requireNonNull(plan.expectedRows()) : shards.rows(),
              table.sourceRows(),
              shards.shards(),
              !plan.definition().exists(),
              plan.addedColumns(),
              plan.columns().allowsLoss()
                  ? context.ledger().shards().losses(run, table.number())
                  : List.of()));
    }
    for (UnchangedTable table : run.plan().unchanged()) {
      tables.add(
          new RunResult.Table(
              table.name(), "unchanged", table.rows(), null, 0, false, List.of(), List.of()));
    }
    String state =
        switch (status.state()) {
          case RUNNING, PUBLISHING -> "running";
          case PUBLISHED -> stateAfterSwap(run);
          case HELD, FAILED, ABORTED, SUPERSEDED -> word(status.state());
        };
    return new RunResult(
        run.id(),
        run.job(),
        state,
        status.startedAt(),
        status.endedAt(),
        tables,
        status.warnings(),
        error(run, status));
  }

  static String stateAfterSwap(Run run) {
    return run.plan().isRollback() ? "rolled_back" : "published";
  }

  private static @Nullable Failure error(Run run, RunStatus status) {
    boolean ended = status.state() == RunState.ABORTED || status.state() == RunState.SUPERSEDED;
    return ended && status.failure() == null
        ? new Failure(
            ErrorCode.RUN_ENDED,
            "Run %s was %s before it published.".formatted(run.id(), word(status.state())))
        : status.failure();
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
