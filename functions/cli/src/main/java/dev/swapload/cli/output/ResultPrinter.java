package dev.swapload.cli.output;

import dev.swapload.error.Failure;
import dev.swapload.error.Operation;
import dev.swapload.report.Notifier;
import dev.swapload.report.RunResult;
import dev.swapload.report.Webhook;
import dev.swapload.util.Json;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prints a command's one result, for people or as JSON. Its warnings and error go to the log too.
 */
public final class ResultPrinter {
  private final Console console;
  private final Log log;
  private final boolean json;
  private final Operation operation;
  private boolean printed;
  private @Nullable Notifier notifier;

  public ResultPrinter(Console console, Log log, boolean json, Operation operation) {
    this.operation = operation;
    this.console = console;
    this.log = log;
    this.json = json;
  }

  /**
   * Posts the result to this webhook before printing it, whether the result comes from the run, a
   * refusal or a signal.
   */
  public synchronized void alsoPostTo(Webhook webhook) {
    notifier = new Notifier(webhook);
  }

  /** Returns the exit status. */
  public synchronized int print(RunResult result) {
    RunResult advised = result.withState(result.state(), advised(result.error()));
    RunResult shown =
        notifier == null || printed
            ? advised
            : notifier.post(advised).map(advised::withWarning).orElse(advised);
    return print(shown, () -> ResultText.of(shown, width()), shown);
  }

  /** Prints an answer that is not a run's result, with its warnings and error. */
  public int print(
      Object answer, Supplier<String> text, List<String> warnings, @Nullable Failure error) {
    RunResult.State state = error == null ? RunResult.State.NONE : RunResult.State.FAILED;
    RunResult outcome =
        new RunResult(null, null, state, null, null, List.of(), warnings, advised(error));
    return print(answer, text, outcome);
  }

  public int width() {
    return log.width();
  }

  /** Prints this result if Ctrl-C or SIGTERM comes before another. A run needs no clean-up. */
  public void onSignal(Failure failure) {
    if (console.ownsProcess()) {
      RunResult stopped =
          RunResult.failure(null, null, failure).withState(RunResult.State.INTERRUPTED, failure);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> print(stopped)));
    }
  }

  private @Nullable Failure advised(@Nullable Failure error) {
    return error == null ? null : error.after(operation);
  }

  private synchronized int print(Object answer, Supplier<String> text, RunResult outcome) {
    if (!printed) {
      printed = true;
      log.close();
      String shown = json ? Json.write(answer) : text.get();
      if (!shown.isEmpty()) {
        console.out().println(shown);
      }
      log.conclude(outcome);
    }
    return outcome.error() == null ? 0 : outcome.error().code().exitStatus();
  }
}
