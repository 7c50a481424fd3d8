package dev.swapload.gcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.JobStatistics.QueryStatistics;
import com.google.cloud.bigquery.JobStatus;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.QueryParameterValue;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableDefinition;
import com.google.cloud.bigquery.TableId;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.RunParameters;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.source.Export;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.Source;
import dev.swapload.source.SourceTable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Exports with EXPORT DATA. Unlike an extract job it reads views, queries and the streaming buffer,
 * and counts the rows that it wrote.
 */
final class BigQuerySource implements Source {
  private static final Pattern TABLE_NAME = Pattern.compile("(.+)\\.([^.]+)\\.([^.]+)");
  private static final Pattern FINAL_SEMICOLON = Pattern.compile(";\\s*\\z");

  /** The client does not retry an insert that got a server error. */
  private static final RetryPolicy<Object> BRIEFLY =
      RetryPolicy.builder()
          .handleIf(
              thrown ->
                  thrown instanceof BigQueryException e
                      && BigQueryErrors.ofRequest(e).code().isTransient())
          .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(4))
          .withMaxRetries(3)
          .build();

  private final BigQuery bigQuery;

  private BigQuerySource(BigQuery bigQuery) {
    this.bigQuery = bigQuery;
  }

  static Source connect(Map<String, String> environment) {
    BigQueryOptions.Builder options = BigQueryOptions.newBuilder();
    Endpoints.configure(options, environment.get("BIGQUERY_EMULATOR_HOST"), ErrorCode.SOURCE_ERROR);
    return new BigQuerySource(options.build().getService());
  }

  @Override
  public SourceTable describe(SourceSpec source, TableSpec table, RunParameters parameters) {
    String query = table.query();
    return call(
        () ->
            query == null
                ? describeTable(source, requireNonNull(table.from()), parameters)
                : describeQuery(source, query, parameters));
  }

  @Override
  public ExportStatus ensureStarted(Export export) {
    Job job = call(() -> findOrStart(export));
    if (job == null || !JobStatus.State.DONE.equals(job.getStatus().getState())) {
      return new ExportStatus.Running();
    }
    if (job.getStatus().getError() != null) {
      return BigQueryErrors.ofJob(job.getStatus().getError());
    }
    // An empty result may come with no counts. Were it not empty, its shards would contradict
    // these.
    QueryStatistics.ExportDataStats counts =
        job.<QueryStatistics>getStatistics().getExportDataStats();
    return counts == null
        ? new ExportStatus.Done(0, 0)
        : new ExportStatus.Done(
            requireNonNullElse(counts.getFileCount(), 0L),
            requireNonNullElse(counts.getRowCount(), 0L));
  }

  @Override
  public void cancel(Export export) {
    call(() -> bigQuery.cancel(jobId(export)));
  }

  private SourceTable describeTable(SourceSpec source, String name, RunParameters parameters) {
    Matcher parts = TABLE_NAME.matcher(name);
    Table table =
        parts.matches()
            ? bigQuery.getTable(TableId.of(parts.group(1), parts.group(2), parts.group(3)))
            : null;
    if (table == null) {
      throw new SwaploadException(
          ErrorCode.SOURCE_ERROR, "BigQuery has no table or view " + name + ".");
    }
    String from = " FROM " + BigQueryColumns.quote(name);
    Job dryRun = dryRun(source, "SELECT *" + from, parameters);
    QueryStatistics statistics = dryRun.getStatistics();
    TableDefinition definition = table.getDefinition();
    boolean isTable = definition.getType().equals(TableDefinition.Type.TABLE);
    // Only a table's own schema has REQUIRED and precisions; a view's stored one can be out of
    // date.
    BigQueryColumns columns =
        new BigQueryColumns(
            isTable ? requireNonNull(definition.getSchema()) : statistics.getSchema());
    String sql =
        "SELECT "
            + columns.selectList()
            + from
            + (isTable ? " FOR SYSTEM_TIME AS OF @snapshot_time" : "");
    return described(source, dryRun, columns, sql, isTable);
  }

  private SourceTable describeQuery(SourceSpec source, String text, RunParameters parameters) {
    String query = FINAL_SEMICOLON.matcher(text).replaceFirst("").strip();
    Job dryRun = dryRun(source, query, parameters);
    QueryStatistics statistics = dryRun.getStatistics();
    if (!QueryStatistics.StatementType.SELECT.equals(statistics.getStatementType())) {
      throw new SwaploadException(
          ErrorCode.SOURCE_ERROR,
          "its query must be one SELECT, and BigQuery takes it for "
              + statistics.getStatementType()
              + ".");
    }
    BigQueryColumns columns = new BigQueryColumns(statistics.getSchema());
    String sql =
        columns.areExportable()
            ? query
            : "SELECT " + columns.selectList() + " FROM (\n" + query + "\n)";
    return described(source, dryRun, columns, sql, query.contains("@snapshot_time"));
  }

  private static SourceTable described(
      SourceSpec source, Job dryRun, BigQueryColumns columns, String sql, boolean readsSnapshot) {
    QueryStatistics statistics = dryRun.getStatistics();
    return new SourceTable(
        columns.columns(),
        requireNonNullElse(statistics.getTotalBytesProcessed(), 0L),
        // BigQuery's clock, since it refuses a snapshot that lies in its future.
        Instant.ofEpochMilli(statistics.getCreationTime()),
        new ExportQuery(source.project(), dryRun.getJobId().getLocation(), sql, readsSnapshot));
  }

  private Job dryRun(SourceSpec source, String sql, RunParameters parameters) {
    // Only a stand-in for the snapshot, so a little early: this machine's clock may run fast.
    Instant snapshot = parameters.runTime().minusSeconds(1);
    JobId id = JobId.newBuilder().setProject(source.project()).setRandomJob().build();
    return bigQuery.create(
        JobInfo.of(id, query(sql, parameters, snapshot).setDryRun(true).build()));
  }

  /** Null if the job has only just been started. */
  private @Nullable Job findOrStart(Export export) {
    Job job = bigQuery.getJob(jobId(export));
    if (job == null) {
      // The pattern comes from a staging folder that holds no quote or backslash.
      String sql =
          "EXPORT DATA OPTIONS (uri = '"
              + export.pattern()
              + "', format = 'AVRO', compression = 'SNAPPY',"
              + " use_avro_logical_types = true, overwrite = true) AS\n"
              + export.query().sql();
      try {
        bigQuery.create(
            JobInfo.of(jobId(export), query(sql, export.parameters(), export.snapshot()).build()));
      } catch (BigQueryException e) {
        // Another process, or a request whose reply was lost, has started it.
        if (e.getCode() != 409) {
          throw e;
        }
      }
    }
    return job;
  }

  private static QueryJobConfiguration.Builder query(
      String sql, RunParameters parameters, Instant snapshot) {
    Map<String, QueryParameterValue> values = new TreeMap<>();
    parameters
        .params()
        .forEach((name, value) -> values.put(name, QueryParameterValue.string(value)));
    values.put("run_date", QueryParameterValue.date(parameters.runDate().toString()));
    values.put("run_time", timestamp(parameters.runTime()));
    values.put("snapshot_time", timestamp(snapshot));
    return QueryJobConfiguration.newBuilder(sql).setUseLegacySql(false).setNamedParameters(values);
  }

  private static QueryParameterValue timestamp(Instant instant) {
    return QueryParameterValue.timestamp(ChronoUnit.MICROS.between(Instant.EPOCH, instant));
  }

  private static JobId jobId(Export export) {
    return JobId.newBuilder()
        .setProject(export.query().project())
        .setLocation(export.query().location())
        .setJob(export.id())
        .build();
  }

  private static <T extends @Nullable Object> T call(Supplier<T> request) {
    try {
      return Failsafe.with(BRIEFLY).get(request::get);
    } catch (BigQueryException e) {
      throw BigQueryErrors.ofRequest(e);
    }
  }
}
