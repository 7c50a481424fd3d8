package dev.swapload.cli.output;

import dev.swapload.report.JsonLog;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;

/** Where a command's progress, warnings and error go. */
public interface Log extends Reporter {
  /** The values of {@code --log-format}. */
  enum Format {
    AUTO,
    TEXT,
    JSON
  }

  /** Returns the most columns that a table may take. */
  default int width() {
    return Integer.MAX_VALUE;
  }

  /** Ends whatever progress is showing. Nothing but the result follows. */
  default void close() {}

  /** Logs the result's warnings and its error. */
  void conclude(RunResult result);

  // System.console() is only a quick first test, which saves starting the terminal library for
  // most pipes. That library then decides whether stderr is a terminal.
  @SuppressWarnings("SystemConsoleNull")
  static Log of(Console console, Format format, boolean verbose) {
    if (format == Format.JSON) {
      return new JsonLines(new JsonLog(console.err()), verbose);
    }
    TextLog lines = new TextLog(console.err(), verbose);
    return format == Format.AUTO && console.ownsProcess() && System.console() != null
        ? LiveBoard.ifOnTerminal(lines)
        : lines;
  }
}
