package dev.swapload.cli;

import picocli.CommandLine.Command;

@Command(
    name = "rollback",
    description = "Undo the last publish, once, for all of its tables together.")
final class RollbackCommand extends JobCommand {
  RollbackCommand(Console console) {
    super(console);
  }

  @Override
  int execute(ResultPrinter printer) {
    return printer.print(runner().rollback());
  }
}
