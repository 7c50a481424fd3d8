package dev.swapload.cli;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Engine;
import dev.swapload.job.Job;
import dev.swapload.job.file.JobFile;
import dev.swapload.job.file.JobText;
import dev.swapload.report.Rejects;
import dev.swapload.store.Uris;
import dev.swapload.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rejects",
    description = {
      "Print the bad rows of a job's last run.",
      "JOB may also be a database URL, together with --job. The password then comes from the"
          + " environment variable SWAPLOAD_PASSWORD."
    },
    footer = {
      "%nExamples:",
      "  swapload rejects mart.yaml --tables orders",
      "  swapload rejects postgresql://app@localhost/shop --job load:orders"
    })
final class RejectsCommand extends BaseCommand {

  /** These characters could move a terminal's cursor, or hide or reorder text. */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private static final String CONSOLE_QUERY =
      "SELECT job, run_id, uri, row_no, cause, %s FROM swapload.rejects JOIN swapload.runs USING"
          + " (run_id) JOIN swapload.shards USING (run_id, table_no, uri_digest, part)%s WHERE"
          + " cause_no = 0 ORDER BY started_at DESC, uri, row_no LIMIT 1000";

  @Parameters(paramLabel = "JOB", description = "The job file: a path, or a gs:// or s3:// URI.")
  String jobFile = "";

  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "The run whose bad rows to print. Default: the latest.")
  @Nullable String run;

  @Option(names = "--tables", split = ",", paramLabel = "NAME", description = "Only these tables.")
  List<String> tables = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Print at most this many rows. Default: ${DEFAULT-VALUE}.")
  int limit = 1000;

  @Option(
      names = "--job",
      paramLabel = "NAME",
      description = "With a database URL: the job's name. For `swapload load`, it is load:TABLE.")
  @Nullable String jobName;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "With a PostgreSQL URL: the schema of the job's tables. Default: public.")
  @Nullable String schema;

  @Option(
      names = "--ledger-schema",
      paramLabel = "NAME",
      description =
          "With a database URL: the schema in which swapload records its runs. Default: swapload.")
  @Nullable String ledgerSchema;

  /** The option exists only so that its refusal can say what to do in its place. */
  @Option(names = "--cloud", hidden = true)
  boolean cloud;

  @Override
  int execute(ResultPrinter printer) {
    if (cloud) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "rejects has no --cloud, since the workflow's history would keep the rows' text. Run it"
              + " without --cloud on a machine that reaches the database. Or run this query as the"
              + " job's database user in a SQL console, such as Cloud SQL Studio, with your"
              + " target.ledger_schema in place of swapload: %s. On MySQL the rows' text is in"
              + " another table, so use this query, with your database's name in place of shop: %s",
          CONSOLE_QUERY.formatted("row_text", ""),
          CONSOLE_QUERY.formatted(
              "t.row_text",
              " LEFT JOIN shop_old.swapload_rejects t USING (run_id, table_no, uri_digest,"
                  + " row_no)"));
    }
    if (limit < 1) {
      throw ErrorCode.INVALID_ARGUMENT.exception("--limit must be 1 or more.");
    }
    Rejects.Query query = new Rejects.Query(run, tables, limit);
    Rejects rejects =
        Engine.ofScheme(Uris.scheme(jobFile)).isPresent() ? ofUrl(query) : ofJobFile(query);
    return printer.print(rejects, () -> describe(rejects), rejects.warnings(), null);
  }

  private Rejects ofUrl(Rejects.Query query) {
    if (jobName == null) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "With a URL, give --job. `swapload status URL` lists the jobs.");
    }
    DatabaseSpec database = databaseAt(jobFile, schema, ledgerSchema);
    return wiring().rejectsOf(database, jobName, query, progress());
  }

  private Rejects ofJobFile(Rejects.Query query) {
    if (jobName != null || schema != null || ledgerSchema != null) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--job, --schema and --ledger-schema are for a database's URL. Leave them out.");
    }
    Job job = JobFile.read(JobText.at(jobFile, wiring().store()), environment());
    if (!(job.target() instanceof DatabaseSpec database)) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "Job %s writes to a folder or BigQuery, where no row is rejected. `swapload status` shows"
              + " why a run failed.",
          job.name());
    }
    return wiring().rejectsOf(database, job.name(), query, progress());
  }

  private static String describe(Rejects rejects) {
    List<String> lines = new ArrayList<>();
    String shard = "";
    for (Rejects.Row row : rejects.rows()) {
      String heading = "Table " + row.table() + ", shard " + row.shard();
      if (!heading.equals(shard)) {
        lines.add(heading);
      }
      shard = heading;
      lines.add("  row " + row.row() + ": " + row.cause());
      if (row.text() != null) {
        lines.add("    " + row.text());
      }
    }
    lines.add(
        "Run %s has %s.".formatted(rejects.run(), Spelling.counted(rejects.rejected(), "bad row")));
    return lines.stream().map(RejectsCommand::escaped).collect(Collectors.joining("\n"));
  }

  private static String escaped(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04X".formatted(found.group().codePointAt(0)));
  }
}
