package dev.swapload.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Backfill;
import dev.swapload.job.JobFile;
import dev.swapload.job.RunOptions;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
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
      names = "--from",
      paramLabel = "YYYY-MM-DD",
      description = "The first day of each window, for a backfill.")
  @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "YYYY-MM-DD", description = "Its last day.")
  @Nullable LocalDate to;

  @Option(
      names = "--step",
      paramLabel = "DAYS",
      description = "Publish the backfill in slices, such as 1d or 7d.")
  @Nullable String step;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "A value for @NAME in queries and {param.NAME} in paths.")
  Map<String, String> params = new HashMap<>();

  @Option(
      names = "--no-publish",
      description = "Load and verify, then wait for `resume` or `abort`.")
  boolean noPublish;

  @Option(names = "--force", description = "Publish even if a check fails, or the source is empty.")
  boolean force;

  @Option(
      names = "--resume",
      description = "Continue a dead run with the same parameters, if there is one.")
  boolean resume;

  @Option(
      names = "--cloud",
      description = "Run in the workflow that the job file names, and wait for its result.")
  boolean cloud;

  RunCommand(Console console) {
    super(console);
  }

  @Override
  int execute(ResultPrinter printer) {
    if (tables != null && tables.isEmpty()) {
      throw new SwaploadException(ErrorCode.INVALID_ARGUMENT, "--tables names no table.");
    }
    RunOptions options =
        new RunOptions(
            requireNonNullElse(tables, List.of()),
            date,
            params,
            noPublish,
            force,
            resume,
            Backfill.of(from, to, step, force));
    return printer.print(cloud ? runInCloud(options) : runner().run(options));
  }

  private RunResult runInCloud(RunOptions options) {
    Reporter progress = progress();
    CloudRun run =
        new CloudRun(
            JobFile.readDeployed(requireNonNull(jobFile), console.environment()),
            console.environment(),
            progress);
    String execution = run.start(options);
    try (LedgerWatch unused = new LedgerWatch(this::runner, progress)) {
      return run.await(execution);
    }
  }
}
