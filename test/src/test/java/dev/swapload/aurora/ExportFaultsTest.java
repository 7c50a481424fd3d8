package dev.swapload.aurora;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.aws.AuroraExport;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.Gate;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.StorageStandIn;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that reads an export in a bucket, and is killed or given other bytes. */
@Tag("fault")
class ExportFaultsTest extends ExportFixture {
  private static final String IN_BUCKET =
      "source: {url: 'gs://staging/exports/task', database: shop}\n";
  private static final String EXPORT = "exports/task/";

  private GoogleStandIns google;
  private StorageStandIn storage;

  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  /** The larger table is number 0 in the staging folder. */
  @BeforeEach
  void start() {
    google = new GoogleStandIns();
    storage = google.storage();
    environment.putAll(google.environment());
    AuroraExport.mysql("shop")
        .table("large", "n int", "FROM range(1, 501)", "FROM range(501, 1001)")
        .table("small", "n int", "VALUES (7)")
        .files("task")
        .forEach((path, bytes) -> storage.put("staging", EXPORT + path, bytes));
    job(IN_BUCKET + "staging: gs://staging/out\ntables: {'*': {}}");
  }

  @AfterEach
  void stop() {
    google.close();
  }

  @ParameterizedTest
  @CsvSource({"copying, shop/shop.small/", "loading, ''"})
  void aKilledRunResumesWithoutTheFilesThatItHasCopied(String stage, String unneeded)
      throws Exception {
    Predicate<String> shards = name -> name.contains("/0/1/shard-");
    killAt(
        stage.equals("copying")
            ? storage.faults().holdUploads(shards, true)
            : storage.faults().holdDownloads(shards, 1),
        stage.equals("copying") ? "exported 1 row in" : "exported 1,000 rows",
        "indexed and verified");
    storage.names(EXPORT + unneeded).forEach(storage::delete);

    onJob("resume").assertPublished();

    assertThat(db.rows("SELECT count(*), sum(n), (SELECT n FROM small) FROM large"))
        .containsExactly(List.of("1000", "500500", "7"));
    assertThat(storage.names("out/")).isEmpty();
  }

  @Test
  void aResumeRefusesAnExportThatHasChangedAndTheNextRunStartsAfresh() throws Exception {
    killAt(
        storage.faults().holdUploads(name -> name.contains("/0/1/shard-"), false),
        "indexed and verified");
    storage.put(
        "staging",
        EXPORT + "shop/shop.large/3/part.parquet",
        AuroraExport.parquet("SELECT 0 AS n"));

    onJob("resume").assertFailed(ErrorCode.SHARD_CHANGED, "Table large", "start a new run");

    onJob("run", "--resume").assertPublished();
    assertThat(db.count("large")).isEqualTo(1001);
  }

  @Test
  void aKilledRunToAFolderEndsInOneWholeCopy() throws Exception {
    write(
        "mart.yaml",
        IN_BUCKET + "target: {url: gs://staging/out, format: csv}\ntables: {small: {}}");
    killAt(storage.faults().holdUploads(name -> name.contains("/small/part-"), true));

    String run = "out/" + onJob("resume").assertPublished().json().path("run").asText();

    assertThat(storage.names(run))
        .containsExactly(run + "/manifest.json", run + "/small/part-000000000000.csv");
    assertThat(storage.bytes(run + "/small/part-000000000000.csv"))
        .asString(UTF_8)
        .isEqualTo("\"n\"\n7\n");
  }

  @Test
  void aDamagedUploadIsCopiedAgain() {
    storage.faults().damageUploads(1);

    assertThat(onJob("run").assertPublished().err()).contains("Exporting again");

    assertThat(db.count("large") + db.count("small")).isEqualTo(1001);
  }

  private void killAt(Gate gate, String... logged) throws IOException, InterruptedException {
    Process cli = startOnJob("run");
    gate.awaitHeld();
    for (String text : logged) {
      awaitLog(cli, text);
    }
    cli.destroyForcibly().waitFor();
    storage.faults().clear();
  }
}
