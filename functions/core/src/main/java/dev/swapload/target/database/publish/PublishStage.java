package dev.swapload.target.database.publish;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.PublishPolicy;
import dev.swapload.report.Event;
import dev.swapload.report.RowChanges;
import dev.swapload.run.RunState;
import dev.swapload.target.database.context.Ownership;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.planner.Downstream;
import dev.swapload.target.database.planner.TableVersions;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Swaps all of a run's tables at once. The caller holds the control lock. */
public final class PublishStage {
  private static final Duration SNAPSHOT_POLL = Duration.ofMillis(200);

  private final RunContext context;
  private final Run run;
  private final PublishPolicy policy;
  private final PublishScope scope;

  public PublishStage(RunContext context) {
    this.context = context;
    run = context.run();
    policy = run.plan().publish();
    scope = PublishScope.of(run.plan().tables(), policy);
  }

  /**
   * Brings the ledger up to date with a swap whose process died before recording it. Call it before
   * changing the state of a run that is publishing.
   */
  public void recoverSwap() {
    if (context.state() == RunState.PUBLISHING && context.publisher().hasUnrecordedSwap(run.id())) {
      // The tables may have been migrated since, so they get no versions and are loaded again.
      new PublishRecord(context).write(Map.of());
    }
  }

  public void publish() {
    TableVersions.requireStillUnchanged(context);
    Map<Integer, String> versions = TableVersions.ofImportTables(context);
    if (scope.swapped().isEmpty()) {
      changeInPlace(
          () -> {
            new InPlacePublish(context).apply(versions);
            context.publisher().refreshViews(PublishScope.of(changedTables(), policy));
            new PublishRecord(context).write(Map.of());
          });
      return;
    }
    try {
      swap(versions);
    } catch (SwaploadException e) {
      // After an outage the publish is repeated and replaces its own leftovers, so only other
      // failures clean up.
      if (!e.code().isTransient()) {
        try {
          context.publisher().unwatch(run.id(), scope);
        } catch (SwaploadException alsoFailed) {
          e.addSuppressed(alsoFailed);
        }
      }
      throw e;
    }
  }

  /** Returns the tables in which the publish has changed a row. */
  private List<TablePlan> changedTables() {
    return context.tables().all().stream()
        .filter(table -> table.changes() != null && hasAny(table.changes()))
        .map(table -> run.table(table.number()))
        .toList();
  }

  private static boolean hasAny(RowChanges changes) {
    return changes.inserted() + changes.updated() + changes.deleted() > 0;
  }

  private void changeInPlace(Runnable transaction) {
    List<String> tables = run.plan().changedInPlace().stream().map(TablePlan::name).toList();
    repeat(
        "the change in place",
        Deadline.after(policy.timeout()),
        () -> context.inPlaceWriter().attempt(tables, transaction));
  }

  private void swap(Map<Integer, String> versions) {
    List<TableDefinition> tables = run.plan().definitions();
    requireSame(context.catalog().changedSince(tables));
    // A publication or a replica's filter may have come up during the load.
    Downstream.require(context.services(), context.session(), run.plan());
    repeat(
        "the swap",
        Deadline.after(policy.timeout()),
        () -> context.publisher().prepare(run.id(), scope));
    Deadline deadline = Deadline.after(policy.timeout());
    if (policy.waitForSnapshots()) {
      try (OldSnapshots snapshots = new OldSnapshots(context)) {
        waitOut(snapshots, deadline);
      }
    }
    // The vacuum may read whole tables, which must not use up the time for the swap's attempts.
    Duration left = deadline.remaining();
    vacuum(tables);
    Deadline lastAttempt = Deadline.after(left);
    InPlacePublish inPlace = new InPlacePublish(context);
    // The in-place changes commit as late as possible, so that little is left which could stop the
    // swap.
    if (!context.publisher().swapsInTransaction()
        && !run.plan().changedInPlace().isEmpty()
        && !inPlace.isDone()) {
      changeInPlace(() -> inPlace.apply(versions));
    }
    repeat("the swap", lastAttempt, () -> trySwap(tables, versions));
  }

  /**
   * Vacuums once more, since a page cannot become all-visible while an older transaction is open.
   * The run's own transactions and the old snapshots have ended by now. Pages that are all-visible
   * already are not read again.
   */
  private void vacuum(List<TableDefinition> tables) {
    if (run.plan().isRollback()) {
      return;
    }
    List<String> left =
        context.importer().vacuumRest(tables.stream().map(TableDefinition::name).toList());
    if (!left.isEmpty()) {
      context.report(
          Event.Level.WARNING,
          "an older transaction or a lock kept the vacuum from marking the pages of %s all-visible. Index-only scans will be slower until you run VACUUM, after that transaction or lock has ended"
              .formatted(String.join(", ", left)));
    }
  }

  private Optional<SwapOutcome.Blocked> trySwap(
      List<TableDefinition> tables, Map<Integer, String> versions) {
    Ownership.requireOldNames(context.session(), context.schemas(), tables);
    SwapOutcome outcome =
        context
            .publisher()
            .swap(
                run.id(),
                scope,
                () -> new InPlacePublish(context).apply(versions),
                () -> new PublishRecord(context).write(versions));
    if (outcome instanceof SwapOutcome.DefinitionChanged changed) {
      requireSame(changed.tables());
    }
    return outcome instanceof SwapOutcome.Blocked blocked ? Optional.of(blocked) : Optional.empty();
  }

  private void repeat(
      String step, Deadline deadline, Supplier<Optional<SwapOutcome.Blocked>> attempt) {
    Optional<String> cause = new LockAttempts(context, deadline).repeat(step, attempt);
    if (cause.isPresent()) {
      throw blocked(cause.get());
    }
  }

  private static void requireSame(List<String> changedTables) {
    if (!changedTables.isEmpty()) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "The definition, grants or dependents of %s changed during the run, and publishing would"
              + " undo that. Start a new run.",
          String.join(", ", changedTables));
    }
  }

  private void waitOut(OldSnapshots snapshots, Deadline deadline) {
    for (int polls = 0; ; polls++) {
      List<String> open = snapshots.open();
      if (open.isEmpty()) {
        return;
      }
      if (deadline.hasPassed()) {
        throw blocked(
            "a snapshot from before the load would see the new tables empty, and the swap is still"
                + " waiting for "
                + String.join(", ", open));
      }
      // The warning comes after one second, and then every 30 seconds.
      if (polls % 150 == 5) {
        context.report(
            Event.Level.WARNING,
            "waiting for older transactions to end: " + String.join(", ", open));
        context.runRow().noteProgress();
      }
      Deadline.sleep(SNAPSHOT_POLL);
    }
  }

  private SwaploadException blocked(String cause) {
    return ErrorCode.PUBLISH_BLOCKED.exception(
        "Cannot publish: %s.%s",
        cause,
        context
            .run()
            .ifResumable(
                " The loaded rows are kept. End that transaction or raise publish.timeout, then"
                    + " resume."));
  }
}
