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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The grants on each engine's reference page are enough for every command. */
abstract class RightsContract extends ReloadFixture {
  private static final Pattern SQL_BLOCK = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);

  private TestUser user;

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
        """
        target: %s
        defaults: {files: rows.csv}
        tables: {orders: {}, made: {key: [id], indexes: [[note]]}}
        """
            .formatted(db.targetYaml().replace("://" + db.name(), "://" + user.name())));
  }

  @Test
  void documentedRightsAreEnoughForEveryCommand() throws Exception {
    administer(documented());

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

  private List<String> documented() throws IOException {
    String page = Files.readString(Programs.projectRoot().resolve(page()));
    Matcher block = SQL_BLOCK.matcher(page);
    assertThat(block.find(page.indexOf("## Grants"))).isTrue();
    return block
        .group(1)
        .lines()
        .map(
            line ->
                line.replace("shop", db.name())
                    .replace("swapload.", db.ledgerSchema() + ".")
                    .replace("loader", user.grantee()))
        .toList();
  }

  private void administer(List<String> statements) throws SQLException {
    try (Connection connection = db.connectAsAdmin();
        Statement statement = connection.createStatement()) {
      for (String each : statements) {
        statement.execute(each);
      }
    }
  }
}
