package dev.swapload.modes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.Gate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a sync with {@code work_dataset} does in the same way on every engine. */
@Tag("slow")
class BaselineTest extends BaselineFixture {
  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @Test
  void aViewThatChangesDuringARunIsExportedAsItsBaselineHasIt() throws SQLException {
    firstNight("");
    bigQuery.warehouse().execute("v", "CREATE VIEW v AS SELECT * FROM t");
    syncJob("from: v, verify: content");
    assertFull(run(), "its options or parameters have changed");

    source("UPDATE t SET name = 'first' WHERE id = 1");
    bigQuery.beforeNext(
        "_changes_baseline` OPTIONS",
        () -> source("UPDATE t SET name = 'later', n = 0 WHERE id < 3"));
    assertChanges(run(), 1);
    assertThat(rows()).isEqualTo("1,first,10;2,b,20;3,c,30");

    assertChanges(run(), 2);
    assertThat(rows()).isEqualTo("1,later,0;2,later,0;3,c,30");
  }

  @Test
  void aQueryIsComparedUntilItsParametersChange() throws SQLException {
    db.execute("CREATE TABLE t (id int PRIMARY KEY, x float8)");
    source(
        "CREATE TABLE t (id bigint, x double); INSERT INTO t VALUES (1, 'NaN'), (2, 'NaN'), (3,"
            + " 0)");
    syncJob(
        "query: 'WITH few AS (SELECT * FROM mart.t WHERE id < CAST(@below AS INT64)) SELECT * FROM"
            + " few -- end'");
    run("--param", "below=3").assertPublished();

    source("UPDATE t SET x = 'Infinity' WHERE id > 1");
    assertChanges(run("--param", "below=3"), 1);
    assertThat(rows()).isEqualTo("1,NaN;2,Infinity");

    assertFull(run("--param", "below=4"), "its options or parameters have changed");
    assertThat(db.count("t")).isEqualTo(3);
  }

  @Test
  void anythingThatComesBetweenTwoRunsLeadsToAFullComparison() throws SQLException {
    firstNight("");
    source("ALTER TABLE t ALTER n TYPE decimal(38,9)");
    assertFull(run(), "the source's columns have changed");
    db.execute("ALTER TABLE t ALTER n TYPE bigint");
    assertFull(run(), "the table's columns have changed");
    for (String baseline : bigQuery.workTables()) {
      bigQuery.warehouse().execute(baseline, "UPDATE \"" + baseline + "\" SET key_1 = key_1");
    }
    assertFull(run(), "its baseline has been altered");
    lose("_baseline");
    assertFull(run(), "its baseline has expired or was dropped");
    assertThat(cli("status", folder.resolve("mart.yaml").toString()).out())
        .contains("t: compared in full, since its baseline has expired or was dropped.");

    Path other =
        write(
            "other.yaml",
            "target: " + db.targetYaml() + "\ntables: {t: {files: t.csv, mode: merge}}");
    csv("t", "id,name,n;1,other,0");
    cli("run", other.toString(), "--json").assertPublished();
    assertFull(run(), "no publish has left it a baseline");
    assertThat(rows()).isEqualTo("1,a,10;2,b,20;3,c,30");
    assertThat(bigQuery.workTables()).hasSize(1);
  }

  @Test
  void aWorkTableThatIsLostDuringARunDoesNotFailIt() throws SQLException {
    firstNight("");
    Map<String, String> losses = new LinkedHashMap<>();
    losses.put("FULL JOIN", "_baseline");
    losses.put("UNNEST(changed_rows)", "_scratch");
    losses.put("WHERE fingerprint IS NULL", "_scratch");
    for (Map.Entry<String, String> loss : losses.entrySet()) {
      source("UPDATE t SET id = id + 3 WHERE id = (SELECT min(id) FROM t)");
      bigQuery.beforeNext(loss.getKey(), () -> lose(loss.getValue()));

      assertThat(warningsOf(assertFull(run(), "BigQuery could not export its changes")))
          .contains("Table t is compared in full", "Not found");

      assertThat(rows()).isEqualTo(bigQuery.warehouse().rows("SELECT * FROM t ORDER BY id"));
    }

    source("UPDATE t SET n = 0");
    bigQuery.beforeNext("FULL JOIN", () -> bigQuery.denyWork(true));
    assertThat(warningsOf(run().assertPublished()))
        .contains("Table t gets no baseline", "could not drop its tables");
    assertThat(rows()).isEqualTo("4,a,0;5,b,0;6,c,0");
  }

  @Test
  void changesThatDoNotAddUpToTheSourcesTotalsAreNotCommitted() throws SQLException {
    firstNight("");
    source("UPDATE t SET n = 11 WHERE id = 1");
    bigQuery.beforeNext(
        "UNNEST(changed_rows)",
        () -> {
          String scratch =
              bigQuery.workTables().stream()
                  .filter(name -> name.endsWith("_scratch"))
                  .findFirst()
                  .orElseThrow();
          bigQuery
              .warehouse()
              .execute(scratch, "UPDATE \"" + scratch + "\" SET changed_rows = NULL");
        });

    assertFull(run(), "column \"n\" with a different sum than the source has");

    assertThat(rows()).isEqualTo("1,a,11;2,b,20;3,c,30");
  }

  @Test
  void rejectedRowsAreJudgedAgainstTheWholeSourceAndLeaveNoBaseline() throws SQLException {
    firstNight("max_rejects: 40%");
    source("UPDATE t SET name = 'far too long for it' WHERE id = 1");
    assertThat(
            assertFull(run(), "some of its changed rows are rejected")
                .json()
                .at("/tables/0/rejected")
                .asInt())
        .isOne();

    source("UPDATE t SET name = 'short' WHERE id = 1");
    assertFull(run(), "no publish has left it a baseline");
    assertThat(rows()).isEqualTo("1,short,10;2,b,20;3,c,30");
  }

  @Test
  void theChecksJudgeTheWholeTable() throws SQLException {
    firstNight(
        "checks: {min_rows: 3, max_shrink: 10%, sql: {few: 'SELECT 1 FROM t HAVING count(*) <> 3 OR"
            + " min(n) < 0'}}");
    source("UPDATE t SET id = 4 WHERE id = 3");
    assertChanges(run(), 2);

    db.execute("UPDATE t SET n = -1 WHERE id = 1");
    assertFull(run(), EDITED);

    source("DELETE FROM t WHERE id = 4");
    run()
        .assertFailed(
            ErrorCode.CHECK_FAILED,
            "min_rows is 3, and the source has 2",
            "3 rows would become 2",
            "few");
    assertThat(bigQuery.takeExportedRows()).isOne();
    source("DELETE FROM t");
    run().assertFailed(ErrorCode.CHECK_FAILED, "the source has no rows");
    assertChanges(onJob("resume", "--force"), 3);
    assertThat(db.count("t")).isZero();
  }

  @Test
  void columnsThatAreNotComparedMakeNoChangeAndLatestByTakesAllVersionsOfAKey()
      throws SQLException {
    db.execute(
        "CREATE TABLE t (site text, id int, name text, version int, loaded timestamptz, own int,"
            + " PRIMARY KEY (site, id))");
    source(
        "CREATE TABLE t AS SELECT i % 2 AS code, 'v' || i AS name, i AS version, 0::bigint AS noise"
            + " FROM range(4) r(i)");
    syncJob(
        "latest_by: version, missing_columns: 'null', columns: {site: {value: eu}, id: {from:"
            + " code}, noise: {skip: true}, loaded: {value: '@run_time'}}");
    run().assertPublished();

    db.execute("UPDATE t SET own = 7");
    source(
        "UPDATE t SET noise = 1; DELETE FROM t WHERE version = 3; INSERT INTO t VALUES (5, 'old',"
            + " 1, 0), (5, 'new', 2, 0)");
    assertThat(assertChanges(run(), 3).json().at("/tables/0/read_rows").asInt()).isEqualTo(5);
    source("DELETE FROM t WHERE code = 0");
    assertChanges(run(), 1);

    assertThat(rows("SELECT site, id, name, own FROM t ORDER BY id"))
        .isEqualTo("eu,1,v1,7;eu,5,new,");
  }

  @Test
  void aTableThatCannotHaveABaselineSaysWhy() throws SQLException {
    source("CREATE TABLE t AS SELECT 1::bigint AS id");
    db.execute("CREATE TABLE shaped (id int PRIMARY KEY)");
    jobWith(
        """
        tables:
          keyless: {from: t}
          shaped: {from: t, transform: SELECT id + 1 AS id FROM incoming}
          dated: {from: t, key: id, columns: {day: {value: "@run_date", compare: true}}}
          unwrappable: {query: "SELECT id FROM mart.t; -- end", key: id}
        """);
    assertThat(warningsOf(onJob("check").assertState("ready")))
        .contains(
            "A run would compare keyless in full, since it has no key",
            "unwrappable in full, since BigQuery cannot compare its query as a subquery");
    assertThat(bigQuery.takeRefusals()).isNotEmpty();

    assertThat(
            run("--tables", "keyless,shaped,dated")
                .assertPublished()
                .json()
                .path("tables")
                .findValuesAsText("reason"))
        .containsExactlyInAnyOrder(
            "it has no key from the source",
            "its transform can change rows that are the same in the source",
            "column \"day\" gets the run's date or time, and is compared");
    assertThat(bigQuery.workTables()).isEmpty();

    syncJob("key: id, export: extract");
    assertThat(warningsOf(onJob("check"))).contains("since it has export: extract");
  }

  @Test
  void checkShowsTheBillAndFindsAWorkDatasetThatARunDoesWithout() throws Exception {
    firstNight("");
    List<String> tables = bigQuery.workTables();
    // The stand-in bills eight bytes for a value. The source has nine, and the baseline six.
    assertThat(onJob("check").assertState("ready").json().at("/tables/0/billed_bytes").asInt())
        .isEqualTo(8 * (9 + 6 + 6));
    onJob("check", "--rows").assertState("ready");
    assertThat(bigQuery.workTables()).isEqualTo(tables);
    lose("_baseline");
    assertThat(onJob("check").assertState("ready").json().at("/tables/0/billed_bytes").asInt())
        .isEqualTo(8 * (9 + 9));

    bigQuery.denyWork(true);
    onJob("check").assertFailed(ErrorCode.SOURCE_ERROR, "Grant it roles/bigquery.dataEditor");
    bigQuery.denyWork(false);
    bigQuery.moveWorkDataset("EU");
    onJob("check")
        .assertFailed(
            ErrorCode.SOURCE_ERROR, "is in location EU, and the source is in asia-northeast1");
    write(
        "mart.yaml",
        Files.readString(folder.resolve("mart.yaml"))
            .replace("swapload_work", "test-project.absent"));
    onJob("check")
        .assertFailed(ErrorCode.SOURCE_ERROR, "BigQuery has no dataset test-project.absent");

    source("DELETE FROM t WHERE id = 3");
    assertThat(warningsOf(assertFull(run(), "source.work_dataset cannot be used")))
        .contains("Create it in location asia-northeast1");
    assertThat(db.count("t")).isEqualTo(2);
  }

  @Test
  void anUnchangedTableIsStillSkippedUnlessItWasEdited() throws SQLException {
    firstNight("skip_unchanged: true");
    source("UPDATE t SET n = 0 WHERE id = 1");
    assertChanges(run(), 1);
    assertThat(run().json().at("/tables/0/stage").asText()).isEqualTo("unchanged");

    db.execute("UPDATE t SET name = 'B' WHERE id = 2");
    assertFull(run(), EDITED);
    assertThat(rows()).isEqualTo("1,a,0;2,b,20;3,c,30");
  }

  @Test
  void aTableThatIsSwappedBesideASyncWaitsForItsFullComparison() throws SQLException {
    firstNight("");
    jobWith("tables: {t: , copy: {from: t, mode: replace}}\nkeep_old: false");
    db.execute("UPDATE t SET name = 'B' WHERE id = 2");

    JsonNode tables = assertFull(run(), EDITED).json().path("tables");

    assertThat(tables.get(1).has("comparison")).isFalse();
    assertThat(rows()).isEqualTo(rows("SELECT * FROM copy ORDER BY 1")).contains("2,b,20");
    assertThat(bigQuery.workTables()).as("no rollback needs the earlier baseline").hasSize(1);
  }

  @Test
  @Tag("fault")
  void aRunThatIsKilledDuringItsComparisonIsResumedOrCancelled() throws Exception {
    firstNight("");
    for (String command : List.of("abort", "resume")) {
      source("UPDATE t SET n = n + 1 WHERE id = 1");
      try (Gate comparison = bigQuery.holdNext("FULL JOIN")) {
        Process cli = startOnJob("run");
        comparison.awaitHeld();
        cli.destroyForcibly().waitFor();
        if (command.equals("abort")) {
          onJob("abort").assertState("aborted");
          assertThat(bigQuery.cancelledJobs())
              .singleElement()
              .asString()
              .endsWith("_changes_scratch");
        }
      }
    }
    bigQuery.takeExportedRows();

    assertChanges(onJob("resume"), 1);

    assertThat(rows()).isEqualTo("1,a,12;2,b,20;3,c,30");
  }
}
