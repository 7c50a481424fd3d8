package dev.swapload.cli;

import static java.util.stream.Collectors.joining;

import dev.swapload.report.Event;
import dev.swapload.report.Reporter;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.stream.Stream;

/** Prints each event as a line, after the seconds since the command started. */
final class ProgressLines implements Reporter {
  private final PrintWriter err;
  private final boolean verbose;
  private final long start = System.nanoTime();

  ProgressLines(PrintWriter err, boolean verbose) {
    this.err = err;
    this.verbose = verbose;
  }

  @Override
  public void report(Event event) {
    if (verbose || event.level() != Event.Level.DETAIL) {
      String warning = event.level() == Event.Level.WARNING ? "warning" : null;
      String text =
          Stream.of(warning, event.table(), event.shard(), event.message())
              .filter(Objects::nonNull)
              .collect(joining(": "));
      err.println("%6.1fs  %s".formatted((System.nanoTime() - start) / 1e9, text));
    }
  }
}
