package dev.swapload.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.google.GoogleStandIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The rules that hold where the target has tables, which can be merged into and filled from files.
 */
abstract class TableLifecycleContract extends LifecycleContract {
  final GoogleStandIns google = new GoogleStandIns();

  @BeforeEach
  final void useGoogle() {
    environment.putAll(google.environment());
  }

  @AfterEach
  final void stopGoogle() {
    google.close();
  }

  private static int rowsOf(CliResult result) {
    return result.assertPublished().json().at("/tables/0/rows").asInt();
  }

  @Test
  void aWatermarkMovesWithAPublishAndBackWithItsRollback() throws Exception {
    table("mode: merge, key: id, since: {column: n}");
    assertThat(rowsOf(onJob("run"))).isEqualTo(3);
    db.execute("UPDATE t SET n = n + 3 WHERE id < 3");
    onJob("run", "--no-publish").assertState("held");
    onJob("abort").assertState("aborted");

    assertThat(rowsOf(onJob("run"))).isEqualTo(3);
    onJob("rollback").assertState("rolled_back");
    assertThat(live()).isEqualTo("1;2;3");
    assertThat(rowsOf(onJob("run"))).isEqualTo(3);
    assertThat(rowsOf(onJob("run"))).as("only the row at the watermark").isOne();
    assertThat(live()).isEqualTo("4;5;3");
  }

  @Test
  void aRowThatCameLateMakesTheNextExportWhole() throws Exception {
    table("mode: merge, key: id, since: {column: n}, delete_missing: true");
    onJob("run").assertPublished();
    db.execute("INSERT INTO t VALUES (4, '2024-03-04', 0)");

    assertThat(onJob("run").assertPublished().err()).contains("lacks 1 row of", "exports all rows");

    assertThat(rowsOf(onJob("run"))).isEqualTo(4);
    assertThat(live()).isEqualTo("1;2;3;0");
  }

  @Test
  void resumeListsTheFilesAgain() throws Exception {
    table("files: 'gs://staging/in/*.parquet', checks: {min_rows: 2}");
    putFile(1);
    onJob("run").assertFailed(ErrorCode.CHECK_FAILED);
    putFile(2);

    onJob("resume").assertPublished();

    assertThat(live()).isEqualTo("1;2");
  }

  @Test
  void anExportIsAppendedOnceADayAndAgainAfterItsRollback() throws Exception {
    table("query: 'SELECT * FROM t WHERE id = 1', mode: append");
    onJob("run", "--date", "2024-03-01").assertPublished();
    changeSource();
    assertThat(onJob("run", "--date", "2024-03-01").assertPublished().err())
        .contains("gets no rows");
    assertThat(live()).isEqualTo("1");

    db.execute("UPDATE t SET id = id + 10", "UPDATE t SET id = 1, n = 1 WHERE id = 12");
    onJob("run", "--date", "2024-03-02", "--no-publish").assertState("held");
    onJob("resume").assertPublished();
    assertThat(live()).isEqualTo("1;1");
    onJob("rollback").assertState("rolled_back");
    assertThat(live()).isEqualTo("1");
    onJob("run", "--date", "2024-03-01").assertPublished();
    onJob("run", "--date", "2024-03-02").assertPublished();
    assertThat(live()).isEqualTo("1;1");
  }

  @Test
  void aFileIsAppendedOnceAndItsCopyIsRefused() throws Exception {
    String files = "files: 'gs://staging/in/*.parquet'";
    putFile(1);
    table(files);
    onJob("run").assertPublished();
    putFile(2);
    table(files + ", mode: append");
    assertThat(rowsOf(onJob("run"))).as("the replace has loaded the first file").isOne();
    assertThat(onJob("run").assertPublished().err())
        .contains("all of its files have been appended");

    google.storage().put("staging", "in/copy.parquet", google.storage().bytes("in/2.parquet"));
    onJob("check").assertFailed(ErrorCode.DUPLICATE_KEY, "copy.parquet", "repeated_rows: skip");
    onJob("run").assertFailed(ErrorCode.DUPLICATE_KEY);
    putFile(3);
    table(files + ", mode: append, repeated_rows: skip");
    onJob("run").assertPublished();
    assertThat(live()).isEqualTo("1;2;3");
  }

  @Test
  void aWindowKeepsTheRowsThatItsWhereLeavesOut() throws Exception {
    db.execute("ALTER TABLE t DROP CONSTRAINT t_pkey", "INSERT INTO t VALUES (4, '2024-03-03', 4)");
    table("");
    onJob("run").assertPublished();
    changeSource();
    table("mode: window, window: {column: day, days: 1, where: 'id < 4 -- ours'}");
    onJob("run", "--date", "2024-03-03").assertFailed(ErrorCode.VALUE_REJECTED, "window");

    db.execute("DELETE FROM t WHERE id = 4");
    onJob("run", "--date", "2024-03-03").assertPublished();
    assertThat(live()).isEqualTo("1;2;30;4");
    onJob("rollback").assertState("rolled_back");
    assertThat(live()).isEqualTo("1;2;3;4");
  }

  @Test
  void latestByKeepsOneRowOfEachKeyUnlessTwoTie() throws Exception {
    db.execute(
        "ALTER TABLE t DROP CONSTRAINT t_pkey",
        "INSERT INTO t VALUES (1, '2024-03-05', 5), (1, '2024-03-05', 5), (2, NULL, 6)");
    table("mode: merge, key: id, latest_by: day, since: {column: n}");
    assertThat(onJob("run").assertPublished().json().at("/tables/0/read_rows").asInt())
        .isEqualTo(6);
    assertThat(live()).isEqualTo("5;2;3");

    db.execute("INSERT INTO t VALUES (1, '2024-03-04', 7), (3, '2024-03-04', 8)");
    onJob("run").assertPublished();
    assertThat(live()).as("no row replaces a later one").isEqualTo("5;2;8");

    db.execute("INSERT INTO t VALUES (3, '2024-03-04', 9)");
    onJob("run").assertFailed(ErrorCode.DUPLICATE_KEY);
  }

  @Test
  void aTransformReadsLiveTablesAndMustKeepTheCount() throws Exception {
    table("");
    onJob("run").assertPublished();
    changeSource();
    String sum = "SELECT i.id, i.day, i.m + t.n AS n FROM incoming i JOIN t ON t.id = i.id + 1";
    String renamed = "columns: {m: {from: n}}, ";

    table(renamed + "transform: 'SELECT id, day, n FROM incoming'");
    assertThat(onJob("check").json().path("state").asText()).isEqualTo("failed");
    acceptUnknownColumn("n");
    table(renamed + "transform: '" + sum + "'");
    onJob("check").assertState("ready");
    onJob("run").assertFailed(ErrorCode.COUNT_MISMATCH, "3 rows into 2", "changes_rows: true");
    table(renamed + "transform: {sql: '" + sum + "', changes_rows: true}");
    assertThat(rowsOf(onJob("run"))).isEqualTo(2);
    assertThat(live()).isEqualTo("12;23");
  }

  /** The live table has 1, 2 and 3. The source then has 20, 30 and 40, under the keys 2 to 4. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mode: replace | 90",
        "mode: window, window: {column: day, days: 2} | 73",
        "mode: merge | 91",
        "mode: merge, delete_missing: true | 90",
        "mode: append, query: 'SELECT * FROM t WHERE id = 4' | 46"
      })
  void aCheckSeesTheTableAsThePublishWouldLeaveIt(String mode, int sum) throws Exception {
    table("key: id");
    onJob("run").assertPublished();
    db.execute("UPDATE t SET id = 4, day = '2024-03-04', n = 4 WHERE id = 1");
    changeSource();
    String check = ", key: id, checks: {sql: {total: 'SELECT SUM(n) FROM t HAVING SUM(n) %s %d'}}";

    table(mode + check.formatted("=", sum));
    onJob("run", "--date", "2024-03-04")
        .assertFailed(ErrorCode.CHECK_FAILED, "\"total\" found rows");
    assertThat(live()).isEqualTo("1;2;3");
    table(mode + check.formatted("<>", sum));
    onJob("run", "--date", "2024-03-04").assertPublished();
    assertThat(Arrays.stream(live().split(";")).mapToInt(Integer::parseInt).sum()).isEqualTo(sum);
  }

  /** Tells a stand-in that the test has named this column on purpose, although there is none. */
  void acceptUnknownColumn(String name) {}

  private void putFile(int id) throws SQLException, IOException {
    Path file = folder.resolve(id + ".parquet");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (SELECT %1$d::bigint AS id, DATE '2024-03-01' AS day, %1$d::bigint AS n) TO '%2$s'"
              .formatted(id, file));
    }
    google.storage().put("staging", "in/" + file.getFileName(), Files.readAllBytes(file));
  }
}
