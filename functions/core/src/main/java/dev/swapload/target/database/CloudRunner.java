package dev.swapload.target.database;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.report.RunResult;
import dev.swapload.run.RunRecord;
import dev.swapload.run.RunRequest;
import dev.swapload.run.RunState;
import dev.swapload.run.Runner;
import dev.swapload.store.StoredObject;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunOwner;
import dev.swapload.target.database.ledger.RunStatus;
import dev.swapload.target.database.ledger.Runs;
import dev.swapload.target.database.load.ExportStage;
import dev.swapload.target.database.load.LoadStage;
import dev.swapload.util.Deadline;
import dev.swapload.util.Digest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a job's stages as short calls in many processes, which share nothing but the ledger. */
public record CloudRunner(Services services, Job job, WakeUps wakeUps) {

  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration FINALIZER_WAIT = Duration.ofSeconds(20);

  /**
   * A finalizer starts no build after this, which leaves most of the function's hour to finish one.
   */
  private static final Duration LAST_START = Duration.ofMinutes(10);

  /** This leaves a finalizer two minutes of its hour to record that a step takes too long. */
  private static final Duration FINALIZER_TIMEOUT = Duration.ofMinutes(58);

  /** A loader starts no chunk after this, so it ends well inside Pub/Sub's deadline of 600 s. */
  private static final Duration LOADER_TIME = Duration.ofMinutes(7);

  private static final int SLICE_ID_DIGITS = 32;

  /**
   * A loader is called for each shard, so it keeps the plan of all tables that it last read, with
   * its version.
   */
  private static final AtomicReference<Map.@Nullable Entry<String, Run>> LAST_RUN =
      new AtomicReference<>();

  /** Says when a workflow execution started, and how long it has slept since. */
  public record Waiting(Instant since, Duration slept) {}

  /**
   * Begins the execution's run once the job's marker files are there, or finds it, and starts its
   * exports. It never publishes, so a call that got no answer has left the live tables alone.
   */
  public RunResult begin(String execution, RunOptions options, Waiting waiting) {
    Function<Runner, RunResult> begin = runner -> begin(runner, options, waiting);
    return options.resume()
        ? once(execution, begin)
        : begin.apply(runner(new RunOwner(execution), execution));
  }

  /** Hands the job's unfinished run to the execution, or begins the rest of a backfill. */
  public RunResult resume(String execution, boolean force, Waiting waiting) {
    return once(
        execution,
        runner -> {
          RunRecord run = runner.latestToResume();
          return run.isResumable()
              ? leaveToFinalizer(runner.reopen(run, RunOptions.forcing(force)))
              : beginWhenReady(runner, runner.slicesAfter(run), waiting);
        });
  }

  /** Begins the execution's rollback, which the finalizer then publishes. */
  public RunResult rollback(String execution, boolean force) {
    return once(execution, runner -> runner.rollback(force));
  }

  /**
   * The workflow repeats a call whose reply was lost, and that call must find the first one's run.
   */
  private RunResult once(String execution, Function<Runner, RunResult> start) {
    return findOwnedBy(execution)
        .map(run -> Coordinator.advance(services, run, briefly()))
        .orElseGet(() -> start.apply(runner(new RunOwner(execution), execution)));
  }

  private RunResult begin(Runner runner, RunOptions options, Waiting waiting) {
    RunRequest request = runner.request(options, Instant.now());
    if (request.tables().stream().anyMatch(table -> table.readiness().marker() != null)) {
      // A marker's name may hold the date, which must not move on while the execution waits for it.
      request =
          new RunRequest(job, request.tables(), options.parameters(job, waiting.since()), options);
    }
    Optional<RunRecord> earlier = runner.findSameRequest(request);
    if (earlier.isPresent() && Runner.canFinish(earlier.get(), options)) {
      return leaveToFinalizer(runner.reopen(earlier.get(), options));
    }
    return beginWhenReady(runner, runner.remainder(request, earlier), waiting);
  }

  private RunResult beginWhenReady(Runner runner, RunRequest request, Waiting waiting) {
    return runner.awaitMarkers(request, waiting.slept(), Deadline.after(Duration.ZERO))
        ? runner.target().begin(request)
        : RunResult.noRun(job.name(), RunResult.State.WAITING);
  }

  /**
   * Begins the run of an execution that events started, once they are due and the tables are free.
   */
  public RunResult beginWhenDue(String execution, Waiting waiting) {
    try {
      return switch (new EventQueue(services, job).turnOf(execution)) {
        case WAIT -> RunResult.noRun(job.name(), RunResult.State.WAITING);
        case SKIP -> RunResult.noRun(job.name(), RunResult.State.SKIPPED);
        case BEGIN -> begin(execution, RunOptions.DEFAULTS, waiting);
      };
    } catch (SwaploadException e) {
      if (e.code() != ErrorCode.RUN_IN_PROGRESS) {
        throw e;
      }
      return RunResult.noRun(job.name(), RunResult.State.WAITING);
    }
  }

  /** Does whatever the run is ready for, and returns when it ends or has been quiet for a while. */
  public RunResult advance(String runId) {
    Run run;
    RunResult result;
    try (SessionPool pool = new SessionPool(services.database(), 0)) {
      run =
          pool.withSession(session -> find(session, runId))
              .orElseThrow(
                  () -> ErrorCode.NO_RUN.exception("Job %s has no run %s.", job.name(), runId));
      result =
          Coordinator.advance(
              services.withDatabase(pool), run, timeLimits(FINALIZER_WAIT, LAST_START));
    }
    return result.state() == RunResult.State.PUBLISHED
            && result.error() == null
            && run.plan().parameters().backfill() != null
        ? beginNextSlice(run, result)
        : result;
  }

  /**
   * Begins the backfill's next slice. The workflow polls whichever run a result names. The slice's
   * id is derived from the last one's, so a repeated call finds the same run.
   */
  private RunResult beginNextSlice(Run last, RunResult published) {
    RunStatus status;
    try (Session session = services.database().connect()) {
      status = session.ledger().runRow(last).status();
    }
    Optional<RunOptions> rest = Results.record(last, status).laterSlices();
    if (rest.isEmpty()) {
      return published;
    }
    Runner runner = runner(status.owner(), Digest.hex(last.id()).substring(0, SLICE_ID_DIGITS));
    try {
      RunRequest slice = runner.request(rest.get(), Instant.now());
      Duration waited = Duration.between(requireNonNull(status.endedAt()), Instant.now());
      RunResult result =
          runner.awaitMarkers(slice, waited, Deadline.after(FINALIZER_WAIT))
              ? runner.target().begin(slice)
              : published;
      return leaveToFinalizer(result);
    } catch (SwaploadException e) {
      return runner.refused(rest.get(), e);
    }
  }

  /** Records a shard that an export has written, and then loads as {@link #load} does. */
  public void loadNew(ShardLocation location, StoredObject shard) {
    inRunningRun(
        location.run(),
        context -> {
          if (location.table() < context.plan().tables().size()) {
            ExportStage.record(context, location.table(), List.of(shard));
          }
          drain(context);
        });
  }

  /** Loads the run's pending shards if a slot is free, and otherwise does nothing. */
  public void load(String runId) {
    inRunningRun(runId, CloudRunner::drain);
  }

  /**
   * Reports a published run as running. The workflow stops at "published", so only {@link #advance}
   * may report that, once a backfill has no further slice.
   */
  private static RunResult leaveToFinalizer(RunResult result) {
    return result.state() == RunResult.State.PUBLISHED
        ? result.withState(RunResult.State.RUNNING, null)
        : result;
  }

  private Optional<Run> findOwnedBy(String execution) {
    try (Session session = services.database().connect()) {
      return session.ledger().schema().openForWriting(session.locks())
          ? session.ledger().runs().findOwnedBy(execution)
          : Optional.empty();
    }
  }

  private static void drain(RunContext context) {
    new LoadStage(context).drainFor(LOADER_TIME);
  }

  private void inRunningRun(String runId, Consumer<RunContext> work) {
    try (Session session = services.database().connect()) {
      find(session, runId)
          .map(run -> new RunContext(services, session, run))
          .filter(context -> context.state() == RunState.RUNNING)
          .ifPresent(work);
    }
  }

  private Optional<Run> find(Session session, String runId) {
    if (!session.ledger().schema().openForWriting(session.locks())) {
      return Optional.empty();
    }
    Runs runs = session.ledger().runs();
    return runs.planVersion(runId)
        .map(
            version ->
                LAST_RUN.updateAndGet(
                    last ->
                        last != null && last.getKey().equals(version)
                            ? last
                            : Map.entry(version, runs.find(runId).orElseThrow())))
        .map(Map.Entry::getValue)
        .or(() -> runs.find(runId))
        .filter(run -> run.job().equals(job.name()));
  }

  private Runner runner(RunOwner owner, String runId) {
    return DatabaseTarget.runner(
        services, job, new DatabaseTarget.Caller(owner, () -> runId, this::briefly));
  }

  /** Leaves time for one poll, which starts the exports, and none for a publish. */
  private TimeLimits briefly() {
    return timeLimits(Duration.ZERO, Duration.ZERO);
  }

  private TimeLimits timeLimits(Duration wait, Duration lastStart) {
    return new TimeLimits(
        Deadline.after(wait), Deadline.after(lastStart), FINALIZER_TIMEOUT, POLL, wakeUps);
  }
}
