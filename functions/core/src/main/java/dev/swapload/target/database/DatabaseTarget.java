package dev.swapload.target.database;

import static java.util.Objects.requireNonNullElseGet;

import dev.swapload.error.SwaploadException;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.job.TableSpec;
import dev.swapload.report.DatabaseStatus;
import dev.swapload.report.JobStatus;
import dev.swapload.report.Preview;
import dev.swapload.report.PruneResult;
import dev.swapload.report.Rejects;
import dev.swapload.report.RunResult;
import dev.swapload.run.Findings;
import dev.swapload.run.RunIds;
import dev.swapload.run.RunRecord;
import dev.swapload.run.RunRequest;
import dev.swapload.run.RunState;
import dev.swapload.run.Runner;
import dev.swapload.run.Target;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunOwner;
import dev.swapload.target.database.ledger.Runs;
import dev.swapload.target.database.load.RowCheck;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.planner.Planner;
import dev.swapload.target.database.planner.RollbackPlanner;
import dev.swapload.target.database.publish.TidyStage;
import dev.swapload.util.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A PostgreSQL or MySQL database as the target. It keeps its runs in a ledger beside the tables.
 */
public final class DatabaseTarget implements Target {
  private final Services services;
  private final Job job;
  private final Caller caller;

  /** Says who owns the runs that this process begins or resumes, and how long it works on them. */
  record Caller(RunOwner owner, Supplier<String> runIds, Supplier<TimeLimits> timeLimits) {
    static final Caller CLI = new Caller(RunOwner.CLI, RunIds::next, () -> TimeLimits.WHOLE_RUN);
  }

  private DatabaseTarget(Services services, Job job, Caller caller) {
    this.services = services;
    this.job = job;
    this.caller = caller;
  }

  /** Returns a runner that takes each run to its end in this process. */
  public static Runner runner(Services services, Job job) {
    return runner(services, job, Caller.CLI);
  }

  static Runner runner(Services services, Job job, Caller caller) {
    return new Runner(
        job,
        new DatabaseTarget(services, job, caller),
        services.store(),
        services.source(),
        services.reporter());
  }

  /** Returns the status of every job in the database, which needs no job file. */
  public static DatabaseStatus statusOfAll(Services services, DatabaseSpec database) {
    try (Session session = services.database().connect()) {
      return new StatusReader(services, session).readAll(database);
    }
  }

  /** Returns the bad rows of one of a job's runs, which needs no job file. */
  public static Rejects rejects(
      Services services, String job, String liveSchema, Rejects.Query query) {
    try (Session session = services.database().connect()) {
      return new RejectsReader(session.ledger(), job, liveSchema).read(query);
    }
  }

  @Override
  public Optional<RunRecord> latest() {
    try (Session session = services.database().connect()) {
      if (!session.ledger().schema().exists()) {
        return Optional.empty();
      }
      Runs runs = session.ledger().runs();
      return new ConflictingRuns(services, session)
          .currentRunOf(job)
          .or(
              () ->
                  runs.recent(job.name(), job.database().schemas().live(), 1).stream().findFirst())
          .map(run -> Results.record(run, session.ledger().runRow(run).status()));
    }
  }

  @Override
  public RunResult begin(RunRequest request) {
    String runId = requireNonNullElseGet(request.runId(), caller.runIds());
    // The lease and the first worker log in while the run is planned.
    try (SessionPool pool = new SessionPool(services.database(), isCli() ? 2 : 0)) {
      return own(
          pool,
          runId,
          new BeginStage(services.withDatabase(pool), request).plan(runId, caller.owner()));
    }
  }

  @Override
  public RunResult resume(RunRecord stopped, boolean hold, boolean force) {
    try (Session session = services.database().connect();
        SessionPool pool = new SessionPool(services.database(), 0)) {
      RunContext context = lockAndFind(session, stopped);
      new ConflictingRuns(services, session).requireNoneWorking(job, context.plan().tableNames());
      return own(
          pool,
          stopped.id(),
          () -> {
            try (session) {
              return ResumeStage.run(context, job, caller.owner(), hold, force);
            }
          });
    }
  }

  @Override
  public RunResult rollback(boolean force) {
    String runId = caller.runIds().get();
    try (SessionPool pool = new SessionPool(services.database(), 0)) {
      return own(
          pool, runId, () -> pool.withSession(session -> beginRollback(session, runId, force)));
    }
  }

  @Override
  public PruneResult prune() {
    try (Session session = services.database().connect()) {
      return new Pruner(services, session, withPublishedTables(session)).prune();
    }
  }

  @Override
  public RunResult abort(RunRecord run) {
    try (Session session = services.database().connect()) {
      RunContext context = lockAndFind(session, run);
      new TidyStage(context).end(RunState.ABORTED);
      AfterPublishStage.stop(context, "was aborted.");
      return Results.of(context);
    }
  }

  @Override
  public Preview check(RunRequest request, Findings findings) {
    Preview preview = new Preflight(services, request, findings).run();
    if (!findings.coversRows()) {
      return preview;
    }
    if (preview.error() != null) {
      findings.warn("No row is read until these problems are solved.");
    } else if (request.tables().stream().anyMatch(request::awaitsTask)) {
      findings.warn(
          "No row is read, since only a run starts an export task. Use `swapload run"
              + " --no-publish`.");
    } else {
      findings.check(() -> checkRows(request, findings));
    }
    return findings.preview(job.name(), preview.server(), preview.tables());
  }

  /** Plans again under an id of its own, so that two checks never share an export. */
  private void checkRows(RunRequest request, Findings findings) {
    String id = RunIds.next();
    Plan plan =
        new Planner(services, request, id, new Findings(/* continuesAfterOutage= */ false)).plan();
    new RowCheck(services, new Run(id, job.name(), request.digest(), plan), findings).check();
  }

  @Override
  public JobStatus status(int runs) {
    try (Session session = services.database().connect()) {
      return new StatusReader(services, session).read(withPublishedTables(session), runs);
    }
  }

  private Run beginRollback(Session session, String runId, boolean force) {
    Job published = withPublishedTables(session);
    Admission admission = new Admission(services, session, published);
    if (session.ledger().schema().openForWriting(session.locks())) {
      admission.supersedeDead(published.tables().stream().map(TableSpec::name).toList());
    }
    List<String> warnings = new ArrayList<>();
    Plan plan = new RollbackPlanner(session, published).plan(warnings);
    return admission.admit(
        new Run(runId, job.name(), Digest.hex("rollback"), plan),
        caller.owner(),
        RunOptions.forcing(force),
        warnings);
  }

  /**
   * Starts a run and works on it. The CLI holds a lease meanwhile, which shows other processes that
   * it is alive.
   */
  private RunResult own(SessionPool pool, String runId, Supplier<Run> start) {
    if (!isCli()) {
      return advance(pool, start.get());
    }
    try (Lease unused = new Lease(pool::connectUnused, runId)) {
      Run run = start.get();
      try {
        return advance(pool, run);
      } catch (SwaploadException e) {
        // The workflow would call again, but the CLI has to report the outage.
        return RunResult.failure(
            runId, job.name(), services.reporter().trace(job.name(), runId, e));
      }
    }
  }

  private boolean isCli() {
    return caller.owner().execution() == null;
  }

  private RunResult advance(SessionPool pool, Run run) {
    return Coordinator.advance(services.withDatabase(pool), run, caller.timeLimits().get());
  }

  /** Takes the admission lock, so that no other run begins while this one is resumed or ended. */
  private RunContext lockAndFind(Session session, RunRecord run) {
    session.locks().lock(RunLocks.ADMISSION);
    return new RunContext(services, session, session.ledger().runs().find(run.id()).orElseThrow());
  }

  /**
   * Expands {@code "*"} to the tables that the job has published, so that status and rollback need
   * no source.
   */
  private Job withPublishedTables(Session session) {
    return job.wildcard() == null || !session.ledger().schema().exists()
        ? job
        : job.withTables(
            session.ledger().generations().liveOfJob(job.name(), job.database().schemas().live()));
  }
}
