package dev.swapload.run.task;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Event;
import dev.swapload.run.Runner;
import dev.swapload.source.ExportTask;
import dev.swapload.source.ExportTasks;
import dev.swapload.source.ExportTasks.State;
import dev.swapload.util.Backoff;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Cancels and deletes the exports that the journal calls obsolete. The caller holds the journal.
 */
record TaskCleanup(Runner runner, TaskJournal journal) {
  private static final Backoff POLLS = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));

  /**
   * Returns a warning for each export that is left, and that the next run will try again.
   *
   * @param patience how long a canceled task is given to stop writing
   */
  List<String> run(Duration patience) {
    List<String> warnings = new ArrayList<>();
    Deadline deadline = Deadline.after(patience);
    for (OwnExport export : journal.state().obsolete()) {
      try {
        State state =
            POLLS.repeat(() -> remove(export), seen -> !mayWrite(seen) || deadline.hasPassed());
        if (mayWrite(state)) {
          warnings.add(left(export, "Its task is still being canceled."));
        } else {
          // A start may be on its way, so a task that is absent is looked for once more, by the
          // next clean-up.
          boolean mayAppear = state == State.ABSENT && !export.isLost();
          journal.replaceObsolete(export, mayAppear ? export.lost() : null);
        }
      } catch (SwaploadException e) {
        if (e.code() == ErrorCode.RUN_ENDED) {
          // The process that has taken the journal over cleans up.
          break;
        }
        warnings.add(left(export, e.getMessage()));
      }
    }
    return warnings;
  }

  /**
   * Takes the next step towards the export's removal, and returns the state that its task was in.
   */
  private State remove(OwnExport export) {
    ExportTasks tasks = runner.source().tasks().orElseThrow();
    ExportTask task = export.task();
    State state =
        export.phase() == OwnExport.Phase.COMPLETE
            ? State.COMPLETE
            : tasks.status(task, export.hasStarted()).state();
    if (state == State.RUNNING) {
      report("canceling export task " + task.id());
      tasks.cancel(task);
    } else if (state == State.COMPLETE && tasks.keepsExports()) {
      report("keeping the export in " + task.folder());
    } else if (state != State.CANCELING && state != State.FOREIGN) {
      runner.store().deleteFolder(task.folder());
    }
    return state;
  }

  private static boolean mayWrite(State state) {
    return state == State.RUNNING || state == State.CANCELING;
  }

  /** The warning does not advise {@code abort} where that would also end an unfinished run. */
  private String left(OwnExport export, String reason) {
    return "The export in %s is left in place for now, and %s deletes it. %s"
        .formatted(
            export.task().folder(),
            journal.current().isEmpty() ? "`swapload abort` or the next run" : "the next run",
            reason);
  }

  private void report(String message) {
    runner.reporter().report(Event.Level.INFO, runner.job().name(), null, message);
  }
}
