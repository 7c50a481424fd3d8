package dev.swapload.run.task;

import static java.util.Objects.requireNonNull;

import dev.swapload.job.TableSpec;
import dev.swapload.report.JobStatus;
import dev.swapload.report.RunResult;
import dev.swapload.run.RunIds;
import dev.swapload.run.RunRecord;
import dev.swapload.run.Runner;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together what the task journal and the target know of a run. It changes nothing. */
record TaskRecords(Runner runner) {
  /** Every target remembers this many runs. */
  private static final int RECENT_RUNS = 10;

  /** Returns the target's own record of the run, if the run is its latest. */
  Optional<RunRecord> inTarget(TaskRun run) {
    return runner.target().latest().filter(latest -> latest.id().equals(run.id()));
  }

  /** Returns the run's result, or nothing if the target has not begun the run. */
  Optional<RunResult> resultInTarget(String runId) {
    return recentRuns().filter(result -> runId.equals(result.run())).findFirst();
  }

  boolean isPending(TaskRun run) {
    return resultInTarget(run.id()).isEmpty();
  }

  /**
   * Returns whether a later run has published without this journal, as one does that reaches the
   * target by another address. Its rows are newer than this run's export.
   */
  boolean isOvertaken(TaskRun run) {
    Instant start = RunIds.startOf(run.id()).orElseThrow();
    return recentRuns()
        .filter(result -> result.state() == RunResult.State.PUBLISHED)
        .flatMap(result -> RunIds.startOf(requireNonNull(result.run())).stream())
        .anyMatch(start::isBefore);
  }

  /**
   * Returns the run's record with its clean-up still to do, since its export is still there.
   * Returns nothing if the target has ended it and moved on.
   */
  Optional<RunRecord> asLatest(TaskRun run) {
    return inTarget(run)
        .map(RunRecord::status)
        .map(
            status ->
                new RunRecord.Status(
                    status.state(),
                    status.failure(),
                    status.hold(),
                    status.forced(),
                    status.endedAt(),
                    /* tidied= */ false,
                    status.hasStatementsLeft()))
        .or(() -> isPending(run) ? Optional.of(run.pendingStatus()) : Optional.empty())
        .map(
            status ->
                new RunRecord(
                    run.id(), runner.job().name(), RunRecord.Kind.EXPORT, run.request(), status));
  }

  /** Returns whether the run, or a later slice of its backfill, may still read the export. */
  static boolean needsExport(RunRecord run) {
    return !run.status().state().isFinal() || run.laterSlices().isPresent();
  }

  RunResult pendingResult(TaskRun run, RunResult.State state, @Nullable Instant endedAt) {
    List<String> chosen = run.request().tables();
    List<RunResult.Table> tables =
        runner.job().withUnlistedTables(chosen).tables().stream()
            .filter(table -> chosen.isEmpty() || chosen.contains(table.name()))
            .map(table -> pendingTable(table, run))
            .toList();
    RunResult result =
        new RunResult(
            run.id(),
            runner.job().name(),
            state,
            run.request().parameters().runTime(),
            endedAt,
            tables,
            List.of(),
            run.failure());
    return RunRecord.withEarlierSlices(result, run.request().parameters().backfill());
  }

  /**
   * Returns the status with the pending run as its newest, and a warning that says how far its task
   * is.
   */
  JobStatus withPending(JobStatus status, TaskRun run, boolean alive, int mostRuns) {
    RunResult.State unfailed = alive ? RunResult.State.RUNNING : RunResult.State.INTERRUPTED;
    RunResult pending =
        pendingResult(run, run.failure() == null ? unfailed : RunResult.State.FAILED, null);
    List<RunResult> runs =
        Stream.concat(Stream.of(pending), status.runs().stream()).limit(mostRuns).toList();
    return JobStatus.of(status.job(), runs, status.live())
        .withWarning(
            "Run %s has loaded nothing yet. Its export task %s was last seen as: %s."
                .formatted(run.id(), run.export().task().id(), run.export().progress()));
  }

  private Stream<RunResult> recentRuns() {
    return runner.target().status(RECENT_RUNS).runs().stream();
  }

  private static RunResult.Table pendingTable(TableSpec table, TaskRun run) {
    boolean exporting = table.files().isEmpty() && run.export().phase() == OwnExport.Phase.STARTED;
    return new RunResult.Table(
        table.name(),
        exporting ? "exporting" : "planned",
        0,
        0,
        null,
        null,
        0,
        false,
        table.mode().mode().word(),
        null,
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        null);
  }
}
