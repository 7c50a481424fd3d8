package dev.swapload.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.db.Brand;
import dev.swapload.testing.db.TestUser;
import dev.swapload.testing.google.ReceivedJob;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** {@code check} tells what a run would do, and all that would stop it, and changes nothing. */
abstract class CheckContract extends ExportFixture {
  private static final Pattern GRANT = Pattern.compile("GRANT [^;\n]+? TO [^;, \n.]+");

  @Test
  void describesEachTableAndWhatTheRunNeeds() {
    db.execute(
        "CREATE VIEW notes AS SELECT note FROM orders",
        "CREATE TABLE users (id bigint PRIMARY KEY, label varchar(20))");
    source(orders(10).sized(3L << 30));
    write("users.csv", "id,name,secret\n1,a,x\n");
    job(
        FROM_BIGQUERY
            + """
            atomic: false
            workers: 2
            tables:
              orders:
              users: {files: users.csv, mode: merge, columns: {label: {from: name}, secret: {skip: true}}}
              fresh: {from: orders}
            """);

    assertThat(cli("check", folder.resolve("mart.yaml").toString()).out())
        .contains(
            "Swap:         orders",
            "Merge:        users",
            "Create:       fresh",
            "Not loaded:   users.secret",
            "Connections:  5 needed",
            "ready to run")
        .doesNotContain("Carried");

    CliResult result = cli("check", folder.resolve("mart.yaml").toString(), "--verbose");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .contains(
            "orders (mode replace) would be swapped",
            "users (mode merge) would be changed in place",
            "fresh (mode replace) would be created")
        .containsPattern("name +text +label +(character varying|varchar)\\(20\\)")
        .containsPattern("secret +text +\\(none\\)")
        .containsPattern("(?s)Carried over to the new table: .*index by_note.*view notes")
        .contains("Connections:  5 needed", "Disk:         about", "6.0 GB billed", "ready to run");
    assertNothingChanged();
  }

  @Test
  void manyTablesFitOneScreenWithEveryKindOfProblemAndWarning() {
    write("rows.csv", "id\n1\n");
    StringBuilder tables = new StringBuilder("tables:\n");
    for (int number = 0; number < 40; number++) {
      tables.append("  made_table_%d: {files: rows.csv}\n".formatted(number));
      tables.append("  lost_table_%d: {files: lost.csv}\n".formatted(number));
    }
    String job =
        job(tables + "  last: {files: rows.csv, columns: {gone: {skip: true}}}").toString();

    CliResult brief = cli("check", job);

    assertThat(brief.status()).isOne();
    assertThat((brief.out() + brief.err()).lines()).hasSizeLessThan(25);
    assertThat(brief.out())
        .containsPattern("(?s)Create: +made_table_0, .*and\\s+\\d+\\s+more")
        .contains("cannot run");
    assertThat(brief.err())
        .contains(
            "Table lost_table_0:",
            "37 more like these, for lost_table_3,",
            "38 more like these, for made_table_3,",
            "Table last: the job skips column");
    assertThat(cli("check", job, "--verbose").err())
        .contains("Table lost_table_39:", "Table made_table_39 gets");
    assertThat(onJob("check").json().path("problems")).hasSize(40);
  }

  @Test
  void aColumnThatEveryTableHasDoesNotHideARareOne() {
    write("rows.csv", "id\n1\n");
    StringBuilder tables = new StringBuilder("tables:\n");
    for (int number = 0; number < 8; number++) {
      db.execute(
          "CREATE TABLE stamped_table_%d (id int, last_loaded_by int DEFAULT 0)".formatted(number));
      tables.append("  stamped_table_%d: {files: rows.csv}\n".formatted(number));
    }
    db.execute("ALTER TABLE stamped_table_7 ADD rating int DEFAULT 0");

    assertThat(cli("check", job(tables.toString()).toString()).out())
        .contains("No source:    stamped_table_7.rating, last_loaded_by of 8 tables");
  }

  @Test
  void reportsEveryProblemAtOnce() {
    db.execute("CREATE TABLE narrow (id bigint)");
    source(orders(1));
    job(
        FROM_BIGQUERY
            + "tables: {orders: {}, absent: {}, narrow: {from: orders}, rates: {files:"
            + " none-*.csv}}");

    CliResult result = onJob("check");

    assertThat(result.status()).isOne();
    assertThat(result.json().path("problems").findValuesAsText("code"))
        .containsExactlyInAnyOrder("SOURCE_ERROR", "NO_FILES", "SCHEMA_MISMATCH");
    assertThat(result.err()).contains("Table absent:", "Table rates:", "Table narrow:");
    assertThat(result.json().path("tables").findValuesAsText("name"))
        .containsExactlyInAnyOrder("orders", "narrow");
    assertNothingChanged();
  }

  @Test
  void givesTheStatementsThatGrantWhatIsMissing() throws SQLException {
    TestUser user = db.newUser();
    db.execute(
        db.engine() == Brand.MYSQL
            ? "GRANT SELECT ON " + db.name() + ".* TO " + user.grantee()
            : "SELECT 1");
    write("rows.csv", "id\n1\n");
    write(
        "mart.yaml",
        "target: %s\ntables: {made: {files: rows.csv}, lost: {files: lost.csv}}"
            .formatted(db.targetYaml().replace("://" + db.name(), "://" + user.name())));

    CliResult result = onJob("check");

    assertThat(result.json().path("problems").findValuesAsText("code"))
        .containsOnly("NO_FILES", "DATABASE_ERROR");
    try (Connection admin = db.connectAsAdmin();
        Statement statement = admin.createStatement()) {
      for (MatchResult grant : GRANT.matcher(result.err()).results().toList()) {
        statement.execute(grant.group());
      }
    }
    onJob("check", "--tables", "made").assertState("ready");
    onJob("run", "--tables", "made").assertPublished();
  }

  @Test
  void leavesAHeldRunAsItIs() {
    source(orders(3));
    onJob("run", "--no-publish").assertState("held");

    onJob("check").assertFailed(ErrorCode.RUN_IN_PROGRESS);

    onJob("resume").assertPublished();
    assertLiveHoldsExactly(3);
  }

  @Test
  void examinesTheSourceThoughTheDatabaseIsDown() {
    write(
        "mart.yaml",
        "target: %s\n%stables: {absent: {}}"
            .formatted(db.targetYaml().replaceFirst(":\\d+/", ":1/"), FROM_BIGQUERY));

    assertThat(onJob("check").json().path("problems").findValuesAsText("code"))
        .containsExactly("SOURCE_ERROR", "DATABASE_UNAVAILABLE");
  }

  @Test
  void goesOnPastASourceThatCannotListAndAMissingBucket() {
    source(orders(1));
    job(
        """
        source: {url: 'bigquery://test-project/mart'}
        staging: gs://typo
        tables: {orders: {}}
        """);
    onJob("check").assertFailed(ErrorCode.STORE_ERROR, "typo");

    job(
        """
        source: {url: 'mysql://u@127.0.0.1:1/d'}
        staging: staged
        tables: {'*': {}, rates: {files: none.csv}}
        """);
    assertThat(onJob("check").json().path("problems").findValuesAsText("code"))
        .containsExactly("SOURCE_UNAVAILABLE", "NO_FILES");
  }

  @Test
  void appendIsShownByItsNewFiles() {
    write("rows-1.csv", "id\n101\n");
    job("tables: {orders: {mode: append, files: rows-*.csv, missing_columns: 'null'}}");
    onJob("run").assertPublished();
    write("rows-2.csv", "id,note\n102,x\n");

    JsonNode table = onJob("check").assertState("ready").json().at("/tables/0");

    assertThat(table.path("source").asText()).endsWith("(files: 1)");
    assertThat(table.path("columns").findValuesAsText("source")).containsExactly("id", "note");
  }

  private void assertNothingChanged() {
    assertLiveUnchanged();
    assertThat(db.column("SELECT schema_name FROM information_schema.schemata"))
        .doesNotContain(db.ledgerSchema(), db.liveSchema() + "_import", db.liveSchema() + "_old");
    assertThat(google.bigQuery().jobs()).isNotEmpty().allMatch(ReceivedJob::dryRun);
    assertThat(google.storage().names("")).isEmpty();
  }
}
