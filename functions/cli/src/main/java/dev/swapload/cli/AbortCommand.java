package dev.swapload.cli;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.job.RunOptions;
import dev.swapload.workflow.Action;
import picocli.CommandLine.Command;

@Command(
    name = "abort",
    description = "Stop the job's current run, and remove its import tables and exports.",
    footer = {"%nExample:", "  swapload abort mart.yaml"})
final class AbortCommand extends JobCommand {
  @Override
  int execute(ResultPrinter printer) {
    return performAndPrint(Action.ABORT, RunOptions.DEFAULTS, printer);
  }
}
