package dev.swapload.target.batch;

import static java.util.Objects.requireNonNullElseGet;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.report.Event;
import dev.swapload.report.JobStatus;
import dev.swapload.report.Preview;
import dev.swapload.report.PruneResult;
import dev.swapload.report.RunResult;
import dev.swapload.run.Findings;
import dev.swapload.run.RunIds;
import dev.swapload.run.RunRecord;
import dev.swapload.run.RunRequest;
import dev.swapload.run.RunState;
import dev.swapload.run.Runner;
import dev.swapload.run.Target;
import dev.swapload.stored.Digests;
import java.util.List;
import java.util.Optional;

/** A folder or BigQuery as the target. It keeps its runs in a journal in the staging folder. */
public record BatchTarget(BatchServices services, Job job) implements Target {
  /** The process that an abort is to stop may write the journal's next page first. */
  private static final RetryPolicy<Object> UNTIL_TAKEN_OVER =
      RetryPolicy.builder()
          .handleIf(thrown -> Failure.of(thrown).code() == ErrorCode.RUN_IN_PROGRESS)
          .withMaxAttempts(10)
          .build();

  public Runner runner() {
    return new Runner(job, this, services.store(), services.source(), services.reporter());
  }

  @Override
  public Optional<RunRecord> latest() {
    try (Journal journal = open()) {
      JobState state = journal.state();
      if (state.current() != null) {
        return Optional.of(JournalResults.record(job, state.current(), /* tidied= */ false));
      }
      return Optional.ofNullable(state.undoable())
          .filter(last -> last.exported().id().equals(state.past().get(0).run()))
          .map(last -> JournalResults.record(job, last, /* tidied= */ true));
    }
  }

  @Override
  public RunResult begin(RunRequest request) {
    try (Journal journal = hold()) {
      supersede(journal);
      ExportedRun run =
          ExportedRun.begin(
              requireNonNullElseGet(request.runId(), RunIds::next),
              job.name(),
              request.parameters(),
              request.tableNames());
      RunOptions options = request.options();
      JournalRun begun =
          JournalRun.begun(run, request.digest(), null, options.noPublish(), options.force());
      journal.write(journal.state().with(begun));
      services.reporter().report(Event.Level.INFO, job.name(), run.id(), "began run " + run.id());
      return new BatchRun(services, job, journal).advance(/* listsAgain= */ false);
    }
  }

  @Override
  public RunResult resume(RunRecord stopped, boolean hold, boolean force) {
    try (Journal journal = hold()) {
      JournalRun run = current(journal, stopped);
      if (run.undoes() != null && run.state() == RunState.FAILED) {
        throw ErrorCode.NO_RUN.exception(
            "Rollback %s failed, and cannot be resumed. `swapload rollback` tries again.",
            stopped.id());
      }
      if (run.state() != RunState.PUBLISHING && !run.state().isFinal()) {
        journal.write(journal.state().with(run.resumed(hold, force)));
      }
      // The user may have corrected files since the failure. --force asks for the rows that were
      // checked.
      boolean listsAgain = run.staged().isEmpty() || (run.state() == RunState.FAILED && !force);
      return new BatchRun(services, job, journal).advance(listsAgain);
    }
  }

  @Override
  public RunResult rollback(boolean force) {
    try (Journal journal = hold()) {
      supersede(journal);
      JournalRun last = journal.state().undoable();
      if (last == null || !job.publish().keepOld()) {
        throw ErrorCode.NO_ROLLBACK.exception(
            "Job %s has no publish to undo. Only the last publish can be undone, only once, and not"
                + " with keep_old: false.",
            job.name());
      }
      ExportedRun undone = last.exported();
      services.writer().requireUndoable(undone);
      ExportedRun rollback =
          ExportedRun.begin(RunIds.next(), job.name(), undone.parameters(), undone.tableNames());
      journal.write(
          journal.state().with(JournalRun.begun(rollback, "rollback", undone, false, false)));
      return new BatchRun(services, job, journal).advance(/* listsAgain= */ false);
    }
  }

  @Override
  public PruneResult prune() {
    throw ErrorCode.INVALID_ARGUMENT.exception(
        "prune is for a database, and job %s writes to a folder or BigQuery. In a folder, set"
            + " keep_old: false, and the next run deletes what it replaces. BigQuery has no old"
            + " tables to drop: it forgets earlier rows at the end of the dataset's time travel"
            + " window.",
        job.name());
  }

  @Override
  public RunResult abort(RunRecord run) {
    return Failsafe.with(UNTIL_TAKEN_OVER).get(() -> takeOverAndAbort(run));
  }

  private RunResult takeOverAndAbort(RunRecord run) {
    try (Journal journal = open()) {
      current(journal, run);
      // Taking the journal stops a process that is at work, since it cannot write its next page.
      journal.hold();
      return new BatchRun(services, job, journal).end(RunState.ABORTED);
    }
  }

  @Override
  public Preview check(RunRequest request, Findings findings) {
    if (findings.coversRows()) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--rows is for a database, and job %s writes to a folder or BigQuery. Leave it out."
              + " `swapload run --no-publish` tries all rows, and `swapload abort` drops them.",
          job.name());
    }
    JobState state = findings.attempt(() -> checkJournal(findings)).orElse(JobState.EMPTY);
    return new BatchPreflight(services, request, state, findings).run();
  }

  private JobState checkJournal(Findings findings) {
    try (Journal journal = open()) {
      findings.check(
          () -> {
            requireFree(journal);
            unfinished(journal).ifPresent(run -> findings.warnOfUnfinished(run.exported().id()));
          });
      return journal.state();
    }
  }

  @Override
  public JobStatus status(int runs) {
    try (Journal journal = open()) {
      return JournalResults.status(job, journal, runs);
    }
  }

  private Journal open() {
    List<String> folders = Digests.journalFolders(job);
    String folder =
        folders.size() == 1
            ? folders.get(0)
            : folders.stream()
                .filter(each -> Journal.exists(services.store(), each))
                .findFirst()
                .orElse(folders.get(0));
    return new Journal(services.store(), folder);
  }

  /** Opens the journal for this process alone. */
  private Journal hold() {
    Journal journal = open();
    requireFree(journal);
    journal.hold();
    return journal;
  }

  private void requireFree(Journal journal) {
    if (journal.isHeld()) {
      throw ErrorCode.RUN_IN_PROGRESS.exception(
          "Another run of job %s is at work. Wait for it, or abort it.", job.name());
    }
  }

  private JournalRun current(Journal journal, RunRecord expected) {
    JournalRun run = journal.state().current();
    if (run == null || !run.exported().id().equals(expected.id())) {
      throw ErrorCode.NO_RUN.exception(
          "Run %s has just been ended by another process.", expected.id());
    }
    return run;
  }

  private void supersede(Journal journal) {
    Optional<JournalRun> dead = unfinished(journal);
    if (dead.isPresent()) {
      RunResult ended = new BatchRun(services, job, journal).end(RunState.SUPERSEDED);
      if (journal.state().current() != null) {
        throw inProgress(
            dead.get(), "is not cleaned up yet. " + String.join(" ", ended.warnings()));
      }
    }
  }

  /** Returns the run that a new one would supersede. Throws if that run is held. */
  private Optional<JournalRun> unfinished(Journal journal) {
    JournalRun run = journal.state().current();
    if (run != null && run.state() == RunState.HELD) {
      throw inProgress(
          run,
          "is staged and waits to be published. Use `swapload resume` or `swapload abort` first.");
    }
    return Optional.ofNullable(run);
  }

  private SwaploadException inProgress(JournalRun run, String rest) {
    return ErrorCode.RUN_IN_PROGRESS.exception(
        "Run %s of job %s %s", run.exported().id(), job.name(), rest);
  }
}
