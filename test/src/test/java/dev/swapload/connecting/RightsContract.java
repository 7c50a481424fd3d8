package dev.swapload.connecting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.testing.CliResult;
import dev.swapload.testing.ReloadFixture;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestUser;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The grants on each engine's reference page are enough for every command. */
abstract class RightsContract extends ReloadFixture {
  private static final Pattern SQL_BLOCK = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);

  private static final Pattern PRINTED_GRANT = Pattern.compile("\\((GRANT .*?)\\)");

  TestUser user;

  /** Returns the path of this engine's reference page. */
  abstract String page();

  @BeforeEach
  final void createUser() {
    user = db.newUser();
    db.execute(
        "CREATE TABLE orders (id serial PRIMARY KEY, note varchar(20))",
        "CREATE INDEX by_note ON orders (note)",
        "INSERT INTO orders (note) VALUES ('old')");
    write("rows.csv", "id,note\n1,a\n");
    write(
        "mart.yaml",
        target()
            + """
            defaults: {files: rows.csv}
            tables: {orders: {}, made: {key: [id], indexes: [[note]]}}
            """);
  }

  @Test
  void documentedRightsAreEnoughForEveryCommand() throws Exception {
    administer(documented().get(0));

    for (String note : List.of("created", "second", "third")) {
      write("rows.csv", "id,note\n1," + note + "\n");
      CliResult result = onJob("run").assertPublished();
      assertThat(result.json().path("warnings"))
          .allMatch(warning -> warning.asText().contains("gets text columns"));
      assertNotes(note);
    }
    write("rows.csv", "id,note\n1,dropped\n");
    onJob("run", "--no-publish").assertState("held");
    onJob("abort").assertState("aborted");
    assertNotes("third");
    assertThat(onJob("status").json().path("runs").findValuesAsText("state"))
        .containsExactly("aborted", "published", "published", "published");
  }

  @Test
  void theFurtherGrantsAreEnoughForASyncWithRejectsOfAnothersTable() throws Exception {
    for (List<String> block : documented()) {
      administer(block.stream().filter(line -> line.startsWith("GRANT")).toList());
    }
    write("rows.csv", "id,note\n2,new\n3,far too long for its column\n");
    write(
        "mart.yaml", target() + "tables: {orders: {files: rows.csv, mode: sync, max_rejects: 1}}");

    onJob("check", "--rows").assertState("ready");
    onJob("run").assertPublished();
    assertThat(db.column("SELECT note FROM orders")).containsExactly("new");
    assertThat(onJob("rejects").json().at("/rows/0/text").asText()).contains("far too long");
    onJob("rollback").assertState("rolled_back");
    assertThat(db.column("SELECT note FROM orders")).containsExactly("old");
  }

  @Test
  void theRefusalOfASyncPrintsTheGrantsThatCureIt() throws Exception {
    String refusal = followRefusalOfSync();

    assertThat(refusal).contains("UPDATE, DELETE ON");
    onJob("run").assertPublished();
    assertThat(db.column("SELECT note FROM orders")).containsExactly("a");
  }

  /** Checks a sync by a user who has only the first grants, and runs those that are printed. */
  final String followRefusalOfSync() throws Exception {
    administer(documented().get(0).stream().filter(line -> line.startsWith("GRANT")).toList());
    write("mart.yaml", target() + "tables: {orders: {files: rows.csv, mode: sync}}");
    String refusal = onJob("check").json().at("/error/message").asText();
    administer(PRINTED_GRANT.matcher(refusal).results().map(grant -> grant.group(1)).toList());
    return refusal;
  }

  private String target() {
    return "target: " + db.targetYaml().replace("://" + db.name(), "://" + user.name()) + "\n";
  }

  private void assertNotes(String note) throws SQLException {
    try (Connection connection = user.connect();
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT orders.note, made.note FROM orders, made")) {
      assertThat(rows.next()).isTrue();
      assertThat(List.of(rows.getString(1), rows.getString(2))).containsOnly(note);
      assertThat(rows.next()).isFalse();
    }
  }

  /** Returns the statements of each block in the page's section on grants. */
  final List<List<String>> documented() throws IOException {
    String page = Files.readString(Programs.projectRoot().resolve(page()));
    return SQL_BLOCK
        .matcher(StringUtils.substringBetween(page, "\n## Grants\n", "\n## "))
        .results()
        .map(
            block ->
                block
                    .group(1)
                    .replace("shop", db.name())
                    .replace("swapload.", db.ledgerSchema() + ".")
                    .replace("loader", user.grantee())
                    .lines()
                    .toList())
        .toList();
  }

  final void administer(List<String> statements) throws SQLException {
    try (Connection connection = db.connectAsAdmin();
        Statement statement = connection.createStatement()) {
      for (String each : statements) {
        statement.execute(each);
      }
    }
  }
}
