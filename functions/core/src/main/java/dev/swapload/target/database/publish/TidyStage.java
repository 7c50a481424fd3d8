package dev.swapload.target.database.publish;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.PublishPolicy;
import dev.swapload.job.Schemas;
import dev.swapload.run.RunState;
import dev.swapload.source.ChangeQuery;
import dev.swapload.source.Export;
import dev.swapload.source.Source;
import dev.swapload.target.database.context.Ownership;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.ledger.Generations;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunStatus;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.load.Slots;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Ends runs, and removes what they staged. */
public final class TidyStage {
  /**
   * A clean-up waits this long for locks. It may hold the admission lock meanwhile, so this is
   * shorter than other runs wait for that lock.
   */
  public static final Duration PATIENCE = Duration.ofSeconds(30);

  private final RunContext context;
  private final PublishPolicy policy;
  private final Run run;
  private final boolean reachesExports;

  public TidyStage(RunContext context) {
    this(context, true);
  }

  /**
   * With {@code reachesExports} false it leaves exports alone, since a job with no source must not
   * call a cloud to clean up after another job.
   */
  public TidyStage(RunContext context, boolean reachesExports) {
    this.context = context;
    this.reachesExports = reachesExports;
    run = context.run();
    policy = run.plan().publish();
  }

  /**
   * Stops the run for good, whichever process owns it. A run that has published stays published.
   */
  public void end(RunState ending) {
    String control = RunLocks.control(run);
    context.locks().seize(control);
    new PublishStage(context).recoverSwap();
    RunState state = context.state();
    // A builder can fail the run at any moment, without the control lock.
    while (!state.isFinal()) {
      context.runRow().move(state, ending);
      state = context.state();
    }
    tidy();
    context.locks().unlock(control);
  }

  /**
   * Ends a dead run. Throws if its tables could not be dropped, since the next run needs their
   * names.
   */
  public void supersede() {
    end(RunState.SUPERSEDED);
    RunStatus status = context.runRow().status();
    if (!status.closed()) {
      throw ErrorCode.RUN_IN_PROGRESS.exception(
          "Run %s is not cleaned up yet. %s", run.id(), String.join(" ", status.warnings()));
    }
  }

  /** Tidies a dead run if its swap happened, and otherwise leaves it as it is. */
  public void finishIfSwapped() {
    String control = RunLocks.control(run);
    context.locks().seize(control);
    new PublishStage(context).recoverSwap();
    if (context.state() == RunState.PUBLISHED) {
      tidy();
    }
    context.locks().unlock(control);
  }

  /**
   * Removes what the run staged. The run must have ended, and the caller holds the control lock.
   */
  public void tidy() {
    RunStatus status = context.runRow().status();
    if (status.closed()) {
      return;
    }
    if (status.state() != RunState.PUBLISHED) {
      Slots.clear(context);
    }
    Plan.Staged staged = run.plan().staged();
    if (staged != null && !reachesExports) {
      context.runRow().warn("The run's exports are left in " + staged.folder() + ".");
    } else if (staged != null) {
      orWarn("cancel its exports", this::cancelExports);
      orWarn("delete " + staged.folder(), () -> context.store().deleteFolder(staged.folder()));
    }
    // The bucket's lifecycle removes stray shards, but a stray table is left for the next run.
    if (orWarn("clean up its tables", () -> cleanUpTables(status.state() == RunState.PUBLISHED))) {
      if (reachesExports && (staged != null || run.plan().isRollback())) {
        orWarn("drop its tables in source.work_dataset", this::dropWorkTables);
      }
      context.runRow().close();
      orWarn(
          "prune the ledger",
          () -> context.inTransaction(() -> context.ledger().history().prune(run)));
    }
  }

  private void cleanUpTables(boolean published) {
    repeat(
        () ->
            context
                .publisher()
                .cleanUp(
                    run.id(),
                    run.plan().definitions(),
                    published,
                    policy.lockBudget(),
                    warning -> context.runRow().warn(warning)));
    if (published && run.plan().isRollback() && policy.keepOld()) {
      keepDisplaced(context.schemas().reversed());
    }
    dropOwnTables(context.schemas());
    dropOwnTables(context.schemas().reversed());
  }

  /**
   * A rollback's swap leaves the tables that it displaced in the import schema. They may hold the
   * application's own writes, so they go to the old schema until the next publish.
   */
  private void keepDisplaced(Schemas schemas) {
    Map<String, Generation> displaced = new TreeMap<>();
    for (TableDefinition table : run.plan().definitions()) {
      Ownership.find(context.session(), schemas, schemas.importing(), table.name())
          .ifPresent(
              found -> displaced.put(table.name(), found.passedTo(run, Generation.Kind.OLD)));
    }
    if (!displaced.isEmpty()) {
      // The record comes first, so that a table moved just before a crash is known to be
      // swapload's.
      context.inTransaction(() -> context.generations().record(schemas.old(), displaced));
      repeat(
          () ->
              context
                  .session()
                  .importer(schemas)
                  .moveToOld(List.copyOf(displaced.keySet()), policy.lockBudget()));
    }
  }

  /**
   * Drops the run's tables from the import schema of these schemas. Displaced ones go only under
   * {@code keep_old: false}.
   */
  private void dropOwnTables(Schemas schemas) {
    String schema = schemas.importing();
    Generations generations = context.generations();
    List<String> recorded =
        generations.ofRun(schema, run).entrySet().stream()
            .filter(found -> found.getValue().kind() == Generation.Kind.IMPORT || !policy.keepOld())
            .map(Map.Entry::getKey)
            .toList();
    // An earlier attempt may have dropped some tables, and died before it deleted their records.
    List<String> present =
        recorded.stream()
            .filter(table -> Ownership.find(context.session(), schemas, schema, table).isPresent())
            .toList();
    if (!present.isEmpty()) {
      repeat(() -> context.session().importer(schemas).drop(present, policy.lockBudget()));
    }
    generations.forget(schema, recorded);
  }

  private void repeat(Supplier<Optional<SwapOutcome.Blocked>> attempt) {
    Deadline deadline = Deadline.after(Collections.min(List.of(policy.timeout(), PATIENCE)));
    Optional<String> cause = new LockAttempts(context, deadline).repeat("the clean-up", attempt);
    if (cause.isPresent()) {
      throw ErrorCode.PUBLISH_BLOCKED.exception(cause.get() + ".");
    }
  }

  private void cancelExports() {
    for (TableStatus table : context.tables().all()) {
      if (table.stage() == TableState.EXPORTING) {
        Source source = context.services().source();
        Export export = ShardLocation.export(run, table);
        ChangeQuery changes = table.changeQuery(run.plan());
        if (changes != null) {
          source.baselines().orElseThrow().cancel(export, changes);
        }
        source.cancel(export);
      }
    }
  }

  private void dropWorkTables() {
    context
        .ledger()
        .workTables(context.schemas().live())
        .dropUnused(Set.copyOf(run.plan().tableNames()), context.services().source());
  }

  private boolean orWarn(String purpose, Runnable step) {
    try {
      step.run();
      return true;
    } catch (RuntimeException e) {
      context.runRow().warn("The run could not %s: %s".formatted(purpose, Failure.of(e).message()));
      return false;
    }
  }
}
