package dev.swapload.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.google.WarehouseSource;
import dev.swapload.util.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release stored opens whole in this one. A recording is never changed. */
@Timeout(120)
abstract class ReleaseContract {
  abstract DatabaseServer server();

  static Stream<String> releases() {
    return Arrays.stream(Programs.projectRoot().resolve("test/releases").toFile().list());
  }

  @ParameterizedTest
  @MethodSource("releases")
  void storedStateIsTakenUp(String release) throws IOException, SQLException {
    try (Installation site = new Installation(server())) {
      restore(site, release);
      assertPublishIsKnownAndUndone(site);
      assertUnfinishedRunsResume(site);
      assertJournalIsKnownAndUndone(site);
      // The first recording has no watermark, version or transform.
      if (!release.equals("0.1.0")) {
        assertWatermarkAndBatchStillHold(site);
        assertUnchangedTableIsSkipped(site);
        assertCopyIsKnownAndUndone(site);
      }
      if (!release.startsWith("0.1.0")) {
        assertRejectsAndAfterPublishAreKnown(site);
        assertBaselineIsKnown(site);
      }
    }
  }

  private static void restore(Installation site, String release) throws IOException {
    site.db.execute(Files.readString(site.file(release, ".sql")).strip().split(";\n", -1));
    File saved = site.file(release, ".generations.json").toFile();
    JsonNode generations = saved.exists() ? Json.MAPPER.readTree(saved) : Json.MAPPER.missingNode();
    Json.MAPPER
        .readTree(site.file(release, ".json").toFile())
        .forEachEntry(
            (name, text) ->
                site.google
                    .storage()
                    .restore(
                        name, generations.path(name).asLong(1), text.asText().getBytes(UTF_8)));
    // A restored table has a new identity.
    site.db.execute("UPDATE recorded_ledger.generations SET table_identity = NULL");
  }

  private static void assertPublishIsKnownAndUndone(Installation site) {
    assertThat(site.on("mart", "rejects").json().path("rejected").asText()).isEqualTo("0");
    JsonNode status = site.on("mart", "status").assertPublished().json();
    assertThat(status.path("runs").findValuesAsText("state"))
        .containsExactly("published", "published");
    assertThat(status.path("live").findValuesAsText("rows")).containsExactly("1", "1", "1", "1");
    assertThat(site.db.column("SELECT table_name FROM recorded_ledger.published_tables"))
        .contains("orders", "users", "days", "logs")
        .doesNotContain("rates", "prices");

    site.on("mart", "rollback").assertState("rolled_back");
    assertThat(notes(site)).containsExactly("first", "first", "first", "first");

    site.on("mart", "run", "--date", "2024-03-01", "--param", "batch=first").assertPublished();
    assertThat(notes(site))
        .as("the batch that was appended before")
        .containsExactly("first", "first", "first", "first");
  }

  private static void assertUnfinishedRunsResume(Installation site) {
    site.on("held", "resume").assertPublished();
    assertThat(
            site.db.column(
                "SELECT job FROM recorded_ledger.rejects JOIN recorded_ledger.runs USING (run_id)"))
        .doesNotContain("held");
    assertThat(site.db.rows("SELECT * FROM rates")).containsExactly(List.of("1", "first"));

    assertThat(site.on("failed", "status").json().at("/error/code").asText())
        .isEqualTo("VALUE_REJECTED");
    site.on("failed", "resume").assertFailed(ErrorCode.VALUE_REJECTED, "1 row is bad");
    assertThat(site.on("failed", "rejects").json().at("/rows/0/column").asText())
        .isEqualTo("price");
    site.put("prices-b.csv", "id,price\n3,3\n");
    site.on("failed", "resume").assertPublished();
    assertThat(site.db.column("SELECT price FROM prices ORDER BY id"))
        .containsExactly("1.3", "2.0", "3.0");
  }

  private static void assertJournalIsKnownAndUndone(Installation site) {
    List<String> runs =
        site.on("out", "status").assertPublished().json().path("runs").findValuesAsText("run");
    assertThat(runs).hasSize(2);

    site.on("out", "rollback").assertState("rolled_back");

    assertThat(site.google.storage().names("out/" + runs.get(0))).isEmpty();
    assertThat(site.google.storage().names("out/" + runs.get(1))).isNotEmpty();
    site.on("out", "run").assertPublished();
  }

  private static void assertWatermarkAndBatchStillHold(Installation site) {
    site.putVisits(1, 5, 9, 12);
    JsonNode held =
        site.on("visits", "run", "--date", "2024-03-02", "--no-publish").assertState("held").json();
    assertThat(exported(held, "visits")).as("the rows from hour 8 on").isEqualTo(2);
    assertThat(held.path("warnings").toString()).contains("visit_log gets no rows");
    site.on("visits", "abort").assertState("aborted");

    site.on("visits", "rollback").assertState("rolled_back");
    assertThat(site.db.column("SELECT id FROM visits ORDER BY id")).containsExactly("1", "5");
    assertThat(site.db.count("visit_log")).isEqualTo(2);

    JsonNode again = site.on("visits", "run", "--date", "2024-03-02").assertPublished().json();
    assertThat(exported(again, "visits")).as("the rows from hour 4 on").isEqualTo(3);
    assertThat(site.db.count("visit_log")).isEqualTo(6);
  }

  private static void assertUnchangedTableIsSkipped(Installation site) {
    assertThat(site.on("codes", "run").assertPublished().json().at("/tables/0/stage").asText())
        .isEqualTo("unchanged");
  }

  private static void assertCopyIsKnownAndUndone(Installation site) {
    assertThat(site.on("copy", "status").assertPublished().json().at("/live/0/rows").asLong())
        .isOne();
    site.on("copy", "rollback").assertState("rolled_back");
    assertThat(site.db.column("SELECT id FROM doubled")).containsExactly("7");
  }

  private static void assertRejectsAndAfterPublishAreKnown(Installation site) {
    assertThat(site.on("stock", "rejects").json().at("/rows/0/text").asText()).contains("many");

    site.db.execute("CREATE TABLE refreshes (n int)");
    site.on("stock", "resume").assertPublished();
    assertThat(site.db.count("refreshes")).isOne();

    site.on("stock", "rollback").assertState("rolled_back");
    assertThat(site.db.column("SELECT n FROM stock ORDER BY id")).containsExactly("10", "20", "30");
  }

  /** BigQuery's tables are not recorded, so the baseline that the ledger names has expired. */
  private static void assertBaselineIsKnown(Installation site) throws SQLException {
    try (WarehouseSource bigQuery = site.putShops("third")) {
      site.on("shops", "rollback").assertState("rolled_back");
      assertThat(site.db.column("SELECT name FROM shops")).containsExactly("first");

      JsonNode result = site.on("shops", "run").assertPublished().json();
      assertThat(result.at("/tables/0/comparison/reason").asText()).contains("expired");
      assertThat(bigQuery.takeExportedRows()).isOne();
      assertThat(site.db.column("SELECT name FROM shops")).containsExactly("third");
    }
  }

  private static long exported(JsonNode result, String table) {
    return result
        .path("tables")
        .valueStream()
        .filter(each -> each.path("name").asText().equals(table))
        .findFirst()
        .orElseThrow()
        .path("source_rows")
        .asLong();
  }

  private static List<String> notes(Installation site) {
    return Stream.of("orders", "users", "days", "logs")
        .flatMap(table -> site.db.column("SELECT note FROM " + table).stream())
        .toList();
  }
}
