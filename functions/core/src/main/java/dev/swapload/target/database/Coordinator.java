package dev.swapload.target.database;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Event;
import dev.swapload.report.RunResult;
import dev.swapload.run.Limits;
import dev.swapload.run.RunState;
import dev.swapload.source.Exports;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.ServerStarts;
import dev.swapload.target.database.load.ComparisonStage;
import dev.swapload.target.database.load.TableProgress;
import dev.swapload.target.database.publish.BaselineDoubt;
import dev.swapload.target.database.publish.CheckStage;
import dev.swapload.target.database.publish.PublishStage;
import dev.swapload.target.database.publish.TidyStage;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run through its stages, from wherever the ledger says that it is. The CLI calls it once,
 * and the finalizer function calls it again and again.
 */
final class Coordinator implements AutoCloseable, AfterPublishStage.LedgerConnection {
  private final Services services;
  private final Run run;
  private final TimeLimits timeLimits;
  private final CallTimeout timeout;
  private final WorkerPool workers;
  private final Dispatcher dispatcher;
  private final Exports exports;
  private final TableProgress tables;
  private final AfterPublishStage afterPublish;
  private final RetryPolicy<Object> duringOutage;
  private @Nullable Session session;

  /** This is the result to fall back on if the database is lost after a swap may have been sent. */
  private @Nullable RunResult beforeSwap;

  private boolean knownPublished;

  /**
   * A restart of the server ends the connection, so one check for a restart per connection is
   * enough.
   */
  private boolean hasLookedForRestart;

  private Coordinator(Services services, Run run, TimeLimits timeLimits) {
    this.services = services;
    this.run = run;
    this.timeLimits = timeLimits;
    exports = services.source().open(run.plan().exports());
    tables = new TableProgress(exports);
    timeout = new CallTimeout(services, run, timeLimits.timeout());
    afterPublish = new AfterPublishStage(run, timeLimits);
    workers = new WorkerPool(services, run);
    dispatcher = new Dispatcher(workers, timeLimits);
    duringOutage =
        RetryPolicy.builder()
            .handleIf(thrown -> Failure.of(thrown).code().isTransient())
            .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(10))
            .withMaxRetries(-1)
            .withMaxDuration(services.limits().outage())
            .onRetry(
                retry -> report(Failure.of(retry.getLastException()).message() + " Trying again."))
            .build();
  }

  /**
   * Works on the run until it ends or the time is up. Throws only if the ledger cannot be reached
   * and no swap has been sent.
   */
  static RunResult advance(Services services, Run run, TimeLimits timeLimits) {
    try (Coordinator coordinator = new Coordinator(services, run, timeLimits)) {
      return coordinator.advance();
    }
  }

  private RunResult advance() {

    try {
      while (pollOrFail().isActive() && !(timeLimits.end().hasPassed() && workers.isIdle())) {
        workers.awaitWorkerExit(timeLimits.poll());
      }
      timeout.close();
      workers.dismiss();
      exports.close();
      RunResult result = retryingOutages(this::conclude);
      return result.state().hasPublished() && hasStatements() ? afterPublish.run(this) : result;
    } catch (RuntimeException thrown) {
      SwaploadException e = SwaploadException.of(thrown);
      if (beforeSwap == null) {
        throw e;
      }
      if (knownPublished && hasStatements()) {
        return beforeSwap.withState(
            Results.stateAfterSwap(run),
            ErrorCode.AFTER_PUBLISH_FAILED.failure(
                "The tables are live, but after_publish could not go on: " + e.getMessage()));
      }
      if (knownPublished) {
        return beforeSwap
            .withState(Results.stateAfterSwap(run), null)
            .withWarning("The tables are live, but the run could not clean up: " + e.getMessage());
      }
      String message =
          "The database could not be asked whether the swap happened; `swapload status` will tell. "
              + e.getMessage();
      return beforeSwap.withState(
          RunResult.State.UNKNOWN, ErrorCode.OUTCOME_UNKNOWN.failure(message));
    }
  }

  @Override
  public void close() {
    timeout.close();
    exports.close();
    disconnect();
  }

  @Override
  public <T> T call(Function<RunContext, T> work) {
    return retryingOutages(work);
  }

  @Override
  public void disconnect() {
    if (session != null) {
      session.close();
      session = null;
      hasLookedForRestart = false;
    }
  }

  private boolean hasStatements() {
    return !run.plan().publish().afterPublish().isEmpty();
  }

  private RunState pollOrFail() {
    try {
      return pollOrCompareInFull();
    } catch (RuntimeException thrown) {
      Failure failure = services.reporter().trace(run.job(), run.id(), thrown);
      // If the database is down, the outage has been waited out once already.
      return failure.code() == ErrorCode.DATABASE_UNAVAILABLE
          ? once(context -> fail(context, failure))
          : retryingOutages(context -> fail(context, failure));
    }
  }

  private RunState pollOrCompareInFull() {
    try {
      return retryingOutages(this::poll);
    } catch (BaselineDoubt doubt) {
      return retryingOutages(
          context -> {
            String control = RunLocks.control(run);
            context.locks().lock(control);
            new ComparisonStage(context).compareInFull(doubt.reasons());
            context.locks().unlock(control);
            return noteState(context);
          });
    }
  }

  private RunState poll(RunContext context) {
    timeout.check(context);
    String control = RunLocks.control(run);
    if (context.locks().tryLock(control)) {
      step(context);
      context.locks().unlock(control);
    }
    services.reporter().offer(() -> Results.progress(context));
    return noteState(context);
  }

  private void step(RunContext context) {
    if (context.state() == RunState.RUNNING) {
      workers.abortDisconnected(context.locks());
      if (hasLookedForRestart) {
        context.ledger().serverStarts(run).requireWritable();
      } else {
        context.inTransaction(() -> forgiveRestart(context));
        hasLookedForRestart = true;
      }
      boolean verified = tables.advance(context, () -> dispatcher.dispatch(context));
      if (!needsSource()) {
        exports.close();
      }
      if (!verified) {
        dispatcher.dispatch(context);
        return;
      }
      if (timeLimits.lastStart().hasPassed()) {
        return;
      }
      // The publish and after_publish open connections of their own, in place of the workers'.
      services.database().closeIdle();
      new CheckStage(context, exports).run();
      exports.close();
      boolean hold = context.runRow().status().noPublish();
      context.runRow().move(RunState.RUNNING, hold ? RunState.HELD : RunState.PUBLISHING);
    }
    if (context.state() == RunState.PUBLISHING && !timeLimits.lastStart().hasPassed()) {
      beforeSwap = Results.of(context);
      PublishStage publish = new PublishStage(context);
      publish.recoverSwap();
      if (context.state() == RunState.PUBLISHING) {
        services.reporter().offer(() -> Results.progress(context));
        context.report(Event.Level.INFO, "publishing");
        publish.publish();
      }
      knownPublished = true;
    }
  }

  /**
   * Returns whether the exports must stay open. They close early, since an open snapshot holds up
   * the source's vacuum or purge.
   */
  private boolean needsSource() {
    return tables.lastSeen().stream()
        .anyMatch(
            table ->
                run.table(table.number()).export() != null
                    && (table.sourceRows() == null
                        || run.table(table.number()).checks().content()));
  }

  /**
   * Resets the attempt counts after a restart of the server, which is no fault of the shards or
   * builds.
   */
  private void forgiveRestart(RunContext context) {
    ServerStarts starts = context.ledger().serverStarts(run);
    if (starts.noteNew() && starts.restarts() <= Limits.RESTARTS) {
      starts.forgiveShardAttempts();
      context.builds().forgiveAttempts();
    }
  }

  private RunState fail(RunContext context, Failure failure) {
    String control = RunLocks.control(run);
    context.locks().lock(control);
    new PublishStage(context).recoverSwap();
    RunState state = context.state();
    if (state.isActive()) {
      context.runRow().fail(state, failure);
    }
    context.locks().unlock(control);
    return noteState(context);
  }

  private RunState noteState(RunContext context) {
    RunState state = context.state();
    if (state == RunState.PUBLISHED) {
      knownPublished = true;
    } else if (state != RunState.PUBLISHING) {
      beforeSwap = null;
    }
    return state;
  }

  private RunResult conclude(RunContext context) {
    RunState state = context.state();
    String control = RunLocks.control(run);
    if (state == RunState.PUBLISHED && context.locks().tryLock(control)) {
      new TidyStage(context).tidy();
      context.locks().unlock(control);
    } else if (state == RunState.FAILED) {
      // The server would otherwise finish an index build that nobody needs.
      RunLocks.slots(run).forEach(context.locks()::endHolder);
    }
    return Results.of(context);
  }

  private <T> T retryingOutages(Function<RunContext, T> work) {
    try {
      return once(work);
    } catch (SwaploadException e) {
      if (!e.code().isTransient()) {
        throw e;
      }
      // The outage is timed from here, since the work may have gone well for minutes.
      report(e.getMessage() + " Trying again.");
      return Failsafe.with(duringOutage).get(() -> once(work));
    }
  }

  private <T> T once(Function<RunContext, T> work) {
    try {
      if (session == null) {
        session = services.database().connect();
      }
      return work.apply(new RunContext(services, session, run));
    } catch (RuntimeException e) {
      // Closing the connection frees the locks that the work held, and drops its session settings.
      disconnect();
      throw e;
    }
  }

  private void report(String warning) {
    services.reporter().report(Event.Level.WARNING, run.job(), run.id(), warning);
  }
}
