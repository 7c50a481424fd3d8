package dev.swapload.run;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.job.RunParameters;
import dev.swapload.job.TableSpec;
import dev.swapload.report.JobStatus;
import dev.swapload.report.Preview;
import dev.swapload.report.PruneResult;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.source.Source;
import dev.swapload.store.Store;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The lifecycle of a job's runs, which is the same on every {@link Target}: when a run is resumed,
 * what it waits for, and how a backfill steps. A refusal is thrown; a run that began gives a
 * result.
 */
public record Runner(Job job, Target target, Store store, Source source, Reporter reporter) {
  /**
   * After these failures {@code --resume} starts a new run if the rows came from an export, since
   * the kept export would fail again.
   */
  private static final Set<ErrorCode> BAD_DATA =
      Set.of(
          ErrorCode.SCHEMA_MISMATCH,
          ErrorCode.VALUE_REJECTED,
          ErrorCode.DUPLICATE_KEY,
          ErrorCode.COUNT_MISMATCH,
          ErrorCode.SHARD_CORRUPT,
          ErrorCode.SHARD_CHANGED);

  public RunResult run(RunOptions options) {
    RunRequest request = request(options, Instant.now());
    Optional<RunRecord> earlier = findSameRequest(request);
    return earlier
        .filter(run -> canFinish(run, options))
        .map(run -> runLaterSlices(reopen(run, options), run.request()))
        .orElseGet(() -> beginAndFinish(remainder(request, earlier)));
  }

  /** Continues the unfinished run, or else the backfill that stopped between two slices. */
  public RunResult resume(boolean force) {
    RunRecord run = latestToResume();
    return run.isResumable()
        ? runLaterSlices(reopen(run, RunOptions.forcing(force)), run.request())
        : beginAndFinish(slicesAfter(run));
  }

  public RunResult rollback(boolean force) {
    return target.rollback(force);
  }

  public PruneResult prune() {
    return target.prune();
  }

  public RunResult abort() {
    RunResult result =
        unfinished()
            .map(target::abort)
            .or(target::removeLeftovers)
            .orElseThrow(() -> noRun("abort"));
    if (result.state().hasPublished()) {
      result = result.withWarning("The run had published before it could be aborted.");
    }
    Failure error = result.error();
    return (error != null
                && (error.code() == ErrorCode.PARTLY_PUBLISHED || result.state().hasPublished())
            ? result.withWarning(error.message())
            : result)
        .withState(result.state(), null);
  }

  /** Removes what this run staged, and leaves any later run alone. */
  public void discard(String runId) {
    unfinished().filter(run -> run.id().equals(runId)).ifPresent(target::abort);
  }

  /** Previews a run. It continues past each refusal, so that it reports them all. */
  public Preview check(RunOptions options) {
    return check(options, false);
  }

  /** With {@code readsRows} it also reads every row, and reports the bad ones. */
  public Preview check(RunOptions options, boolean readsRows) {
    Findings findings = new Findings(/* continuesAfterOutage= */ true, readsRows);
    RunParameters parameters = options.parameters(job, Instant.now());
    List<TableSpec> tables =
        findings
            .attempt(() -> withSourceTables(options, parameters))
            .map(options::select)
            .orElse(job.tables());
    RunRequest request = new RunRequest(job, tables, parameters, options);
    findings.check(
        () ->
            new AwaitedMarkers(store, request)
                .missingAfter(Duration.ZERO)
                .ifPresent(marker -> findings.warn("A run would wait for " + marker + ".")));
    if (!job.publish().afterPublish().isEmpty()) {
      findings.warn("Only a publish runs the SQL of after_publish, so it is not checked.");
    }
    return target.check(request, findings);
  }

  public JobStatus status(int runs) {
    return target.status(runs);
  }

  // The workflow cannot block, so CloudRunner calls these steps of run() one at a time.

  public RunRecord latestToResume() {
    return target.latest().orElseThrow(() -> noRun("resume"));
  }

  /**
   * Returns the rest of a backfill that stopped after this slice. Throws NO_RUN for any other run.
   */
  public RunRequest slicesAfter(RunRecord run) {
    return request(run.laterSlices().orElseThrow(() -> noRun("resume")), Instant.now());
  }

  /**
   * Chooses the run's tables and fixes its date. If {@code "*"} takes its tables from a folder,
   * this first waits for {@code wait_for}, since the folder may be incomplete until then.
   */
  public RunRequest request(RunOptions options, Instant runTime) {
    RunParameters parameters = options.parameters(job, runTime);
    if (job.wildcard() != null && requireNonNull(job.source()).isFolder()) {
      List<TableSpec> unlisted = options.select(job.withUnlistedTables(options.tables()));
      awaitMarkers(
          new RunRequest(job, unlisted, parameters, options), Duration.ZERO, Deadline.NEVER);
    }
    return new RunRequest(
        job, options.select(withSourceTables(options, parameters)), parameters, options);
  }

  /** Under {@code --resume}, returns the latest run if it was asked for the same rows. */
  public Optional<RunRecord> findSameRequest(RunRequest request) {
    return request.options().resume()
        ? target.latest().filter(run -> run.request().digest().equals(request.digest()))
        : Optional.empty();
  }

  /** Returns false for a run that has ended, is held, or would only fail again. */
  public static boolean canFinish(RunRecord run, RunOptions options) {
    if (run.status().hasStatementsLeft()) {
      // A scheduler's retry must not publish again, since that drops the tables that a rollback
      // needs.
      return !options.noPublish();
    }
    if (run.status().state() != RunState.FAILED) {
      return run.status().state().isActive();
    }
    ErrorCode code = requireNonNull(run.status().failure()).code();
    if (code == ErrorCode.CHECK_FAILED || code == ErrorCode.EMPTY_SOURCE) {
      return options.force();
    }
    return code != ErrorCode.DEFINITION_CHANGED
        && !(run.kind() == RunRecord.Kind.EXPORT && BAD_DATA.contains(code));
  }

  /**
   * Continues a run. An interrupted {@code --no-publish} run still stops before its publish, and
   * resuming a held run publishes it.
   */
  public RunResult reopen(RunRecord run, RunOptions options) {
    RunRecord.Status status = run.status();
    return target.resume(
        run,
        options.noPublish() || (status.hold() && status.state() != RunState.HELD),
        options.force() || status.forced());
  }

  /** Leaves out the slices of a backfill that were published up to the earlier run. */
  public RunRequest remainder(RunRequest request, Optional<RunRecord> earlier) {
    return earlier
        .flatMap(
            run ->
                run.status().state() == RunState.FAILED
                    ? run.request().thisAndLaterSlices(request.options().force())
                    : run.laterSlices())
        .map(rest -> request(rest, Instant.now()))
        .orElse(request);
  }

  /** Returns false if a file of {@code wait_for} is still missing at the deadline. */
  public boolean awaitMarkers(RunRequest request, Duration waited, Deadline deadline) {
    return new AwaitedMarkers(store, request).await(waited, deadline, reporter);
  }

  /** Returns the result of a slice whose run could not begin. */
  public RunResult refused(RunOptions slice, SwaploadException refusal) {
    return RunRecord.withEarlierSlices(
        RunResult.failure(null, job.name(), Failure.of(refusal)), slice.backfill());
  }

  private RunResult beginAndFinish(RunRequest request) {
    return runLaterSlices(begin(request), request.asStored());
  }

  private RunResult begin(RunRequest request) {
    awaitMarkers(request, Duration.ZERO, Deadline.NEVER);
    return target.begin(request);
  }

  /** Runs each later slice of a backfill, and returns the result of the last that it came to. */
  private RunResult runLaterSlices(RunResult first, RunRecord.Request request) {
    RunResult result = first;
    Optional<RunOptions> rest = request.laterSlices();
    while (result.state() == RunResult.State.PUBLISHED
        && result.error() == null
        && rest.isPresent()) {
      try {
        RunRequest slice = request(rest.get(), Instant.now());
        result = begin(slice);
        rest = slice.asStored().laterSlices();
      } catch (SwaploadException e) {
        return refused(rest.get(), e);
      }
    }
    return result;
  }

  /**
   * Returns the job with the source's present tables in place of its {@code "*"}. A source that
   * exports by a task cannot list its tables yet, so there the {@code "*"} stays.
   */
  private Job withSourceTables(RunOptions options, RunParameters parameters) {
    if (job.wildcard() == null) {
      return job;
    }
    if (requireNonNull(job.source()).taskFolder() != null) {
      return job.withUnlistedTables(options.tables());
    }
    Job followed =
        job.withTables(
            source.tables(requireNonNull(job.source()), parameters).stream()
                .map(Source.Listed::name)
                .toList());
    if (followed.tables().isEmpty()) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "The source has no table for the job to load. Check source.url and exclude.");
    }
    return followed;
  }

  private Optional<RunRecord> unfinished() {
    return target.latest().filter(run -> !run.status().tidied());
  }

  private SwaploadException noRun(String verb) {
    return ErrorCode.NO_RUN.exception("Job %s has no unfinished run to %s.", job.name(), verb);
  }
}
