package dev.swapload.run.task;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.job.TableSpec;
import dev.swapload.report.Event;
import dev.swapload.report.RunResult;
import dev.swapload.run.Findings;
import dev.swapload.run.RunIds;
import dev.swapload.run.RunRecord;
import dev.swapload.run.RunRequest;
import dev.swapload.run.Runner;
import dev.swapload.run.task.OwnExport.Phase;
import dev.swapload.source.ExportTasks;
import dev.swapload.source.Source;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one request through its export task and into the target. The journal must be free. */
record TaskStep(Runner runner, TaskLimits limits, TaskJournal journal, RunRequest request) {

  /**
   * Throws a refusal that comes before the task, and otherwise returns a result.
   *
   * @param earlier the journal's run, if the request may read its export
   */
  RunResult run(@Nullable TaskRun earlier) {
    TaskRun continued = earlier == null || records().isOvertaken(earlier) ? null : earlier;
    Findings findings = new Findings(/* continuesAfterOutage= */ false);
    runner.target().check(request, findings);
    findings.requireNoRefusal();
    TaskRun run = exported().isEmpty() ? null : plan(continued);
    journal.hold();
    journal
        .current()
        .filter(former -> continued == null && records().isPending(former))
        .ifPresent(former -> report(former.id(), "superseding run " + former.id()));
    journal.replace(run);
    // A superseded task must stop before the next can start. The end of the run reports what is
    // left.
    new TaskCleanup(runner, journal).run(Duration.ZERO);
    if (run == null) {
      return runner.target().begin(request);
    }
    try {
      OwnExport export =
          new TaskWait(runner, limits, journal, exported().stream().map(TableSpec::name).toList())
              .await();
      tasks().readFrom(export.task(), export.warning());
      RunRequest listed = withListedTables(run.id());
      requireComplete(listed);
      return runner.target().begin(listed);
    } catch (SwaploadException e) {
      return failed(runner.reporter().trace(runner.job().name(), run.id(), e));
    }
  }

  private TaskRun plan(@Nullable TaskRun continued) {
    String id =
        continued != null && records().isPending(continued) ? continued.id() : RunIds.next();
    int attempt = continued == null ? 1 : continued.export().attempt() + 1;
    OwnExport export =
        continued != null && canRead(continued)
            ? continued.export()
            : OwnExport.requested(tasks().plan(id, attempt, exported()), id, attempt);
    RunOptions options = request.options();
    // A backfill's later slices name every table, although the user has asked for all.
    boolean all = request.tables().equals(runner.job().withUnlistedTables(List.of()).tables());
    RunRecord.Request asked =
        new RunRecord.Request(
            request.digest(), request.parameters(), all ? List.of() : options.tables());
    return new TaskRun(id, asked, options.noPublish(), options.force(), null, export);
  }

  /** An export that lacked a table would only fail again, unless the job has changed since. */
  private boolean canRead(TaskRun earlier) {
    return !earlier.export().isLost()
        && tasks().covers(earlier.export().task(), exported())
        && !(lacksTable(earlier) && earlier.request().digest().equals(request.digest()))
        && !earlier.export().hasLostFiles(runner.store());
  }

  private static boolean lacksTable(TaskRun run) {
    Failure failure = run.failure();
    return run.export().phase() == Phase.COMPLETE
        && failure != null
        && failure.code() == ErrorCode.EXPORT_FAILED;
  }

  /** Returns the request under the run's id, with the export's tables in place of {@code "*"}. */
  private RunRequest withListedTables(String runId) {
    Job job = runner.job();
    if (!request.hasUnlistedTables()) {
      return new RunRequest(job, request.tables(), request.parameters(), request.options(), runId);
    }
    List<String> found =
        runner.source().tables(requireNonNull(job.source()), request.parameters()).stream()
            .map(Source.Listed::name)
            .toList();
    List<TableSpec> tables =
        job.withTables(found).tables().stream()
            .filter(table -> request.tables().contains(table) || !job.tables().contains(table))
            .toList();
    if (tables.isEmpty()) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "The export has no table for the job to load. Check source.database and exclude.");
    }
    RunRequest listed = new RunRequest(job, tables, request.parameters(), request.options(), runId);
    runner.awaitMarkers(listed, Duration.ZERO, Deadline.NEVER);
    return listed;
  }

  /**
   * Finds an incomplete export while the run is pending, since a batch target would begin the run
   * first.
   */
  private void requireComplete(RunRequest listed) {
    List<Failure> faults =
        tasks().faults(listed.tables().stream().filter(table -> table.files().isEmpty()).toList());
    if (!faults.isEmpty()) {
      throw Failure.joined(faults, "").toException();
    }
  }

  private RunResult failed(Failure failure) {
    TaskRun run = journal.current().orElseThrow().failed(failure);
    RunResult result = records().pendingResult(run, RunResult.State.FAILED, Instant.now());
    try {
      journal.replace(run);
    } catch (SwaploadException e) {
      // The run has been aborted, or else it counts as interrupted and can be resumed all the same.
      return result;
    }
    if (run.export().phase() == Phase.STARTED) {
      return result.withWarning(
          "Export task %s may still be running. `swapload resume` finds it again, and `swapload abort` cancels it."
              .formatted(run.export().task().id()));
    }
    if (run.export().phase() != Phase.COMPLETE) {
      return result;
    }
    return result.withWarning(
        "The export in %s is kept. After a change to the %s, `swapload resume` reads it again. After a change to the source, `swapload %s` starts a new task."
            .formatted(
                run.export().task().folder(),
                lacksTable(run) ? "job" : "job or the target",
                lacksTable(run) ? "resume" : "run"));
  }

  private List<TableSpec> exported() {
    return request.tables().stream().filter(request::awaitsTask).toList();
  }

  private TaskRecords records() {
    return new TaskRecords(runner);
  }

  private ExportTasks tasks() {
    return runner.source().tasks().orElseThrow();
  }

  private void report(String runId, String message) {
    runner.reporter().report(Event.Level.INFO, runner.job().name(), runId, message);
  }
}
