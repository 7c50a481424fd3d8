package dev.swapload.cli;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.cli.output.TextTable;
import dev.swapload.job.RunOptions;
import dev.swapload.report.PruneResult;
import dev.swapload.util.Spelling;
import dev.swapload.workflow.Action;
import dev.swapload.workflow.WorkflowArgument;
import picocli.CommandLine.Command;

@Command(
    name = "prune",
    description =
        "Drop the old tables and rejected rows that a job keeps. After this, its last publish"
            + " cannot be rolled back.",
    footer = {"%nExample:", "  swapload prune mart.yaml"})
final class PruneCommand extends JobCommand {

  @Override
  int execute(ResultPrinter printer) {
    PruneResult result =
        perform(WorkflowArgument.of(Action.PRUNE, RunOptions.DEFAULTS), PruneResult.class);
    return printer.print(
        result,
        () ->
            describe(result)
                + (result.deletedRejects() == 0
                    ? ""
                    : "\nDeleted "
                        + Spelling.counted(result.deletedRejects(), "rejected row")
                        + "."),
        result.warnings(),
        null);
  }

  private static String describe(PruneResult result) {
    if (result.dropped().isEmpty()) {
      return "Job " + result.job() + " has no old table to drop.";
    }
    TextTable tables = new TextTable("DROPPED");
    result.dropped().forEach(table -> tables.add(table));
    return tables.toString();
  }
}
