package dev.swapload.cli;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.RunOptions;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Reload a job's tables and publish them together.")
final class RunCommand extends JobCommand {
  @Option(
      names = "--tables",
      split = ",",
      paramLabel = "NAME",
      description = "Only these tables of the job.")
  @Nullable List<String> tables;

  @Option(
      names = "--date",
      paramLabel = "YYYY-MM-DD",
      description = "The run date. Default: today, in the job's time zone.")
  @Nullable LocalDate date;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "A value for @NAME in queries and {param.NAME} in paths.")
  Map<String, String> params = new HashMap<>();

  @Option(
      names = "--no-publish",
      description = "Load and verify, then wait for `resume` or `abort`.")
  boolean noPublish;

  @Option(names = "--force", description = "Let an empty source replace a table that has rows.")
  boolean force;

  @Option(
      names = "--resume",
      description = "Continue a dead run with the same parameters, if there is one.")
  boolean resume;

  RunCommand(Console console) {
    super(console);
  }

  @Override
  int execute(ResultPrinter printer) {
    if (tables != null && tables.isEmpty()) {
      throw new SwaploadException(ErrorCode.INVALID_ARGUMENT, "--tables names no table.");
    }
    return printer.print(
        runner()
            .run(
                new RunOptions(
                    requireNonNullElse(tables, List.of()),
                    date,
                    params,
                    noPublish,
                    force,
                    resume)));
  }
}
