package dev.swapload.cli;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.Operation;
import dev.swapload.workflow.Action;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Reload a job's tables and publish them together.",
    footer = {
      "%nExamples:",
      "  swapload run mart.yaml",
      "  swapload run mart.yaml --tables orders,customers --no-publish",
      "  swapload run mart.yaml --from 2026-01-01 --to 2026-01-31 --step 1d",
      "  swapload run gs://my-bucket/jobs/mart.yaml --resume --log-format json"
    })
final class RunCommand extends JobCommand {
  @Mixin RowFlags rows = new RowFlags();

  @Option(
      names = "--no-publish",
      description =
          "Load and verify, but do not publish. The run is held until `swapload resume` or"
              + " `swapload abort`.")
  boolean noPublish;

  @Option(names = "--force", description = "Publish even if a check fails, or the source is empty.")
  boolean force;

  @Option(
      names = "--resume",
      description =
          "Continue a failed or interrupted run with the same tables, date and parameters, if there"
              + " is one. Otherwise start a new run.")
  boolean resume;

  @Override
  Operation operation() {
    return Operation.RUN;
  }

  @Override
  int execute(ResultPrinter printer) {
    return performAndPrint(Action.RUN, rows.options(noPublish, force, resume), printer);
  }
}
