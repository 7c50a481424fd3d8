package dev.swapload.cli;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.Operation;
import dev.swapload.job.RunOptions;
import dev.swapload.workflow.Action;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "rollback",
    description =
        "Undo the last publish, for all of its tables together. Earlier publishes cannot be"
            + " undone.",
    footer = {"%nExample:", "  swapload rollback mart.yaml"})
final class RollbackCommand extends JobCommand {
  @Option(
      names = "--force",
      description =
          "Roll back even if rows that the publish changed in place have been written to since."
              + " Those writes are lost.")
  boolean force;

  @Override
  Operation operation() {
    return Operation.ROLLBACK;
  }

  @Override
  int execute(ResultPrinter printer) {
    return performAndPrint(Action.ROLLBACK, RunOptions.forcing(force), printer);
  }
}
