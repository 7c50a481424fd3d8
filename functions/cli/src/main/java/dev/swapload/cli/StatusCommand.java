package dev.swapload.cli;

import static java.util.stream.Collectors.joining;

import dev.swapload.cli.output.Amounts;
import dev.swapload.cli.output.Metrics;
import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.cli.output.ResultText;
import dev.swapload.cli.output.TextTable;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Engine;
import dev.swapload.job.yaml.Durations;
import dev.swapload.report.DatabaseStatus;
import dev.swapload.report.JobStatus;
import dev.swapload.report.RunResult;
import dev.swapload.store.Uris;
import dev.swapload.target.database.ledger.History;
import dev.swapload.workflow.WorkflowArgument;
import dev.swapload.workflow.WorkflowArgument.StatusOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = {
      "Show the current run, recent runs, and the age of each live table.",
      "If JOB is a database URL, list every job in that database. The password then comes from the"
          + " environment variable SWAPLOAD_PASSWORD."
    },
    footer = {
      "%nExamples:",
      "  swapload status mart.yaml --max-age 26h",
      "  swapload status mart.yaml --html mart.html",
      "  swapload status postgresql://app@localhost/shop --format prometheus"
    })
final class StatusCommand extends JobCommand {
  enum Format {
    TEXT,
    PROMETHEUS
  }

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "text or prometheus. Default: text.")
  Format format = Format.TEXT;

  @Option(
      names = "--ledger-schema",
      paramLabel = "NAME",
      description =
          "With a database URL: the schema in which swapload records its runs. Default: swapload.")
  @Nullable String ledgerSchema;

  @Option(
      names = "--max-age",
      paramLabel = "TIME",
      description = "Exit with status 6 if a table is older than this, such as 26h.")
  @Nullable String maxAge;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write an HTML page with trends and each run's timeline.")
  @Nullable Path page;

  @Override
  int execute(ResultPrinter printer) {
    if (json && format == Format.PROMETHEUS) {
      throw ErrorCode.INVALID_ARGUMENT.exception("Give either --json or --format prometheus.");
    }
    return Engine.ofScheme(Uris.scheme(jobFile)).isPresent()
        ? showDatabase(printer)
        : showJob(printer);
  }

  private int showDatabase(ResultPrinter printer) {
    if (cloud || maxAge != null || page != null) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--cloud, --max-age and --html are for one job. Give its file in place of the URL, or"
              + " leave them out.");
    }
    DatabaseSpec database = databaseAt(jobFile, null, ledgerSchema);
    DatabaseStatus status = wiring().statusOf(database, progress());
    List<String> warnings =
        status.jobs().isEmpty()
            ? List.of(
                "The schema %s has no record of a job in this database. If the ledger is elsewhere, give --ledger-schema."
                    .formatted(database.schemas().ledger()))
            : List.of();
    return printer.print(
        status,
        () -> format == Format.PROMETHEUS ? Metrics.of(status) : list(status, printer.width()),
        warnings,
        null);
  }

  private int showJob(ResultPrinter printer) {
    if (ledgerSchema != null) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--ledger-schema is for a database's URL. A job file has target.ledger_schema.");
    }
    Optional<Duration> limit = Optional.ofNullable(maxAge).flatMap(Durations::parse);
    if (maxAge != null && limit.isEmpty()) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--max-age must be a duration, such as 90m, 26h or 2d.");
    }
    int runs = page == null ? StatusOptions.DEFAULTS.runs() : History.KEPT_RUNS;
    JobStatus status =
        perform(WorkflowArgument.of(new StatusOptions(runs, limit.orElse(null))), JobStatus.class);
    if (page != null) {
      write(page, StatusPage.of(status));
    }
    return printer.print(
        status,
        () -> format == Format.PROMETHEUS ? Metrics.of(status) : describe(status, printer.width()),
        status.warnings(),
        status.staleError().orElse(null));
  }

  private static void write(Path file, String html) {
    try {
      Files.writeString(file, html);
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot write the HTML page: " + e);
    }
  }

  private static String describe(JobStatus status, int width) {
    if (status.runs().isEmpty()) {
      return "Job " + status.job() + " has never run.";
    }
    List<String> sections = new ArrayList<>();
    sections.add("Job %s, run %s: %s".formatted(status.job(), status.run(), status.state()));
    if (!status.tables().isEmpty()) {
      sections.add(ResultText.tables(status.runs().get(0), width));
    }

    String comparisons =
        status.tables().stream()
            .flatMap(table -> ResultText.comparison(table).stream())
            .collect(joining("\n"));
    if (!comparisons.isEmpty()) {
      sections.add(comparisons);
    }
    Failure error = status.runs().get(0).error();
    if (error != null) {
      sections.add(error.code() + ": " + error.message() + "\nNext: " + error.advice());
    }
    TextTable runs = new TextTable("RUN", "STATE", "STARTED", ">TOOK", ">ROWS");
    for (RunResult run : status.runs()) {
      String started = Amounts.moment(run.startedAt());
      runs.add(
          run.run(), run.outcome(), started, Amounts.took(run.duration()), ResultText.rows(run));
    }
    sections.add(runs.toString());
    TextTable live = new TextTable("LIVE TABLE", ">ROWS", "PUBLISHED", ">AGE");
    for (JobStatus.Live table : status.live()) {
      String published = Amounts.moment(table.publishedAt());
      live.add(table.name(), table.rows(), published, Amounts.since(table.checkedAt()));
    }
    sections.add(live.within(width));
    return String.join("\n\n", sections);
  }

  private static String list(DatabaseStatus database, int width) {
    if (database.jobs().isEmpty()) {
      return "";
    }
    TextTable jobs = new TextTable("JOB", "SCHEMA", "STATE", "STARTED", ">TOOK", ">ROWS", ">AGE");
    List<String> errors = new ArrayList<>();
    for (DatabaseStatus.Entry entry : database.jobs()) {
      JobStatus job = entry.status();
      RunResult run = job.runs().get(0);
      Instant oldest =
          job.live().stream()
              .flatMap(table -> Stream.ofNullable(table.checkedAt()))
              .min(Comparator.naturalOrder())
              .orElse(null);
      jobs.add(
          job.job(),
          entry.schema(),
          run.state(),
          Amounts.moment(run.startedAt()),
          Amounts.took(run.duration()),
          ResultText.rows(run),
          Amounts.since(oldest));
      Failure error = run.error();
      if (error != null) {
        errors.add("Job %s, %s: %s".formatted(job.job(), error.code(), error.message()));
      }
    }
    return Stream.concat(Stream.of(jobs.within(width)), errors.stream()).collect(joining("\n\n"));
  }
}
