package dev.swapload.cli;

import static java.util.Objects.requireNonNull;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.Operation;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Checks;
import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.job.ColumnRules;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.ExportMethod;
import dev.swapload.job.Job;
import dev.swapload.job.PathTemplate;
import dev.swapload.job.Readiness;
import dev.swapload.job.RunOptions;
import dev.swapload.job.TableSpec;
import dev.swapload.job.file.DatabaseUrl;
import dev.swapload.job.file.OneTableJob;
import dev.swapload.report.RunResult;
import dev.swapload.run.Runner;
import dev.swapload.source.files.ShardNumbers;
import dev.swapload.store.Glob;
import dev.swapload.store.Uris;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    description = "Load files into one table, replacing its rows. Needs no job file.",
    footer = {
      "%nExample:",
      "  swapload load 'orders-*.avro' --to mysql://app@localhost/shop --table orders"
    })
final class LoadCommand extends BaseCommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Paths, or gs:// or s3:// URIs, which may hold wildcards.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "URL",
      description =
          "postgresql://user@host/database or mysql://user@host/database. The password comes from"
              + " the environment variable SWAPLOAD_PASSWORD.")
  String url = "";

  @Option(
      names = "--table",
      required = true,
      paramLabel = "NAME",
      description = "The table to replace or create.")
  String table = "";

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "The table's schema, on PostgreSQL only. Default: public.")
  @Nullable String schema;

  @Option(
      names = "--ledger-schema",
      paramLabel = "NAME",
      description = "The schema in which swapload records its runs. Default: swapload.")
  @Nullable String ledgerSchema;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "replace, or sync to change only the rows that differ. Default: replace.")
  WholeTableMode mode = WholeTableMode.REPLACE;

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description =
          "The primary key, if the table is created. With --mode sync, also the columns by which"
              + " rows are matched.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "avro, csv, tsv, json or parquet. Default: taken from the file extension.")
  @Nullable String format;

  @Mixin CsvFlags csv = new CsvFlags();

  @Option(
      names = "--expected-rows",
      paramLabel = "N",
      description = "Fail unless the files hold this many rows.")
  @Nullable Long expectedRows;

  @Option(
      names = "--max-rejects",
      paramLabel = "LIMIT",
      description =
          "Leave out up to this many bad rows and publish the rest, such as 100 or 0.1%%.")
  @Nullable String maxRejects;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "How many loads and index builds run in parallel. Default: ${DEFAULT-VALUE}.")
  int workers = Job.DEFAULT_WORKERS;

  @Option(
      names = "--force",
      description =
          "Publish even if the files are empty, are only part of a numbered export, or hold far"
              + " fewer rows than the table.")
  boolean force;

  @Override
  Operation operation() {
    return Operation.LOAD;
  }

  @Override
  int execute(ResultPrinter printer) {
    List<String> named = files.stream().map(Uris::absolute).toList();
    List<PathTemplate> paths = named.stream().map(PathTemplate::literal).toList();

    if (!force && named.size() > 1 && named.stream().allMatch(path -> new Glob(path).isLiteral())) {
      ShardNumbers.requireNoGap(named);
    }
    TableSpec spec =
        new TableSpec(
            table,
            null,
            null,
            paths,
            csv.withFormat(format),
            ColumnRules.DEFAULTS,
            mode.spec(),
            null,
            Checks.expecting(expectedRows)
                .rejecting(maxRejects == null ? null : MaxRejects.parse(maxRejects)),
            Readiness.AT_ONCE,
            key,
            List.of(),
            null,
            ExportMethod.QUERY,
            false);
    DatabaseSpec target = DatabaseUrl.parse(url, environment().get("SWAPLOAD_PASSWORD"), schema);
    printer.onSignal(JobCommand.INTERRUPTED);
    Runner runner = runner(OneTableJob.of(target, ledgerSchema, spec, workers));
    RunResult result = runner.run(RunOptions.forcing(force));
    return printer.print(
        result.state() == RunResult.State.FAILED ? discard(runner, result) : result);
  }

  /** Drops what a failed load staged, since without a job file it cannot be resumed or aborted. */
  private static RunResult discard(Runner runner, RunResult failed) {
    try {
      runner.discard(requireNonNull(failed.run()));
      return failed.tables().stream().anyMatch(loaded -> loaded.rows() > 0)
          ? failed.withWarning(
              "A load cannot be resumed, so the rows that it had loaded are dropped.")
          : failed;
    } catch (SwaploadException e) {
      return failed.withWarning(
          "The import table could not be dropped, and stays until the next load of this table: "
              + e.getMessage());
    }
  }
}
