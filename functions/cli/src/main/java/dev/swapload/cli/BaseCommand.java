package dev.swapload.cli;

import dev.swapload.error.Failure;
import dev.swapload.gcp.GoogleServices;
import dev.swapload.job.Job;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.run.LocalRunner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** The options that every command has, and the one place where a failure becomes a result. */
abstract class BaseCommand implements Callable<Integer> {
  final Console console;

  @Option(names = "--json", description = "Print one result object on stdout.")
  boolean json;

  @Option(
      names = "--verbose",
      description = "Also report each shard, and the stack trace of a failure.")
  boolean verbose;

  BaseCommand(Console console) {
    this.console = console;
  }

  /** Returns the exit status. */
  abstract int execute(ResultPrinter printer);

  @Override
  public final Integer call() {
    ResultPrinter printer = new ResultPrinter(console, json);
    try {
      return execute(printer);
    } catch (RuntimeException e) {
      if (verbose) {
        e.printStackTrace(console.err());
      }
      return printer.print(RunResult.failure(null, null, Failure.of(e)));
    }
  }

  final LocalRunner runner(Job job) {

    return new LocalRunner(new GoogleServices(console.environment()).forJob(job, progress()), job);
  }

  final Reporter progress() {
    return new ProgressLines(console.err(), verbose);
  }
}
