package dev.swapload.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.ReloadFixture;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.TableData;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Columns that the source and the table do not share, and the job's rules for them. */
abstract class SchemaChangeContract extends ReloadFixture {
  private void table(String columns) {
    db.execute("CREATE TABLE t (id int PRIMARY KEY" + columns + ")");
  }

  private CliResult run(String options, String csv) {
    job("tables: {t: {files: t.csv, " + options + "}}");
    write("t.csv", csv);
    return onJob("run");
  }

  private List<List<String>> rows() {
    return db.rows("SELECT * FROM t ORDER BY 1");
  }

  @Test
  void reportsEveryDifferenceOfEveryTableBeforeAnythingIsMade() {
    table(", a int, b int NOT NULL, c int, d int GENERATED ALWAYS AS (id + 1) STORED");
    db.execute("CREATE TABLE u (id int)");
    job(
        "defaults: {files: t.csv}\n"
            + "tables: {t: {columns: {c: {from: see}, e: {allow: round}}}, u: {}}");
    write("t.csv", "id,d,x,y\n1,2,3,4\n");

    onJob("run")
        .assertFailed(
            ErrorCode.SCHEMA_MISMATCH,
            "has column \"x\"",
            "has column \"y\"",
            "lacks column \"a\"",
            "\"b\", which has no default and is NOT NULL",
            "\"c\" is to come from \"see\"",
            "\"d\" is generated",
            "columns names \"e\"",
            "new_columns: add or ignore",
            "missing_columns: null",
            "Table u");
    assertThat(tablesIn(db.liveSchema() + "_import")).isEmpty();
  }

  @Test
  void aMissingColumnTakesItsDefaultOrNullIfTheJobAllows() {
    table(", a int DEFAULT 7, b int");
    run("", "id\n1\n").assertFailed(ErrorCode.SCHEMA_MISMATCH, "lacks column \"b\"");
    run("missing_columns: null", "id\n1\n").assertPublished();
    assertThat(rows()).containsExactly(Arrays.asList("1", "7", null));
  }

  @Test
  void ignoresNewColumnsButNeverAllOfThem() {
    db.execute("CREATE TABLE t (id int DEFAULT 0)");
    run("new_columns: ignore", "x,id,y\na,1,b\n").assertPublished();
    run("new_columns: ignore, csv: {header: 1}", "x,y\na,b\n")
        .assertFailed(ErrorCode.SCHEMA_MISMATCH, "no column in common");
    assertThat(rows()).containsExactly(List.of("1"));
  }

  @Test
  void addsNewColumnsWithThePublishAndNoSooner() {
    table(", a int");
    db.execute("CREATE VIEW v AS SELECT * FROM t", "INSERT INTO t VALUES (0, 0)");
    String options =
        "new_columns: add, columns: {day: {from: When, format: '%d/%m/%Y'}, secret: {skip: true}}";
    String header = "id,it's new,a,When,secret\n";

    run(options, header + "1,x,bad,1/2/2024,s\n").assertFailed(ErrorCode.VALUE_REJECTED);
    assertThat(rows()).containsExactly(List.of("0", "0"));

    CliResult result = run(options, header + "1,😀,2,1/2/2024,s\n").assertPublished();
    assertThat(result.json().at("/tables/0/added_columns").toString())
        .isEqualTo("[\"it's new\",\"day\"]");
    assertThat(result.err()).contains("gets text columns where its files give no type: it's new.");
    assertThat(rows()).containsExactly(List.of("1", "2", "😀", "2024-02-01"));
    assertThat(db.rows("SELECT * FROM v")).containsExactly(List.of("1", "2"));

    assertThat(onJob("run").assertPublished().json().at("/tables/0/added_columns")).isEmpty();
  }

  @Test
  void aRollbackDoesNotTakeAnAddedColumnAway() {
    table("");
    db.execute("INSERT INTO t VALUES (0)");
    run("new_columns: add", "id,x\n1,a\n").assertPublished();

    onJob("rollback").assertFailed(ErrorCode.DEFINITION_CHANGED, "added the columns t.x");
    db.execute("ALTER TABLE t DROP COLUMN x");
    onJob("rollback").assertState("rolled_back");
    assertThat(rows()).containsExactly(List.of("0"));
  }

  @Test
  void renamesAndSkips() {
    table(", a int, b int, price int, kept int DEFAULT 7, blank int");
    CliResult result =
        run(
                "columns: {a: {from: b}, b: {from: A}, price: {from: Net Price}, kept: {skip:"
                    + " true}, blank: {skip: true}, extra: {skip: true}, typo: {skip: true}}",
                "ID,a,b,price,net_price,kept,Extra\n1,2,3,gross,4,x,y\n")
            .assertPublished();
    assertThat(rows()).containsExactly(Arrays.asList("1", "3", "2", "4", "7", null));
    assertThat(result.json().path("warnings")).singleElement().asString().contains("typo");
  }

  @Test
  void aFileWithNoHeaderHoldsTheColumnsThatAreNotSkipped() {
    table(", a int DEFAULT 7, b int");
    run("csv: {header: false}, columns: {a: {skip: true}}", "1,2\n").assertPublished();
    assertThat(rows()).containsExactly(List.of("1", "7", "2"));
  }

  @Test
  void aNewTableIsMadeByTheRules() {
    CliResult result =
        run(
                "key: id, columns: {id: {from: No}, at: {timezone: Asia/Tokyo}, x: {skip: true}}",
                "No,id,x,at\n1,other,2,2024-03-01 09:00\n")
            .assertPublished();
    assertThat(result.err())
        .contains("Table t gets text columns where its files give no type: id.");
    assertThat(rows()).singleElement().satisfies(row -> assertThat(row).hasSize(2));
    assertThat(db.count("t WHERE id = '1' AND at = '2024-03-01 00:00:00+00:00'")).isOne();
  }

  @Test
  void aDefaultRuleAppliesToTheTablesThatHaveItsColumn() {
    table(", day date");
    db.execute("CREATE TABLE u (id int)");
    job(
        "defaults: {files: '{table}.csv', columns: {day: {format: '%m/%d/%Y'}, x: {skip: true}}}\n"
            + "tables: {t: {}, u: {}}");
    write("t.csv", "id,day\n1,01/02/2024\n");
    write("u.csv", "id,x\n1,2\n");
    assertThat(onJob("run").assertPublished().json().path("warnings")).isEmpty();
    assertThat(rows()).containsExactly(List.of("1", "2024-01-02"));
  }

  @Test
  void comparesABigQueryTableBeforeItsExport() {
    table(", day date");
    try (GoogleStandIns google = new GoogleStandIns()) {
      environment.putAll(google.environment());
      google
          .bigQuery()
          .putTable(
              "t",
              TableData.generate(
                  List.of(
                      BigQueryColumn.column("id", BigQueryType.INTEGER),
                      BigQueryColumn.column("day", BigQueryType.STRING),
                      BigQueryColumn.column("n", BigQueryType.INTEGER).required()),
                  1,
                  id -> List.of(id, "20240301", 5L)));
      String source =
          "source: {url: bigquery://test-project/mart}\nstaging: gs://staging/swapload\n";

      job(source + "tables: {t: {columns: {id: {timezone: UTC}}}}");
      CliResult refused =
          onJob("run")
              .assertFailed(ErrorCode.SCHEMA_MISMATCH, "has column \"n\"", "\"id\" has a timezone");
      assertThat(refused.json().path("run").isNull()).isTrue();

      job(source + "tables: {t: {new_columns: add, columns: {day: {format: '%Y%m%d'}}}}");
      onJob("run").assertPublished();
    }
    db.execute("INSERT INTO t (id) VALUES (2)");
    assertThat(db.column("SELECT n + 1 FROM t WHERE day = '2024-03-01'")).containsExactly("6");
  }
}
