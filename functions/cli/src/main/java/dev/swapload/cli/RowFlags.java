package dev.swapload.cli;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Backfill;
import dev.swapload.job.RunOptions;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which rows a run is for. */
final class RowFlags {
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
      description = "The first day of a backfill of the tables in mode window.")
  @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "YYYY-MM-DD", description = "The last day of the backfill.")
  @Nullable LocalDate to;

  @Option(
      names = "--step",
      paramLabel = "DAYS",
      description = "Publish the backfill in slices of this length, such as 1d or 7d.")
  @Nullable String step;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "A value for @NAME in queries and {param.NAME} in paths.")
  Map<String, String> params = new HashMap<>();

  RunOptions options(boolean noPublish, boolean force, boolean resume) {
    if (tables != null && tables.isEmpty()) {
      throw ErrorCode.INVALID_ARGUMENT.exception("--tables names no table.");
    }
    return new RunOptions(
        requireNonNullElse(tables, List.of()),
        date,
        params,
        noPublish,
        force,
        resume,
        Backfill.of(from, to, step, force));
  }
}
