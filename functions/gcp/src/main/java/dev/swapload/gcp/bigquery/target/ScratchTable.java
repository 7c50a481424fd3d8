package dev.swapload.gcp.bigquery.target;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobConfiguration;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.JobStatistics;
import com.google.cloud.bigquery.LoadJobConfiguration;
import com.google.cloud.bigquery.ParquetOptions;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import dev.swapload.error.ErrorCode;
import dev.swapload.gcp.bigquery.BigQueryTable;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.target.batch.ExportedFiles;
import dev.swapload.target.batch.ExportedRun;
import dev.swapload.util.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A table in which a run keeps rows until its publish. It expires by itself.
 *
 * @param suffix tells it from the run's other scratch tables
 */
public record ScratchTable(DatasetClient dataset, ExportedRun run, String suffix) {
  public static final String PREFIX = "_swapload_";

  /** A held run may wait over a weekend. A resume fills the table again. */
  private static final Duration LIFETIME = Duration.ofDays(3);

  /** BigQuery's limit for one load job. */
  private static final int MOST_FILES = 10_000;

  void startLoad(LoadedTypes types, HiveFolders folders) {
    List<String> uris = types.files().objects().stream().map(StoredObject::uri).toList();
    start(
        LoadJobConfiguration.newBuilder(id(), uris, formatOf(uris))
            .setCreateDisposition(JobInfo.CreateDisposition.CREATE_NEVER)
            .setWriteDisposition(JobInfo.WriteDisposition.WRITE_TRUNCATE)
            .setUseAvroLogicalTypes(true)
            .setHivePartitioningOptions(folders.options())
            .setDecimalTargetTypes(types.decimalTargetTypes())
            .build());
  }

  /** Returns how many rows the load brought. */
  long awaitLoad(ExportedFiles files) {
    JobStatistics.LoadStatistics load = await().getStatistics();
    long rows = requireNonNullElse(load.getOutputRows(), 0L);
    if (files.rows() != null && files.rows() != rows) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "the source has %s, but BigQuery loaded %,d.",
          Spelling.counted(files.rows(), "row"), rows);
    }
    return rows;
  }

  void fillWith(String query) {
    start(
        dataset
            .query(query, Map.of())
            .setDestinationTable(id())
            .setCreateDisposition(JobInfo.CreateDisposition.CREATE_NEVER)
            .setWriteDisposition(JobInfo.WriteDisposition.WRITE_TRUNCATE)
            .build());
    await();
  }

  Rows rows() {
    BigQueryTable table = dataset.table(id().getTable());
    if (table == null) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "its scratch table in BigQuery has expired. `swapload resume` loads it again.");
    }
    return Rows.of(dataset.quoted(table.name()), table.fields());
  }

  void delete() {
    dataset.call(client -> client.delete(id()));
  }

  /** Creates the table before the job fills it, so that it expires even if this process dies. */
  private void start(JobConfiguration job) {
    dataset.call(
        client -> {
          client.delete(id());
          return client.create(expiring());
        });
    dataset.start(jobName(), () -> job);
  }

  private Job await() {
    Job job = dataset.await(jobName());
    // Google does not say whether the expiry outlasts a job that replaces the schema.
    dataset.call(client -> client.update(expiring()));
    return job;
  }

  private TableInfo expiring() {
    return TableInfo.newBuilder(id(), StandardTableDefinition.newBuilder().build())
        .setExpirationTime(Instant.now().plus(LIFETIME).toEpochMilli())
        .build();
  }

  private TableId id() {
    return dataset.id(PREFIX + run.id().replace('-', '_') + "_" + suffix);
  }

  private String jobName() {
    return BigQueryWriter.jobName(run, "load_" + suffix);
  }

  /** Takes only Avro and Parquet, since BigQuery would guess the types of a text file. */
  static FormatOptions formatOf(List<String> uris) {
    if (uris.size() > MOST_FILES
        || uris.stream().anyMatch(uri -> Uris.isLocal(uri) || uri.contains("*"))) {
      throw ErrorCode.INVALID_JOB.exception(
          "BigQuery loads at most %,d files for a table. They must be in a bucket, and have no * in"
              + " their names.",
          MOST_FILES);
    }
    if (uris.stream().allMatch(uri -> uri.endsWith(".avro"))) {
      return FormatOptions.avro();
    }
    if (uris.stream().allMatch(uri -> uri.endsWith(".parquet"))) {
      return ParquetOptions.newBuilder().setEnableListInference(true).setEnumAsString(true).build();
    }
    throw ErrorCode.INVALID_JOB.exception(
        "for BigQuery, its files must all end in .avro, or all in .parquet. Decompress such files"
            + " if they are compressed as a whole, rename them if they lack the extension, and"
            + " convert any others.");
  }
}
