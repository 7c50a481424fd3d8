package dev.swapload.target.batch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Checks;
import dev.swapload.job.Job;
import dev.swapload.job.TableSpec;
import dev.swapload.report.Event;
import dev.swapload.report.RunResult;
import dev.swapload.run.CountChecks;
import dev.swapload.run.RunState;
import dev.swapload.run.SqlChecks;
import dev.swapload.run.Watermarks;
import dev.swapload.util.Spelling;
import dev.swapload.value.LossCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Takes the journal's current run to its end. The caller holds the journal. */
record BatchRun(BatchServices services, Job job, Journal journal) {
  /**
   * Takes the run as far as it can go.
   *
   * @param listsAgain whether to list the user's files again, if the run has listed them before
   */
  RunResult advance(boolean listsAgain) {
    try {
      if (current().state() == RunState.RUNNING) {
        prepare(listsAgain);
      }
      if (current().state() == RunState.PUBLISHING) {
        publish();
      }
    } catch (RuntimeException thrown) {
      return failed(services.reporter().trace(job.name(), current().exported().id(), thrown));
    }
    return current().state() == RunState.PUBLISHED ? close() : JournalResults.of(job, current());
  }

  /** Ends the run for good. A publish that has begun cannot be stopped, so it is finished. */
  RunResult end(RunState ending) {
    if (current().state() == RunState.PUBLISHING) {
      RunResult result = advance(/* listsAgain= */ false);
      if (result.state() == RunResult.State.UNKNOWN) {
        throw requireNonNull(result.error()).toException();
      }
      if (journal.state().current() == null) {
        return result;
      }
    }
    if (!current().state().isFinal()) {
      write(
          current()
              .in(ending, ending == RunState.SUPERSEDED ? current().progress().failure() : null));
    }
    return close();
  }

  private void prepare(boolean listsAgain) {
    ExportedRun run = current().exported();
    List<TableSpec> specs =
        job.withTables(run.tableNames()).tables().stream()
            .filter(table -> run.tableNames().contains(table.name()))
            .toList();
    TableExporter exporter = new TableExporter(services, job, run, journal);
    if (run.tables().isEmpty()) {
      List<Checks> checks = specs.stream().map(TableSpec::checks).toList();
      services.writer().check(specs, SqlChecks.of(job.assertions(), checks));
      // An earlier process may have left files of another instant.
      services.writer().tidy(run, false);
      write(current().with(run.with(exporter.export(specs))).withWarnings(exporter.warnings()));
    } else if (listsAgain) {
      ExportedRun listed = run.with(exporter.listFilesAgain(specs));
      write(current().with(listed).withWarnings(exporter.warnings()));
    }
    write(current().with(current().exported().nextAttempt()));
    write(current().withStaged(stage(current().exported(), specs)));
    check();
    write(current().in(current().progress().hold() ? RunState.HELD : RunState.PUBLISHING, null));
  }

  /**
   * Stages the tables, and then checks that the target has stored their files' values unchanged.
   */
  private List<BatchWriter.Staged> stage(ExportedRun run, List<TableSpec> specs) {
    List<BatchWriter.Staged> staged = new ArrayList<>(services.writer().stage(run));
    for (int number = 0; number < staged.size(); number++) {
      if (run.tables().get(number).loads()) {
        List<LossCount> exported =
            run.tables().get(number).rows().files().stream()
                .flatMap(file -> file.losses().stream())
                .toList();
        staged.set(
            number,
            staged.get(number).withLosses(exported).withLosses(checkFiles(run, number, specs)));
      }
    }
    return staged;
  }

  /** Returns the counts of the JSON values that the target has changed with the job's consent. */
  private List<LossCount> checkFiles(ExportedRun run, int number, List<TableSpec> specs) {
    ExportedTable table = run.tables().get(number);
    Set<String> jsonColumns = services.writer().jsonColumns(run, number);
    return SwaploadException.inTable(
        table.name(),
        () -> {
          if (specs.stream()
              .anyMatch(spec -> spec.name().equals(table.name()) && !spec.files().isEmpty())) {
            SourceFiles.requireUnchanged(services.store(), table.rows());
          }
          return new JsonValues(services.store(), table, jsonColumns).check();
        });
  }

  private void check() {
    ExportedRun run = current().exported();
    List<Failure> failures = new ArrayList<>();
    List<Checks> judged = new ArrayList<>();
    for (int number = 0; number < run.tables().size(); number++) {
      ExportedTable table = run.tables().get(number);
      BatchWriter.Staged staged = current().staged().get(number);
      if (table.loads()) {
        failures.addAll(SwaploadException.inTable(table.name(), () -> check(table, staged)));
        judged.add(table.checks());
      }
    }
    if (current().progress().forced()) {
      return;
    }
    failures.addAll(
        SqlChecks.of(job.assertions(), judged).failures(services.writer().findsRows(run)));
    if (!failures.isEmpty()) {
      throw Failure.joined(
              failures, "\nThe rows are kept. `swapload resume --force` publishes them.")
          .toException();
    }
  }

  /** Returns the failures that {@code --force} overrides, and throws the others. */
  private List<Failure> check(ExportedTable table, BatchWriter.Staged staged) {
    BatchWriter.Counts counts = staged.counts();
    long arrived = requireNonNullElse(counts.readRows(), counts.rows());
    Long counted = table.rows().rows();
    if (counted != null && counted != arrived) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "the source has %s, but %,d arrived.", Spelling.counted(counted, "row"), arrived);
    }

    journal.state().requireStillLoaded(table.name(), staged.columns());
    if (counts.lateRows() > 0) {
      String warning = Watermarks.lateRowsWarning(table.name(), counts.lateRows());
      write(current().withWarnings(List.of(warning)));
    }
    CountChecks checks = new CountChecks(table.name(), table.checks());
    List<Failure> failures = new ArrayList<>(checks.ofRows(arrived, List.of()));
    // A folder has no live rows to count, so a whole table is compared with its last publish.
    long published =
        table.change().window() == null ? requireNonNullElse(table.previousRows(), 0L) : 0;
    long before = requireNonNullElse(counts.before(), published);
    if (checks.limitsShrink()) {
      checks
          .ofShrink(before, counts.after(), before > 0 && counts.after() == 0 && counts.rows() == 0)
          .ifPresent(failures::add);
    }
    return failures;
  }

  private void publish() {
    JournalRun run = current();
    services.reporter().report(Event.Level.INFO, job.name(), run.exported().id(), "publishing");
    try {
      if (run.undoes() == null) {
        services.writer().publish(run.exported());
      } else {
        services.writer().undo(run.undoes(), run.exported().id());
      }
    } catch (SwaploadException e) {
      throw e.code().isTransient() ? unknown(e) : e;
    }
    try {
      journal.write(
          journal
              .state()
              .published(table -> table.rows().versionIn(services.writer(), table.name())));
    } catch (SwaploadException e) {
      throw unknown(e);
    }
  }

  private static SwaploadException unknown(SwaploadException cause) {
    return ErrorCode.OUTCOME_UNKNOWN.exception(
        cause,
        "The publish has begun, but it is unknown whether it completed. `swapload resume` finishes"
            + " it. "
            + cause.getMessage());
  }

  private RunResult failed(Failure failure) {
    if (failure.code() == ErrorCode.OUTCOME_UNKNOWN) {
      return JournalResults.of(job, current()).withState(RunResult.State.UNKNOWN, failure);
    }
    JournalRun failed = current().in(RunState.FAILED, failure);
    try {
      write(failed);
    } catch (SwaploadException e) {
      // The next run then finds this one interrupted, and supersedes it all the same.
    }
    return JournalResults.of(job, failed);
  }

  /** Cleans up after the run. A failure here is only a warning, and the next run tries again. */
  private RunResult close() {
    RunResult result = JournalResults.of(job, current());
    try {
      services.writer().tidy(current().exported(), current().state() == RunState.PUBLISHED);
      for (ExportedRun displaced : journal.state().displaced(job.publish().keepOld())) {
        result = retire(displaced, result);
      }
      journal.write(journal.state().closed(result));
      return result;
    } catch (SwaploadException e) {
      return result.withWarning("The run could not clean up: " + e.getMessage());
    }
  }

  /** Deletes an old run's files. A failure, as under a retention policy, must not stop the job. */
  private RunResult retire(ExportedRun displaced, RunResult result) {
    try {
      services.writer().retire(displaced);
    } catch (SwaploadException e) {
      return result.withWarning(
          "The files of run %s could not be deleted: %s".formatted(displaced.id(), e.getMessage()));
    }
    journal.write(journal.state().without(displaced));
    return result;
  }

  private JournalRun current() {
    return requireNonNull(journal.state().current());
  }

  private void write(JournalRun run) {
    journal.write(journal.state().with(run));
  }
}
