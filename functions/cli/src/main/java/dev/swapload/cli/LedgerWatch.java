package dev.swapload.cli;

import dev.swapload.error.Failure;
import dev.swapload.report.Event;
import dev.swapload.report.JobStatus;
import dev.swapload.report.Progress;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.run.Runner;
import dev.swapload.util.Deadline;
import dev.swapload.util.Spelling;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows the progress of a cloud run's tables, if this machine can reach the database. It has a
 * thread of its own, since a connection to a private address can hang.
 */
final class LedgerWatch implements AutoCloseable {
  private static final Duration POLL = Duration.ofSeconds(2);

  private final Reporter progress;
  private final Set<Progress> shown = new HashSet<>();
  private boolean closed;

  LedgerWatch(Supplier<Runner> runner, Reporter progress) {
    this.progress = progress;
    Thread thread = new Thread(() -> watch(runner), "swapload-watch");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public synchronized void close() {
    closed = true;
  }

  private void watch(Supplier<Runner> supplier) {
    try {
      Runner runner = supplier.get();
      while (show(runner.status(1))) {
        Deadline.sleep(POLL);
      }
    } catch (RuntimeException e) {
      report(null, "the tables' progress cannot be shown from here: " + Failure.of(e).message());
    }
  }

  /** Shows the tables of a run that is under way. Returns false once the watch is closed. */
  private synchronized boolean show(JobStatus status) {
    if (status.state() == RunResult.State.RUNNING) {
      List<Progress> tables = status.tables().stream().map(LedgerWatch::progressOf).toList();
      progress.offer(() -> tables);
      for (Progress table : tables) {
        if (shown.add(table)) {
          report(table.table(), table.stage() + ", " + Spelling.counted(table.rows(), "row"));
        }
      }
    }
    return !closed;
  }

  private synchronized void report(@Nullable String table, String message) {
    if (!closed) {
      progress.report(new Event(Event.Level.INFO, "", null, table, null, message));
    }
  }

  private static Progress progressOf(RunResult.Table table) {
    Long expected = table.sourceRows() != null ? table.sourceRows() : table.previousRows();
    return new Progress(table.name(), table.stage(), table.rows(), expected);
  }
}
