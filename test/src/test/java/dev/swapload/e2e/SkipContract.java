package dev.swapload.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.testing.google.GoogleStandIns;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which tables {@code skip_unchanged} leaves alone, and which it loads again. */
abstract class SkipContract extends AdapterFixture {
  static final String SKIPPING = "publish: {timeout: 5s}\ndefaults: {skip_unchanged: true}\n";
  static final String ONE_ROW = "id,note\n1,n1\n";

  /**
   * Opens a transaction that a swap of the table would wait for, because of both its snapshot and
   * its lock.
   */
  static Connection openSnapshot(TestDatabase db, String table) throws SQLException {
    Connection connection = db.connect();
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute("SELECT * FROM " + table);
    }
    return connection;
  }

  @Test
  void loadsFilesAgainWhenTheyOrTheLiveTableHaveChanged() {
    List<String> tables =
        List.of("same", "rewritten", "added", "dropped", "altered", "shrunk", "taken");
    tables.forEach(table -> putFile(table + "/1.csv", ONE_ROW));
    job(
        "defaults: {skip_unchanged: true, files: 'gs://staging/{table}/*.csv'}\ntables: {"
            + String.join(": , ", tables)
            + ": }");
    onJob("run").assertPublished();
    putFile("rewritten/1.csv", "id,note\n1,n2\n");
    putFile("added/2.csv", "id,note\n2,n2\n");
    db.execute(
        "DROP TABLE dropped", "ALTER TABLE altered ADD extra int DEFAULT 0", "DELETE FROM shrunk");
    Path other =
        write("other.yaml", "target: " + db.targetYaml() + "\ntables: {taken: {files: other.csv}}");
    write("other.csv", "id,note\n9,other\n");
    cli("run", other.toString(), "--json").assertPublished();

    assertThat(unchanged(onJob("run").assertPublished())).containsExactly("same");

    List.of("same", "dropped", "altered", "shrunk", "taken")
        .forEach(table -> Orders.assertHolds(db, table, 1));
    Orders.assertHolds(db, "added", 2);
    assertThat(db.column("SELECT note FROM rewritten")).containsExactly("n2");
    assertThat(unchanged(onJob("run").assertPublished()))
        .containsExactlyInAnyOrderElementsOf(tables);
    assertThat(bigQuery.requests()).isEmpty();
  }

  @Test
  void aRunWithNothingToLoadWaitsForNobodyAndConfirmsItsTables() throws Exception {
    putFile("orders.csv", ONE_ROW);
    Path job = job(SKIPPING + "tables: {orders: {files: gs://staging/orders.csv}}");
    String loading = onJob("run").assertPublished().json().path("run").asText();
    JsonNode before = onJob("status").json().at("/live/0");
    assertThat(before.path("checked_at")).isEqualTo(before.path("published_at"));

    try (Connection reader = openSnapshot(db, "orders")) {
      CliResult skipping = cli("run", job.toString());

      assertThat(skipping.status()).as(skipping.err()).isZero();
      assertThat(skipping.out())
          .containsPattern("orders +1 .*unchanged")
          .containsPattern("published 0 rows in .*s\\. It skipped 1 unchanged table\\.");
    }

    JsonNode status = onJob("status").json();
    JsonNode after = status.at("/live/0");
    assertThat(after.path("run").asText()).isEqualTo(loading);
    assertThat(after.path("published_at")).isEqualTo(before.path("published_at"));
    assertThat(after.path("checked_at"))
        .isEqualTo(status.at("/runs/0/started_at"))
        .isNotEqualTo(before.path("checked_at"));

    onJob("run", "--no-publish").assertState("held");
    cli(
            "run",
            write("other.yaml", Files.readString(job).replace("name: mart", "name: other"))
                .toString(),
            "--json")
        .assertFailed(ErrorCode.RUN_IN_PROGRESS);
    db.execute("DROP TABLE orders");

    onJob("resume").assertFailed(ErrorCode.DEFINITION_CHANGED, "skipped as unchanged", "orders");
    assertThat(onJob("status").json().at("/live/0")).isEqualTo(after);
  }

  final void putFile(String name, String text) {
    storage.put(GoogleStandIns.BUCKET, name, text.getBytes(UTF_8));
  }

  static List<String> unchanged(CliResult result) {
    return result
        .json()
        .path("tables")
        .valueStream()
        .filter(table -> table.path("stage").asText().equals("unchanged"))
        .map(table -> table.path("name").asText())
        .toList();
  }
}
