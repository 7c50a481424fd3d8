package dev.swapload.run;

import dev.swapload.engine.SwapOutcome;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.PublishPolicy;
import dev.swapload.job.Schemas;
import dev.swapload.ledger.Generation;
import dev.swapload.ledger.Ledger;
import dev.swapload.ledger.Run;
import dev.swapload.ledger.RunState;
import dev.swapload.ledger.ShardTotals;
import dev.swapload.plan.TableDefinition;
import dev.swapload.plan.TablePlan;
import dev.swapload.plan.UnchangedTable;
import dev.swapload.report.Event;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Swaps all of a run's tables at once. The caller holds the control lock. */
final class PublishStage {
  private static final Duration SNAPSHOT_POLL = Duration.ofMillis(200);
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  private final RunContext context;
  private final Run run;
  private final PublishPolicy policy;

  PublishStage(RunContext context) {
    this.context = context;
    run = context.run();
    policy = run.plan().publish();
  }

  /**
   * Brings the ledger up to date with a swap whose process died before recording it. Whoever takes
   * the control lock does this before anything else.
   */
  void settle() {
    if (context.state() == RunState.PUBLISHING && context.publisher().hasUnrecordedSwap(run.id())) {
      // The tables may have been migrated since, so they get no versions and are loaded again.
      record(Map.of());
    }
  }

  void publish() {
    TableVersions.requireStillUnchanged(context);
    if (run.plan().tables().isEmpty()) {
      record(Map.of());
    } else {
      swap(TableVersions.ofImportTables(context));
    }
  }

  private void swap(Map<Integer, String> versions) {
    Deadline deadline = Deadline.after(policy.timeout());
    waitOutOldSnapshots(deadline);
    List<TableDefinition> tables = run.plan().tables().stream().map(TablePlan::definition).toList();
    for (int attempt = 1; ; attempt++) {
      tables.forEach(
          table -> Ownership.requireOldName(context.session(), context.schemas(), table));
      SwapOutcome outcome =
          context.publisher().swap(run.id(), tables, policy.lockBudget(), () -> record(versions));
      if (outcome instanceof SwapOutcome.DefinitionChanged changed) {
        throw new SwaploadException(
            ErrorCode.DEFINITION_CHANGED,
            "The definition, grants or dependents of %s changed during the run, and publishing would undo that. Start a new run."
                .formatted(String.join(", ", changed.tables())));
      }
      if (!(outcome instanceof SwapOutcome.Blocked blocked)) {
        return;
      }
      String holders =
          blocked.blockers().isEmpty()
              ? "another connection"
              : String.join(", ", blocked.blockers());
      if (deadline.hasPassed()) {
        throw blocked("%s kept the tables locked through %d attempts".formatted(holders, attempt));
      }
      context.report(Event.Level.WARNING, "the swap is blocked by " + holders + "; trying again");
      pause(attempt);
    }
  }

  private void waitOutOldSnapshots(Deadline deadline) {
    Supplier<List<String>> oldSnapshots = context.publisher().watchOldSnapshots();
    for (int polls = 0; ; polls++) {
      List<String> open = oldSnapshots.get();
      if (open.isEmpty()) {
        return;
      }
      if (deadline.hasPassed()) {
        throw blocked(
            String.join(", ", open)
                + " holds a snapshot from before the load, and would see the new tables empty");
      }
      if (polls % 150 == 5) {
        context.report(
            Event.Level.WARNING,
            "waiting for older transactions to end: " + String.join(", ", open));
        context.ledger().runs().noteProgress(run);
      }
      Deadline.sleep(SNAPSHOT_POLL);
    }
  }

  /** The application runs freely for longer than it has just waited. */
  private void pause(int attempt) {
    context.ledger().runs().noteProgress(run);
    long millis =
        Math.min(LONGEST_PAUSE_MILLIS, policy.lockBudget().toMillis() << Math.min(attempt, 10));
    Deadline.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1)));
  }

  private static SwaploadException blocked(String cause) {
    return new SwaploadException(
        ErrorCode.PUBLISH_BLOCKED,
        "Cannot publish: %s. The loaded rows are kept. End that transaction or raise publish.timeout, then resume."
            .formatted(cause));
  }

  private void record(Map<Integer, String> versions) {
    Ledger ledger = context.ledger();
    Schemas schemas = context.schemas();
    context
        .session()
        .inTransaction(
            () -> {
              if (!ledger.runs().move(run, RunState.PUBLISHING, RunState.PUBLISHED)) {
                throw new IllegalStateException(
                    "Run " + run.id() + " changed state under the control lock");
              }
              Map<Integer, ShardTotals> totals = ledger.shards().totals(run);
              for (int number = 0; number < run.plan().tables().size(); number++) {
                TableDefinition table = run.table(number).definition();
                long rows = totals.getOrDefault(number, ShardTotals.NONE).rows();
                ledger.generations().forget(schemas.importing(), table.name());
                ledger
                    .generations()
                    .record(schemas.live(), table.name(), Generation.Kind.LIVE, run, rows);
                if (table.exists()) {
                  ledger
                      .generations()
                      .record(schemas.old(), table.name(), Generation.Kind.OLD, run, null);
                }
              }
              versions.forEach(
                  (number, version) ->
                      ledger
                          .generations()
                          .setSourceVersion(schemas.live(), run.table(number).name(), version));
              for (UnchangedTable table : run.plan().unchanged()) {
                ledger.generations().confirm(schemas.live(), table.name(), run);
              }
            });
  }
}
