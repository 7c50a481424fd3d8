package dev.swapload.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.store.Uris;
import dev.swapload.testing.aws.Minio;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.testing.google.WarehouseStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Holds each kind of target to the one lifecycle. */
class LifecycleTest {
  @Nested
  class Database extends TableLifecycleContract {
    private final TestDatabase target = PostgresServer.shared().newDatabase();

    @AfterEach
    void dropTarget() {
      target.close();
    }

    @Override
    String target() {
      return "target: " + target.targetYaml() + "\nstaging: staged";
    }

    @Test
    void aRunThatNeedsItsSourceSaysThatTheJobHasLostIt() {
      table("query: 'SELECT id, day, 6 / (n - 1) AS n FROM t'");
      onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "division by zero");
      db.execute("UPDATE t SET n = 2");

      write("mart.yaml", "target: " + target.targetYaml() + "\ntables: {t: {files: t.csv}}");
      onJob("resume").assertFailed(ErrorCode.INVALID_JOB, "Restore the source");

      table("");
      onJob("resume").assertPublished();
      assertThat(live()).isEqualTo("6;6;6");
    }

    @Override
    String live() {
      return target.count("pg_tables WHERE schemaname = 'public'") == 0
          ? ""
          : String.join(";", target.column("SELECT n FROM t ORDER BY id"));
    }
  }

  @Nested
  @Tag("slow")
  class BigQuery extends TableLifecycleContract {
    private WarehouseStandIn bigQuery;

    @BeforeEach
    void startBigQuery() throws SQLException {
      bigQuery = new WarehouseStandIn(google.storage());
      environment.put("BIGQUERY_EMULATOR_HOST", bigQuery.uri().toString());
    }

    @AfterEach
    void stopBigQuery() throws SQLException {
      bigQuery.close();
    }

    @Override
    void acceptUnknownColumn(String name) {
      assertThat(bigQuery.takeRefusals())
          .allMatch(refusal -> refusal.contains("Unrecognized name: " + name));
    }

    @Override
    String target() {
      return "target: {url: bigquery://test-project/mart}\nstaging: gs://staging/out";
    }

    @Override
    String live() throws SQLException {
      return bigQuery.warehouse().tables().containsKey("t")
          ? bigQuery.warehouse().rows("SELECT n FROM t ORDER BY id")
          : "";
    }
  }

  @Nested
  @Tag("slow")
  class S3Folder extends LifecycleContract {
    private String bucket;

    @BeforeEach
    void makeBucket() {
      environment.putAll(Minio.shared().environment());
      bucket = Minio.shared().newBucket();
    }

    @Override
    String target() {
      return "target: {url: '%s/out', format: csv}".formatted(bucket);
    }

    /** Reads the published runs from the oldest, of which each replaces the rows that it has. */
    @Override
    String live() {
      Minio minio = Minio.shared();
      Map<String, String> rows = new TreeMap<>();
      minio
          .client()
          .listObjectsV2(request -> request.bucket(Minio.bucket(bucket)))
          .contents()
          .stream()
          .filter(object -> object.key().endsWith("/manifest.json"))
          .sorted(Comparator.comparing(S3Object::lastModified))
          .flatMap(
              manifest -> minio.list(Uris.parent(bucket + "/" + manifest.key()) + "t/").stream())
          .flatMap(file -> new String(minio.get(file), UTF_8).lines().skip(1))
          .map(line -> line.split(","))
          .forEach(row -> rows.put(row[0], row[2]));
      return String.join(";", rows.values());
    }
  }

  @Nested
  class Folder extends LifecycleContract {
    private String format = "format: csv";

    @Override
    String target() {
      return "target: {url: 'file://%s', %s}".formatted(folder.resolve("out"), format);
    }

    /** Reads the published runs from the oldest, of which each replaces the rows that it has. */
    @Override
    String live() throws IOException {
      Map<String, String> rows = new TreeMap<>();
      for (Path run : published()) {
        try (Stream<Path> files = Files.list(run.resolve("t"))) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(","))
                .forEach(row -> rows.put(row[0], row[2]));
          }
        }
      }
      return String.join(";", rows.values());
    }

    private List<Path> published() throws IOException {
      try (Stream<Path> files = Files.walk(folder)) {
        return files
            .filter(file -> file.endsWith("manifest.json"))
            .sorted(Comparator.comparing(file -> file.toFile().lastModified()))
            .map(Path::getParent)
            .toList();
      }
    }

    @Test
    void fromRenamesAColumnInTheFilesAndTheManifest() throws IOException {
      table("columns: {n: {from: id}}");
      onJob("check").assertFailed(ErrorCode.SCHEMA_MISMATCH, "has both", "in a query");
      table(
          "query: 'SELECT id, day FROM t', columns: {n: {from: id}}, split: {column: id, parts:"
              + " 1}");

      onJob("run").assertPublished();

      Path run = published().get(0);
      assertThat(run.resolve("t/part-000000000000.csv")).content().startsWith("\"n\",\"day\"\n1,");
      assertThat(run.resolve("manifest.json")).content().contains("\"name\":\"n\"");
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        value = {
          "mode: append | mode: window | " + WINDOW + " | 3",
          "mode: merge | mode: window | " + WINDOW + " | 3",
          "mode: window, window: {column: day, days: 3, where: n > 1} | in a query | query: 'SELECT"
              + " * FROM t WHERE n > 1', mode: window, window: {column: day, days: 3} | 2;3",
          "transform: 'SELECT id, day, -n FROM incoming' | in a query | query: 'SELECT id, day, -n"
              + " AS n FROM t' | -1;-2;-3",
          "columns: {n: {allow: [round]}} | in a query | query: 'SELECT id, day, (n / 2.0)::int AS"
              + " n FROM t' | 1;1;2",
          "checks: {sql: {any: SELECT 1}} | the job that loads the files | \"\" | 1;2;3",
          "verify: content | Remove it | verify: count | 1;2;3",
          "indexes: [n] | Remove them | \"\" | 1;2;3",
          "files: a.csv | copy them | \"\" | 1;2;3"
        })
    void aRefusedOptionNamesAWayOut(String refused, String advice, String instead, String rows)
        throws IOException {
      table(refused);
      onJob("run")
          .assertFailed(ErrorCode.INVALID_JOB, "a folder as the target does not take", advice);

      table(instead);
      onJob("run", "--date", "2024-03-03").assertPublished();
      assertThat(live()).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        value = {
          "max_rate: 1MB | source.workers",
          "atomic: false | all tables at once",
          "publish: {timeout: 1m} | no locks",
          "checks: {sql: {any: SELECT 1}} | the job that loads the files"
        })
    void aKeyThatIsForADatabaseIsRefused(String key, String advice) throws IOException {
      table("");
      Files.writeString(folder.resolve("mart.yaml"), "\n" + key, StandardOpenOption.APPEND);

      onJob("run").assertFailed(ErrorCode.INVALID_JOB, advice);
    }

    @Test
    void anotherFormatKeepsTheJournal() throws IOException {
      table("");
      onJob("run").assertPublished();
      format = "format: csv, gzip: true";
      table("");
      db.execute("DELETE FROM t");

      onJob("status").assertPublished();
      onJob("run").assertFailed(ErrorCode.EMPTY_SOURCE);

      format = "format: avro";
      table("");
      onJob("resume", "--force").assertPublished();
      assertThat(published().get(1).resolve("manifest.json"))
          .content()
          .contains("\"extension\":\"csv.gz\"");
    }
  }
}
