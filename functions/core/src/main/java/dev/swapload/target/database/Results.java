package dev.swapload.target.database;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.report.Progress;
import dev.swapload.report.RunResult;
import dev.swapload.report.Span;
import dev.swapload.run.RunRecord;
import dev.swapload.run.RunState;
import dev.swapload.source.Baselines;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunStatus;
import dev.swapload.target.database.ledger.ShardTotals;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.Comparison;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.UnchangedTable;
import dev.swapload.value.LossCount;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a run's result from the ledger. */
final class Results {
  private Results() {}

  static RunResult of(RunContext context) {
    Run run = context.run();
    RunStatus status = context.runRow().status();
    Map<Integer, ShardTotals> totals = context.shards().totals();
    List<RunResult.Table> tables = new ArrayList<>();
    List<TableStatus> all = context.tables().all();
    Instant end = requireNonNullElseGet(status.endedAt(), () -> context.generations().now());
    for (TableStatus table : all) {
      TablePlan plan = run.table(table.number());
      if (!plan.goesLive()) {
        continue;
      }
      Change change = plan.change();
      Baselines.Found whole = table.wholeSource();
      ShardTotals shards = totals.getOrDefault(table.number(), ShardTotals.NONE);
      tables.add(
          new RunResult.Table(
              plan.name(),
              table.stage().word(),
              run.plan().isRollback()
                  ? requireNonNull(plan.checks().expectedRows())
                  : table.rowsGiven(shards.rows()),
              shards.badRows(),
              table.transformed() == null ? null : whole == null ? shards.rows() : whole.rows(),
              whole == null ? table.sourceRows() : Long.valueOf(whole.rows()),
              shards.objects(),
              plan.swaps() && !plan.definition().exists(),
              change.mode().word(),
              change.window() == null ? null : change.window().days(),
              table.changes(),
              plan.addedColumns(),
              plan.columns().allowsLoss() ? losses(context, table) : List.of(),
              table.previousRows(),
              spans(table, all, end),
              compared(table)));
    }
    for (UnchangedTable table : run.plan().unchanged()) {
      tables.add(
          new RunResult.Table(
              table.name(),
              "unchanged",
              table.rows(),
              0,
              null,
              null,
              0,
              false,
              table.mode().word(),
              null,
              null,
              List.of(),
              List.of(),
              table.rows(),
              List.of(),
              null));
    }
    RunResult result = record(run, status).result(status.startedAt(), tables, status.warnings());
    return result.withState(result.state(), partly(tables, status, result.error()));
  }

  static RunRecord record(Run run, RunStatus status) {
    Plan plan = run.plan();
    RunRecord.Kind loads = plan.staged() == null ? RunRecord.Kind.FILES : RunRecord.Kind.EXPORT;
    return new RunRecord(
        run.id(),
        run.job(),
        plan.isRollback() ? RunRecord.Kind.ROLLBACK : loads,
        new RunRecord.Request(
            run.request(),
            plan.parameters(),
            Stream.concat(
                    plan.tables().stream().filter(TablePlan::goesLive).map(TablePlan::name),
                    plan.unchanged().stream().map(UnchangedTable::name))
                .toList()),
        new RunRecord.Status(
            status.state(),
            status.failure(),
            status.noPublish(),
            status.forced(),
            status.endedAt(),
            status.closed() && status.statementsLeft() == 0,
            status.statementsLeft() > 0));
  }

  private static RunResult.@Nullable Compared compared(TableStatus table) {
    Comparison comparison = table.comparison();
    return comparison == null
        ? null
        : new RunResult.Compared(
            comparison.onlyChanges() ? "changes" : "full", comparison.reason(), table.sourceRows());
  }

  private static List<LossCount> losses(RunContext context, TableStatus table) {
    List<LossCount> losses = new ArrayList<>(context.shards().losses(table.number()));
    if (table.transformed() != null) {
      losses.addAll(table.transformed().losses());
    }
    return LossCount.sum(losses);
  }

  static List<Progress> progress(RunContext context) {
    Run run = context.run();
    Map<Integer, ShardTotals> totals = context.shards().totals();
    List<Progress> tables = new ArrayList<>();
    for (TableStatus table : context.tables().all()) {
      TablePlan plan = run.table(table.number());
      ShardTotals shards = totals.getOrDefault(table.number(), ShardTotals.NONE);
      if (plan.goesLive()) {
        tables.add(
            new Progress(
                plan.name(),
                table.stage().word(),
                shards.rows(),
                expectedRows(plan, table, shards)));
      }
    }
    return tables;
  }

  private static @Nullable Long expectedRows(
      TablePlan plan, TableStatus table, ShardTotals shards) {
    if (table.sourceRows() != null) {
      return table.sourceRows();
    }
    // An export's shards appear one by one, so only a table of files knows its total size.
    if (plan.export() == null && shards.readBytes() > 0) {
      return Math.round((double) shards.rows() * shards.bytes() / shards.readBytes());
    }
    return table.previousRows();
  }

  /** The checks and the publish begin when the last table is verified. */
  private static List<Span> spans(TableStatus table, List<TableStatus> all, Instant end) {
    List<@Nullable Instant> starts = new ArrayList<>();
    EnumSet.range(TableState.EXPORTING, TableState.VERIFIED)
        .forEach(stage -> starts.add(table.starts().get(stage)));
    List<Instant> verified =
        all.stream()
            .map(each -> each.starts().get(TableState.VERIFIED))
            .filter(Objects::nonNull)
            .toList();
    starts.add(verified.size() == all.size() ? Collections.max(verified) : null);
    return Span.between(
        List.of("exporting", "loading", "indexing", "waiting", "publishing"), starts, end);
  }

  static RunResult.State stateAfterSwap(Run run) {
    return RunResult.State.afterPublish(run.plan().isRollback());
  }

  /**
   * Turns the failure into PARTLY_PUBLISHED if the changes in place had committed before the swap
   * failed.
   */
  private static @Nullable Failure partly(
      List<RunResult.Table> tables, RunStatus status, @Nullable Failure failure) {
    String changed =
        tables.stream()
            .filter(table -> table.changes() != null)
            .map(RunResult.Table::name)
            .collect(joining(", "));
    if (failure == null || changed.isEmpty() || status.state() == RunState.PUBLISHED) {
      return failure;
    }
    return ErrorCode.PARTLY_PUBLISHED.failure(
        "The changes to %s are live, and the other tables are not swapped. %s",
        changed, failure.message());
  }
}
