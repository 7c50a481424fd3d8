package dev.swapload.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.DuckDb;
import dev.swapload.testing.aws.Minio;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.AvroExport;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.StorageStandIn;
import dev.swapload.testing.google.Warehouse;
import dev.swapload.testing.google.WarehouseStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that the stand-in for BigQuery reads itself. */
class BigQueryFilesTest extends FilesFixture {
  private WarehouseStandIn bigQuery;
  private Warehouse warehouse;

  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @BeforeEach
  void start() throws SQLException {
    bigQuery = new WarehouseStandIn(storage());
    warehouse = bigQuery.warehouse();
    environment.put("BIGQUERY_EMULATOR_HOST", bigQuery.uri().toString());
  }

  @AfterEach
  void stop() throws SQLException {
    bigQuery.close();
  }

  @Test
  void refusesWhatBigQueryWouldMisread() throws Exception {
    parquet("delta/a.parquet", 1);
    put("gs://staging/delta/_delta_log/0.json", "{}");
    loadFrom("delta/*.parquet", "");
    assertRefused(ErrorCode.INVALID_ARGUMENT, "Delta Lake");

    parquet("beam/p-00000-of-00002.parquet", 1);
    loadFrom("beam/", "");
    assertRefused(ErrorCode.NO_FILES, "is missing");

    put("gs://staging/old/a.avro", legacyAvro());
    loadFrom("old/", "");
    assertRefused(ErrorCode.VALUE_REJECTED, "legacy calendar");
    assertThat(warehouse.tables()).isEmpty();
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"avro", "parquet"})
  void aFileThatIsCompressedAsAWholeLoadsOnceItIsNot(String format) throws Exception {
    parquet("other/a.parquet", 1);
    byte[] file =
        format.equals("avro")
            ? AvroExport.of(List.of(BigQueryColumn.column("id", BigQueryType.INTEGER)))
                .bytes(List.of(List.of(1L)))
            : Files.readAllBytes(folder.resolve("one.parquet"));
    put("gs://staging/zipped/a." + format + ".gz", StorageStandIn.gzip(file));
    loadFrom("zipped/a." + format + ".gz", "");
    assertThat(onJob("run").json().at("/error/message").asText()).contains("Decompress");
    storage().encodeWithGzip(name -> name.startsWith("in/"));
    put("gs://staging/in/a." + format, file);
    loadFrom("in/", "");
    assertRefused(ErrorCode.SHARD_CORRUPT, "compressed as a whole", "upload it again without gzip");
    storage().encodeWithGzip(name -> false);
    put("gs://staging/in/a." + format, file);
    onJob("run").assertPublished();
    assertThat(warehouse.rows("FROM t")).isEqualTo("1");
  }

  @Test
  void partitionFoldersGiveTheColumnsThatTheTableHas() throws Exception {
    warehouse.execute("t", "CREATE TABLE t (id bigint, day date)");
    parquet("ev/day=2024-03-01/batch=1/a.parquet", 1);
    parquet("ev/day=2024-03-02/batch=1/a.parquet", 2);
    loadFrom("ev/", "");
    onJob("run").assertPublished();
    assertThat(warehouse.rows("FROM t ORDER BY id")).isEqualTo("1,2024-03-01;2,2024-03-02");

    parquet("ev/day=__HIVE_DEFAULT_PARTITION__/batch=1/a.parquet", 3);
    assertRefused(ErrorCode.SCHEMA_MISMATCH, "partition folders hold day", "skip: true");
    loadFrom("ev/", ", columns: {day: {skip: true}}");
    onJob("run").assertPublished();
    assertThat(warehouse.rows("SELECT id FROM t ORDER BY id")).isEqualTo("1;2;3");
  }

  @Test
  void filesInS3AreCopiedThroughStagingWhichMustBeInCloudStorage() throws Exception {
    environment.putAll(Minio.shared().environment());
    String bucket = Minio.shared().newBucket();
    IntConsumer put =
        id ->
            Minio.shared()
                .put(
                    bucket + "/ev/n=5/a.parquet",
                    Uncheck.get(() -> Files.readAllBytes(folder.resolve(id + ".parquet"))));
    for (int id : List.of(1, 2)) {
      duckDb(
          "COPY (SELECT %d::bigint AS id) TO %s"
              .formatted(id, DuckDb.literal(path(id + ".parquet"))));
    }
    String job =
        """
        target: {url: bigquery://test-project/mart}
        staging: %s/out
        tables: {t: {files: '%s/ev/'}}
        """;
    put.accept(1);
    write("mart.yaml", job.formatted(bucket, bucket));
    assertRefused(ErrorCode.INVALID_JOB, "needs staging: gs://BUCKET/PREFIX");

    write("mart.yaml", job.formatted("gs://staging", bucket));
    onJob("check").assertState("ready");
    onJob("run", "--no-publish").assertState("held");
    onJob("resume").assertPublished();
    assertThat(warehouse.rows("SELECT id, n FROM t")).isEqualTo("1,5");

    onJob("run", "--no-publish").assertState("held");
    put.accept(2);
    onJob("resume").assertFailed(ErrorCode.SHARD_CHANGED, bucket + "/ev/n=5/a.parquet");
    onJob("resume").assertPublished();
    assertThat(warehouse.rows("SELECT id, n FROM t")).isEqualTo("2,5");
    assertThat(storage().names("out/")).noneMatch(name -> name.endsWith(".parquet"));

    // S3's listing gave the replace no checksum, so only the size hints at a copy.
    Minio.shared()
        .put(bucket + "/ev/n=5/b.parquet", Files.readAllBytes(folder.resolve("1.parquet")));
    String append = job.formatted("gs://staging", bucket).replace("/ev/'", "/ev/', mode: append");
    write("mart.yaml", append);
    assertRefused(ErrorCode.DUPLICATE_KEY, "b.parquet may be a copy", "repeated_rows: add");
    write("mart.yaml", append.replace("append", "append, repeated_rows: add"));
    onJob("run").assertPublished();
    assertThat(warehouse.rows("SELECT id FROM t ORDER BY id")).isEqualTo("1;2");
  }

  @Test
  void aNewTableGetsEveryKeyAndOldFilesKeepItsAge() throws Exception {
    parquet("ev/n=1/a.parquet", 7);
    loadFrom("ev/*/a.parquet", ", pick: latest");
    onJob("run").assertPublished();
    String first = checkedAt();
    onJob("run").assertPublished();
    assertThat(checkedAt()).isEqualTo(first);

    parquet("ev/n=2/a.parquet", 7);
    onJob("run").assertPublished();
    assertThat(checkedAt()).isNotEqualTo(first);
    assertThat(warehouse.rows("SELECT id + n FROM t")).isEqualTo("9");
  }

  @Test
  void anOwnExportKeepsItsNamesAndGivesItsNewestRun() throws SQLException {
    db.execute("CREATE TABLE t AS SELECT 5 AS \"unit price\"");
    Path export =
        write(
            "export.yaml",
            "source: {url: '%s', password: '%s'}\ntarget: {url: gs://staging/own}\ntables: {t: }"
                .formatted(db.url(), db.password()));
    cli("run", export.toString(), "--json").assertPublished();
    cli("run", export.toString(), "--json").assertPublished();
    loadFrom("own/", "");

    onJob("run").assertPublished();
    assertThat(warehouse.rows("SELECT \"unit price\" FROM t")).isEqualTo("5");
    assertThat(onJob("status").json().at("/live/0/rows").asLong()).isOne();
  }

  @Test
  void aColumnThatTheSourceLostDoesNotTakeItsDefault() throws Exception {
    warehouse.execute(
        "t", "CREATE TABLE t (id bigint, price bigint DEFAULT 0); INSERT INTO t VALUES (1, 5)");
    parquet("lost/a.parquet", 1);
    loadFrom("lost/", "");
    onJob("run")
        .assertFailed(
            ErrorCode.SCHEMA_MISMATCH, "1 live row that would get the default in column \"price\"");

    parquet("whole/price=0/a.parquet", 1);
    loadFrom("whole/", "");
    onJob("run").assertPublished();
    loadFrom("lost/", "");
    assertRefused(ErrorCode.SCHEMA_MISMATCH, "lacks column \"price\"", "skip: true");

    loadFrom("lost/", ", columns: {price: {skip: true}}");
    onJob("run").assertPublished();
    assertThat(warehouse.rows("FROM t")).isEqualTo("1,0");
  }

  @Test
  void anAppendRefusesAFileThatIsNewOnlyInPart() throws Exception {
    parquet("log/a.parquet", 1);
    loadFrom("log/", ", mode: append");
    onJob("run").assertPublished();
    String first = checkedAt();
    onJob("run").assertPublished();
    assertThat(checkedAt()).as("the age goes on while no file comes").isEqualTo(first);

    duckDb("COPY (SELECT * FROM range(1, 3) r(id)) TO " + DuckDb.literal(path("two.parquet")));
    put("gs://staging/log/a.parquet", Files.readAllBytes(folder.resolve("two.parquet")));
    assertRefused(ErrorCode.DUPLICATE_KEY, "only whole files", "Leave only the new rows");

    parquet("log/a.parquet", 2);
    onJob("run").assertPublished();
    assertThat(warehouse.rows("FROM t ORDER BY id")).isEqualTo("1;2");
  }

  @Test
  void anAppendRemembersTheRowsThatItLoadedUntilItsTableIsDropped() throws Exception {
    parquet("log/a.parquet", 1);
    loadFrom("log/", ", mode: append");
    onJob("run", "--no-publish").assertState("held");
    parquet("log/a.parquet", 2);
    onJob("resume").assertFailed(ErrorCode.SHARD_CHANGED, "a.parquet", "swapload resume");

    onJob("resume").assertPublished();
    onJob("run").assertPublished();
    assertThat(warehouse.rows("FROM t")).isEqualTo("2");

    warehouse.delete("t");
    onJob("run").assertPublished();
    assertThat(warehouse.rows("FROM t")).isEqualTo("2");
  }

  @Test
  void aTransformGetsEveryKeyOfThePartitionFolders() throws Exception {
    warehouse.execute("t", "CREATE TABLE t (id bigint)");
    parquet("ev/n=5/a.parquet", 1);

    loadFrom("ev/", ", transform: 'SELECT id + n AS id FROM incoming'");

    onJob("check").assertState("ready");
    onJob("run").assertPublished();

    assertThat(warehouse.rows("FROM t")).isEqualTo("6");
  }

  @Test
  void aTableIsSkippedWhileItsFilesItsOptionsAndItsRowsStayTheSame() throws Exception {
    parquet("in/a.parquet", 1);
    loadFrom("in/", ", skip_unchanged: true");
    assertThat(stageOfRun()).isEqualTo("verified");
    String first = checkedAt();

    assertThat(onJob("check").json().at("/tables/0/action").asText()).isEqualTo("skip");
    assertThat(stageOfRun()).isEqualTo("unchanged");
    assertThat(onJob("run").json().at("/tables/0/rows").asInt()).isOne();
    assertThat(bigQuery.countJobs("_load_")).isOne();
    assertThat(checkedAt()).isNotEqualTo(first);

    warehouse.execute("t", "UPDATE t SET id = 9");
    assertThat(stageOfRun()).isEqualTo("verified");
    loadFrom("in/", ", skip_unchanged: true, checks: {min_rows: 1}");
    assertThat(stageOfRun()).isEqualTo("verified");
    parquet("in/a.parquet", 2);
    assertThat(stageOfRun()).isEqualTo("verified");
    onJob("rollback").assertState("rolled_back");
    assertThat(stageOfRun()).isEqualTo("verified");
    assertThat(stageOfRun()).isEqualTo("unchanged");
    assertThat(warehouse.rows("FROM t")).isEqualTo("2");
  }

  @Test
  void skippedFilesWhosePathShouldMoveOnKeepTheirAge() throws Exception {
    parquet("ev/1/a.parquet", 7);
    loadFrom("ev/*/a.parquet", ", pick: latest, skip_unchanged: true");
    onJob("run").assertPublished();
    String first = checkedAt();

    assertThat(stageOfRun()).isEqualTo("unchanged");
    assertThat(checkedAt()).isEqualTo(first);
  }

  private String stageOfRun() {
    return onJob("run").assertPublished().json().at("/tables/0/stage").asText();
  }

  private void loadFrom(String pattern, String options) {
    write(
        "mart.yaml",
        "target: {url: bigquery://test-project/mart}\nstaging: gs://staging/out\ntables: {t: {files: 'gs://staging/%s'%s}}"
            .formatted(pattern, options));
  }

  private void parquet(String name, int id) throws SQLException, IOException {
    duckDb(
        "COPY (SELECT %d::bigint AS id) TO %s".formatted(id, DuckDb.literal(path("one.parquet"))));
    put("gs://staging/" + name, Files.readAllBytes(folder.resolve("one.parquet")));
  }
}
