package dev.swapload.cli;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.Operation;
import dev.swapload.job.RunOptions;
import dev.swapload.workflow.Action;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "resume",
    description =
        "Continue a failed, interrupted or held run, and keep the rows that it has loaded.",
    footer = {"%nExamples:", "  swapload resume mart.yaml", "  swapload resume mart.yaml --force"})
final class ResumeCommand extends JobCommand {
  @Option(names = "--force", description = "Publish even if a check fails, or the source is empty.")
  boolean force;

  @Override
  Operation operation() {
    return Operation.RUN;
  }

  @Override
  int execute(ResultPrinter printer) {
    return performAndPrint(Action.RESUME, RunOptions.forcing(force), printer);
  }
}
