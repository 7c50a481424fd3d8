package dev.swapload.run;

import dev.swapload.error.Failure;
import dev.swapload.ledger.Generation;
import dev.swapload.ledger.Generations;
import dev.swapload.ledger.Run;
import dev.swapload.ledger.RunState;
import dev.swapload.ledger.RunStatus;
import dev.swapload.ledger.Stage;
import dev.swapload.ledger.TableStatus;
import dev.swapload.plan.Plan;

/** Ends runs, and removes what they staged. */
final class TidyStage {
  private final RunContext context;
  private final Run run;
  private final boolean reachesExports;

  TidyStage(RunContext context) {
    this(context, true);
  }

  /** A job that has no source of its own never calls one, even to clean up after another job. */
  TidyStage(RunContext context, boolean reachesExports) {
    this.context = context;
    this.reachesExports = reachesExports;
    run = context.run();
  }

  /** Stops the run for good, whoever drives it. One that has published stays published. */
  void end(RunState ending) {
    String control = RunLocks.control(run);
    context.locks().seize(control);
    new PublishStage(context).settle();
    RunState state = context.state();
    // A builder can fail the run at any moment, without the control lock.
    while (!state.isFinal()) {
      context.ledger().runs().move(run, state, ending);
      state = context.state();
    }
    tidy();
    context.locks().unlock(control);
  }

  /** For a run in a final state. The caller holds the control lock. */
  void tidy() {
    RunStatus status = context.ledger().runs().status(run);
    if (status.closed()) {
      return;
    }
    if (status.state() != RunState.PUBLISHED) {
      Slots.clear(context);
      dropImportTables();
    }
    Plan.Staged staged = run.plan().staged();
    if (staged != null && !reachesExports) {
      context.ledger().runs().warn(run, "The run's exports are left in " + staged.folder() + ".");
    } else if (staged != null) {
      orWarn("cancel its exports", this::cancelExports);
      orWarn(
          "delete " + staged.folder(),
          () -> context.services().store().deleteFolder(staged.folder()));
    }
    // The bucket's lifecycle removes stray shards, but a stray table is left for the next run.
    if (orWarn("drop the tables that it set aside", () -> context.publisher().cleanUp(run.id()))) {
      context.ledger().runs().close(run);
    }
  }

  private void dropImportTables() {
    Generations generations = context.ledger().generations();
    String schema = context.schemas().importing();
    for (String table : run.plan().tableNames()) {
      boolean ours =
          generations
              .find(schema, table)
              .filter(
                  found -> found.kind() == Generation.Kind.IMPORT && found.run().equals(run.id()))
              .isPresent();
      if (ours) {
        context.importer().drop(table);
        generations.forget(schema, table);
      }
    }
  }

  private void cancelExports() {
    for (TableStatus table : context.ledger().tables().all(run)) {
      if (table.stage() == Stage.EXPORTING) {
        context.services().source().cancel(ShardLocation.export(run, table));
      }
    }
  }

  private boolean orWarn(String purpose, Runnable step) {
    try {
      step.run();
      return true;
    } catch (RuntimeException e) {
      context
          .ledger()
          .runs()
          .warn(run, "The run could not %s: %s".formatted(purpose, Failure.of(e).message()));
      return false;
    }
  }
}
