package dev.swapload.run.task;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Backfill;
import dev.swapload.job.RunOptions;
import dev.swapload.job.RunParameters;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.report.JobStatus;
import dev.swapload.report.Preview;
import dev.swapload.report.PruneResult;
import dev.swapload.report.RunResult;
import dev.swapload.run.Findings;
import dev.swapload.run.RunRecord;
import dev.swapload.run.RunRequest;
import dev.swapload.run.Runner;
import dev.swapload.run.Target;
import dev.swapload.run.task.OwnExport.Phase;
import dev.swapload.source.ExportTasks;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Puts an export task in front of each run of a target. Until the target has begun the run, the
 * task journal stands in for the target's record of it, so {@link Runner} resumes and aborts it
 * like any other.
 */
public final class TaskTarget implements Target {
  /** A user corrects these in the target, so the rows of the export still serve. */
  private static final Set<ErrorCode> FIXED_IN_TARGET =
      Set.of(ErrorCode.SCHEMA_MISMATCH, ErrorCode.DEFINITION_CHANGED);

  private static final Duration POLL = Duration.ofMillis(250);

  private final Runner runner;
  private final TaskLimits limits;
  private final Target target;
  private final TaskRecords records;

  private TaskTarget(Runner runner, TaskLimits limits) {
    this.runner = runner;
    this.limits = limits;
    target = runner.target();
    records = new TaskRecords(runner);
  }

  /** Returns the runner as it is, unless its source exports by a task. */
  public static Runner around(Runner runner, TaskLimits limits) {
    SourceSpec source = runner.job().source();
    return source == null || source.taskFolder() == null
        ? runner
        : new Runner(
            runner.job(),
            new TaskTarget(runner, limits),
            runner.store(),
            runner.source(),
            runner.reporter());
  }

  @Override
  public Optional<RunRecord> latest() {
    try (TaskJournal journal = open()) {
      return journal.current().flatMap(records::asLatest).or(target::latest);
    }
  }

  @Override
  public RunResult begin(RunRequest request) {
    try (TaskJournal journal = open()) {
      journal.requireFree();
      TaskRun continued =
          journal.current().filter(earlier -> continues(request, earlier)).orElse(null);
      return cleanUp(
          journal, new TaskStep(runner, limits, journal, request).run(continued), Duration.ZERO);
    }
  }

  @Override
  public RunResult resume(RunRecord stopped, boolean hold, boolean force) {
    try (TaskJournal journal = open()) {
      journal.requireFree();
      TaskRun run = journal.current(stopped.id()).orElse(null);
      if (run == null) {
        return target.resume(requireInTarget(stopped), hold, force);
      }
      Optional<RunResult> soFar = records.resultInTarget(run.id());
      if (soFar.isEmpty()) {
        RunOptions options = run.resumed(hold, force);
        List<TableSpec> tables = options.select(runner.job().withUnlistedTables(options.tables()));
        RunRequest request =
            new RunRequest(runner.job(), tables, run.request().parameters(), options);
        return cleanUp(
            journal, new TaskStep(runner, limits, journal, request).run(run), Duration.ZERO);
      }
      journal.hold();
      // A run that has copied all its rows can finish without its export.
      if (!run.export().hasLostFiles(runner.store())) {
        tasks().readFrom(run.export().task(), run.export().warning());
      }
      RunResult result =
          records
              .inTarget(run)
              .filter(RunRecord::isResumable)
              .map(begun -> target.resume(begun, hold, force))
              .orElse(soFar.get());
      return cleanUp(journal, result, Duration.ZERO);
    }
  }

  /**
   * A rollback supersedes a dead run and ends a backfill, but it does not depend on deleting their
   * export. It leaves any other pending run alone.
   */
  @Override
  public RunResult rollback(boolean force) {
    RunResult result = target.rollback(force);
    try (TaskJournal journal = open()) {
      if (journal.isHeld()
          || journal
              .current()
              .filter(run -> run.isLaterSlice() || records.asLatest(run).isEmpty())
              .isEmpty()) {
        return result;
      }
      journal.hold();
      journal.replace(null);
      return cleanUp(journal, result, Duration.ZERO);
    } catch (SwaploadException e) {
      return result.withWarning(journalWarning(e));
    }
  }

  @Override
  public PruneResult prune() {
    return target.prune();
  }

  @Override
  public RunResult abort(RunRecord stopped) {
    try (TaskJournal journal = takeOver(stopped.id())) {
      TaskRun run = journal.current(stopped.id()).orElse(null);
      if (run == null) {
        return target.abort(requireInTarget(stopped));
      }
      // A pending run would have superseded the target's unfinished one, whose export is gone.
      Optional<RunResult> ended =
          target.latest().filter(latest -> !latest.status().tidied()).map(target::abort);
      RunResult result =
          ended
              .filter(other -> run.id().equals(other.run()))
              .or(() -> records.resultInTarget(run.id()))
              .orElseGet(() -> records.pendingResult(run, RunResult.State.ABORTED, Instant.now()));
      if (ended.isPresent() && !run.id().equals(ended.get().run())) {
        result =
            result.withWarning(
                "The earlier run %s was unfinished, and has ended as %s."
                    .formatted(ended.get().run(), ended.get().state()));
      }
      journal.replace(null);
      return cleanUp(journal, result, limits.cancel());
    }
  }

  @Override
  public Optional<RunResult> removeLeftovers() {
    try (TaskJournal journal = open()) {
      List<String> runs =
          Stream.concat(
                  journal.current().map(TaskRun::id).stream(),
                  journal.state().obsolete().stream().map(OwnExport::run))
              .toList();
      if (runs.isEmpty()
          || journal.isHeld()
          || journal.current().flatMap(records::asLatest).isPresent()) {
        return Optional.empty();
      }
      journal.hold();
      journal.replace(null);
      String runId = runs.get(0);
      RunResult result =
          records
              .resultInTarget(runId)
              .orElse(
                  new RunResult(
                      runId,
                      runner.job().name(),
                      RunResult.State.ABORTED,
                      null,
                      null,
                      List.of(),
                      List.of(),
                      null));
      return Optional.of(cleanUp(journal, result, limits.cancel()));
    }
  }

  @Override
  public Preview check(RunRequest request, Findings findings) {
    List<TableSpec> exported = request.tables().stream().filter(request::awaitsTask).toList();
    findings.check(
        () -> {
          try (TaskJournal journal = open()) {
            journal.requireFree();
            journal
                .current()
                .filter(records::isPending)
                .ifPresent(
                    run ->
                        findings.warn(
                            "Run %s is unfinished, and a new run would drop its export. `swapload resume` continues it."
                                .formatted(run.id())));
          }
        });
    if (!exported.isEmpty()) {
      findings
          .attempt(() -> tasks().plan("check", 1, exported))
          .ifPresent(
              task ->
                  findings.warn(
                      ("A run would start a task that exports %s from %s (%s). Only that task shows"
                           + " whether its role, key and bucket work, whether the tables exist, and"
                           + " which columns they have, so none of this is checked.")
                          .formatted(
                              task.parts().isEmpty()
                                  ? "everything"
                                  : StringUtils.abbreviate(String.join(", ", task.parts()), 200),
                              task.source(),
                              task.engine())));
    }
    return target.check(request, findings);
  }

  @Override
  public JobStatus status(int runs) {
    JobStatus status = target.status(runs);
    try (TaskJournal journal = open()) {
      return journal
          .current()
          .filter(records::isPending)
          .map(run -> records.withPending(status, run, journal.isHeld(), runs))
          .orElse(status);
    } catch (SwaploadException e) {
      return status.withWarning(journalWarning(e));
    }
  }

  /**
   * Returns whether the request may read the earlier run's export. Only one that resumes the same
   * days may, so a new run never takes old rows for fresh ones.
   */
  private boolean continues(RunRequest request, TaskRun earlier) {
    if (!request.options().resume()
        || !daysAndParams(request.parameters())
            .equals(daysAndParams(earlier.request().parameters()))) {
      return false;
    }
    boolean jobChanged = !request.digest().equals(earlier.request().digest());
    return records
        .asLatest(earlier)
        .filter(TaskRecords::needsExport)
        .filter(
            run -> {
              Failure failure = run.status().failure();
              return failure == null || jobChanged || FIXED_IN_TARGET.contains(failure.code());
            })
        .isPresent();
  }

  private static List<Object> daysAndParams(RunParameters parameters) {
    Backfill backfill = parameters.backfill();
    return List.of(backfill == null ? parameters.runDate() : backfill.days(), parameters.params());
  }

  /**
   * Deletes the export if the result has ended its last run, and any export that was left earlier.
   */
  private RunResult cleanUp(TaskJournal journal, RunResult result, Duration patience) {
    List<String> warnings = new ArrayList<>();
    try {
      if (journal.current().filter(run -> endsExport(result, run)).isPresent()) {
        journal.replace(null);
      }
      warnings.addAll(new TaskCleanup(runner, journal).run(patience));
    } catch (SwaploadException e) {
      // A process that has taken the journal over deletes the export itself.
      if (e.code() != ErrorCode.RUN_ENDED) {
        warnings.add(
            "The run's export is left in place for now, and the next run deletes it. "
                + e.getMessage());
      }
    }
    RunResult warned = result;
    for (String warning : warnings) {
      warned = warned.withWarning(warning);
    }
    return warned;
  }

  private static boolean endsExport(RunResult result, TaskRun run) {
    Backfill backfill = run.request().parameters().backfill();
    return result.state() == RunResult.State.PUBLISHED
        ? backfill == null || backfill.rest().isEmpty()
        : result.state() == RunResult.State.ABORTED || result.state() == RunResult.State.SUPERSEDED;
  }

  /**
   * Opens the journal, and takes it from whoever has it if this run is its current one. That stops
   * a process that waits for a task. A process that is planning its run is left to finish that
   * first: until the target has the run, nothing could stop it from loading a half-deleted export.
   */
  private TaskJournal takeOver(String runId) {
    while (true) {
      TaskJournal journal = open();
      TaskRun run = journal.current(runId).orElse(null);
      if (run == null) {
        return journal;
      }
      try {
        boolean isBeingPlanned =
            journal.isHeld() && run.export().phase() == Phase.COMPLETE && records.isPending(run);
        if (!isBeingPlanned) {
          journal.hold();
          return journal;
        }
      } catch (SwaploadException e) {
        if (e.code() != ErrorCode.RUN_IN_PROGRESS) {
          throw e;
        }
      }
      journal.close();
      Deadline.sleep(POLL);
    }
  }

  private RunRecord requireInTarget(RunRecord run) {
    return target
        .latest()
        .filter(latest -> latest.id().equals(run.id()))
        .orElseThrow(
            () ->
                ErrorCode.NO_RUN.exception(
                    "Run %s has just been ended by another process.", run.id()));
  }

  private static String journalWarning(SwaploadException cause) {
    return "The journal of the job's export tasks could not be read or written. "
        + cause.getMessage();
  }

  private TaskJournal open() {
    return new TaskJournal(runner.store(), runner.job());
  }

  private ExportTasks tasks() {
    return runner.source().tasks().orElseThrow();
  }
}
