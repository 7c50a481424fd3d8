package dev.swapload.contract;

import static dev.swapload.testing.google.BigQueryColumn.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.report.RunResult;
import dev.swapload.run.Limits;
import dev.swapload.target.database.ledger.History;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.CuttingProxy;
import dev.swapload.testing.DuckDb;
import dev.swapload.testing.db.Brand;
import dev.swapload.testing.google.AvroExport;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.TableData;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Bad rows are reported together, and a table with {@code max_rejects} is published without them.
 */
abstract class RejectsContract extends ExportFixture {

  static final String SECRET = "too-secret";
  private static final List<BigQueryColumn> ITEMS =
      List.of(
          column("id", BigQueryType.INTEGER),
          column("note", BigQueryType.STRING),
          column("n", BigQueryType.INTEGER));

  @BeforeEach
  final void createItems() {
    db.execute(
        "CREATE TABLE items (id bigint, note varchar(5), n smallint, CONSTRAINT sane CHECK (n >="
            + " 0))",
        "INSERT INTO items VALUES (0, 'old', 0)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "avro", "parquet"})
  void badRowsAreReportedTogetherAndThenRejected(String format) throws SQLException {
    writeItems("items-0." + format, 1, 100);
    writeItems("items-1." + format, 101, 200);
    write("orders.csv", "id,note\n1,a\nx,b\n");
    String tables =
        "tables: {orders: {files: orders.csv}, items: {files: 'items-*." + format + "'}}";
    job(tables);
    String checked = message(onJob("check", "--rows"), "/problems");
    assertThat(tablesIn(db.ledgerSchema())).isEmpty();
    assertThat(tablesIn(db.liveSchema() + "_import")).isEmpty();

    CliResult failed =
        onJob("run")
            .assertFailed(
                ErrorCode.VALUE_REJECTED,
                "Table items: 30 rows are bad.",
                "  20 rows: column \"note\"",
                "it has N characters",
                "  4 rows: column \"n\"",
                "outside the range",
                "  10 rows: ",
                "sane",
                "The first 20 are:",
                "items-0." + format,
                "row 10: ",
                "items-1." + format,
                "Table orders: 1 row is bad.",
                "set max_rejects");
    assertThat(message(failed, "/error"))
        .isEqualTo(checked)
        .containsPattern("row 30: [^\n]*\n[^\n]*set max_rejects");
    assertThat(failed.out() + failed.err() + onJob("rejects").out())
        .doesNotContain(SECRET, "-7777");
    assertThat(db.count("items")).isOne();

    job("defaults: {max_rejects: 30}\n" + tables);
    JsonNode result = onJob("run", "--resume").assertPublished().json();
    assertThat(result.path("run")).isEqualTo(failed.json().path("run"));
    assertThat(result.path("tables"))
        .extracting(table -> table.path("rows") + "+" + table.path("rejected"))
        .containsExactly("170+30", "1+1");
    assertItemsAreTheGoodOnesOf(200);
    JsonNode rows = onJob("rejects", "--tables", "items").json().path("rows");
    assertThat(rows).hasSize(30);
    assertThat(rows.get(0).path("shard").asText()).endsWith("items-0." + format);
    assertThat(
            rows.valueStream()
                .limit(2)
                .map(row -> row.path("row") + " " + row.path("text").asText()))
        .containsExactly(
            "7 {\"id\":\"7\",\"note\":\"n\",\"n\":\"-7777\"}",
            "10 {\"id\":\"10\",\"note\":\"too-secret\",\"n\":\"1\"}");
    assertThat(rows.get(1).path("column").asText()).isEqualTo("note");
  }

  @Test
  @Tag("slow")
  void aPercentageIsOfTheSourcesRowsAndCountsStayExact() {
    google
        .bigQuery()
        .putTable("items", TableData.generate(ITEMS, 200, RejectsContract::item).rowsPerShard(70));
    String job =
        FROM_BIGQUERY + "tables: {items: {expected_rows: 200, verify: content, max_rejects: %s}}";
    job(job.formatted("14.9%"));
    assertThat(message(onJob("check", "--rows"), "/problems"))
        .contains("30 rows are bad, and max_rejects of 14.9% allows 29.");
    assertThat(google.storage().names("")).isEmpty();
    onJob("run", "--force")
        .assertFailed(
            ErrorCode.VALUE_REJECTED, "30 rows are bad, and max_rejects of 14.9% allows 29.");

    job(job.formatted("15%"));
    assertThat(onJob("check", "--rows").assertState("ready").out())
        .contains("30 rows are bad, which max_rejects allows");
    onJob("run", "--no-publish").assertState("held");
    String imported = "UPDATE " + db.liveSchema() + "_import.items SET id = ";
    db.execute(imported + "999 WHERE id = 1");
    onJob("resume").assertFailed(ErrorCode.CHECK_FAILED, "\"id\" has a different maximum");
    db.execute(imported + "1 WHERE id = 999");
    JsonNode result = onJob("resume").assertPublished().json();
    assertThat(result.at("/tables/0/source_rows").asInt()).isEqualTo(200);
    assertThat(result.path("warnings").toString())
        .contains("without 30 rejected rows", "could not compare its sums");
    assertItemsAreTheGoodOnesOf(200);

    String file = folder.resolve("mart.yaml").toString();
    assertThat(cli("status", file, "--html", folder.resolve("page.html").toString()).out())
        .contains("30 rejected");
    assertThat(folder.resolve("page.html")).content().contains("(30 rejected)");
    assertThat(cli("status", file, "--format", "prometheus").out())
        .contains("swapload_last_run_rejected_rows{job_name=\"mart\",table=\"items\"} 30\n");
    assertThat(onJob("prune").json().path("deleted_rejects").asInt()).isGreaterThanOrEqualTo(30);
    assertThat(db.count(db.ledgerSchema() + ".rejects")).isZero();
    assertThat(db.count(texts())).isZero();
    assertThat(onJob("rejects").err()).contains("0 of 30 rows", "pruned");
  }

  @Test
  void aMalformedLineIsABadRowOnlyIfTheNextRowsStartIsCertain() {
    String csv = "id,note,n\n1,a,1\n";
    assertThat(rejectedTexts("csv", csv + "2,b\n3,\"c,\",3,\033[2J\0😀\n4,d,4\n"))
        .containsExactly("2,b", "3,\"c,\",3,\033[2J\0😀");
    assertThat(db.column("SELECT id FROM items ORDER BY 1")).containsExactly("1", "4");
    assertThat(cli("rejects", folder.resolve("mart.yaml").toString()).out())
        .contains("row 2: the record at line 3 has 2 fields", "3,\\u001B[2J\\u0000😀");
    String json = "{\"id\":1}\n";
    assertThat(
            rejectedTexts(
                "json",
                "{\"id\":\n" + json + "oops\n\n{\"id\":3,\r\n{\"id\":4,\"id\":4}\n{\"id\":5}\n7\n"))
        .containsExactly("{\"id\":", "oops", "{\"id\":3,", "{\"id\":4,\"id\":4}", "7");
    assertThat(db.column("SELECT id FROM items ORDER BY 1")).containsExactly("1", "5");

    for (String rest : List.of("2,b", "2,\"b\n3,c\"\n", "2,\"b,2\n")) {
      loadText("csv", csv + rest).assertFailed(ErrorCode.SHARD_CORRUPT, "line 3");
    }
    for (String rest : List.of("{\"id\":", "{\"id\":2} x\n" + json, "{\n  \"id\" 2\n}\n" + json)) {
      loadText("json", json + rest).assertFailed(ErrorCode.SHARD_CORRUPT, "line ");
    }
  }

  @Test
  void whatIsNoSingleRowsFaultStillFails() {
    db.execute("DROP TABLE items", "CREATE TABLE items (id int PRIMARY KEY, n decimal(9,3))");
    loadText("csv", "id,n\n1,x\n2,1\n2,2\n").assertFailed(ErrorCode.DUPLICATE_KEY);
    loadText("csv", "id,n\n1,x\n2,1.234\n3,\"1,5\"\n")
        .assertFailed(ErrorCode.VALUE_REJECTED, "row 3", "makes the column ambiguous");
  }

  @ParameterizedTest
  @ValueSource(strings = {"replace", "merge"})
  @Tag("slow")
  void theServerJudgesWhatOnlyItCan(String mode) {
    boolean mysql = db.engine() == Brand.MYSQL;
    db.execute("DROP TABLE items");
    String common =
        "CREATE TABLE items (id int PRIMARY KEY, n int, CONSTRAINT sane CHECK (n >= 0), twice"
            + " smallint GENERATED ALWAYS AS (n * 2) STORED, ";
    db.execute(
        mysql
            ? new String[] {
              common
                  + "note varchar(20) CHARSET latin1, other varchar(9) CHECK (other <> '0'))"
                  + " PARTITION BY RANGE (id) (PARTITION low VALUES LESS THAN (100))"
            }
            : new String[] {
              "CREATE DOMAIN word AS tsvector",
              "CREATE DOMAIN positive AS int CHECK (VALUE > 0)",
              common + "note word, other positive) PARTITION BY RANGE (id)",
              "CREATE TABLE low PARTITION OF items FOR VALUES FROM (0) TO (100)"
            });
    write(
        "items.csv",
        """
        id,n,note,other
        1,1,a,1
        2,-1,a,1
        3,20000,a,1
        4,1,'売secret,1
        5,1,a,0
        100,1,a,1
        7,1,a,1
        """);
    job("tables: {items: {files: items.csv, mode: " + mode + "}}");
    CliResult checked =
        onJob("check", "--rows")
            .assertFailed(
                ErrorCode.VALUE_REJECTED,
                "5 rows are bad",
                "sane",
                "row 4: column \"note\"",
                "partition");
    assertThat(checked.out()).doesNotContain("secret");
    CliResult failed =
        onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "row 2: ", "row 4: ", "row 5: ");
    assertThat(failed.out() + failed.err()).doesNotContain("secret");

    job("tables: {items: {files: items.csv, max_rejects: 5, mode: " + mode + "}}");
    onJob("resume").assertPublished();
    assertThat(db.column("SELECT id FROM items ORDER BY 1")).containsExactly("1", "7");
    assertThat(onJob("rejects").json().path("rows").findValuesAsText("row"))
        .containsExactly("2", "3", "4", "5", "6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet"})
  @Tag("slow")
  void aValueThatIsRefusedInsideAListLeavesTheNextRowsWhole(String format) throws SQLException {
    db.execute("DROP TABLE items", "CREATE TABLE items (days json, id int)");
    if (format.equals("parquet")) {
      copy(
          "SELECT [{d: DATE '1970-01-02', k: id}, {d: DATE '1970-01-01' + if(id = 2, 9999999, 0),"
              + " k: id}, {d: NULL, k: id}] AS days, id FROM range(1, 4) t (id)",
          "items.parquet");
    } else {
      write(
          "items.avro",
          AvroExport.of(
                  List.of(
                      column("days", BigQueryType.DATE).repeated(),
                      column("id", BigQueryType.INTEGER)))
              .bytes(
                  LongStream.rangeClosed(1, 3)
                      .mapToObj(
                          id ->
                              List.of(
                                  List.of(
                                      LocalDate.EPOCH,
                                      LocalDate.ofEpochDay(id == 2 ? 9_999_999 : 0),
                                      LocalDate.EPOCH),
                                  id))
                      .toList()));
    }
    job("tables: {items: {max_rejects: 1, files: items." + format + "}}");
    onJob("run").assertPublished();
    List<List<String>> rows = db.rows("SELECT id, days FROM items ORDER BY 1");
    assertThat(rows).extracting(row -> row.get(0)).containsExactly("1", "3");
    assertThat(rows.get(1).get(1)).isEqualTo(rows.get(0).get(1).replaceAll("(\"k\": ?)1", "$13"));
    assertThat(onJob("rejects").json().at("/rows/0/text").asText())
        .isEqualTo("{\"days\":\"(unreadable)\",\"id\":\"2\"}");
  }

  @Test
  void rejectsHoldNoSkippedColumnAndCountNoLoss() {
    write(
        "items.csv",
        "id,note,n,ssn\n1,longer,1,secret\n2,longer,-1,secret\nx,longer,1,secret\n4,secret\n");
    job(
        "tables: {items: {files: items.csv, max_rejects: 3, columns: {ssn: {skip: true}, note:"
            + " {allow: truncate}}}}");
    assertThat(onJob("run").assertPublished().json().at("/tables/0/losses/0/rows").asInt()).isOne();
    assertThat(
            db.rows("SELECT * FROM " + db.ledgerSchema() + ".rejects").toString()
                + db.rows("SELECT * FROM " + texts()))
        .contains("longer")
        .doesNotContain("secret");
  }

  @Test
  void loadTakesTheLimitAsAFlagAndItsRejectsAreFoundByTheUrl() {
    environment.put("SWAPLOAD_PASSWORD", db.password());
    String file = write("new.csv", "id,note\n1,a\n2\n").toString();
    cli(
            "load",
            file,
            "--to",
            db.url(),
            "--table",
            "fresh",
            "--ledger-schema",
            db.ledgerSchema(),
            "--max-rejects",
            "50%",
            "--json")
        .assertPublished();
    assertThat(
            cli("rejects", db.url(), "--job", "load:fresh", "--ledger-schema", db.ledgerSchema())
                .out())
        .contains("row 2: ", "has 1 bad row.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "items: {}",
        "items: {mode: append}",
        "fresh: {}",
        "items: {transform: 'SELECT 1 AS id, note, 1 AS n FROM incoming'}"
      })
  void checkComparesTheHeaderOfEveryFile(String table) {
    write("a-1.csv", "id,note,n\n1,a,1\n");
    write("a-2.csv", "N,id,note\n2,2,b\n");
    job("defaults: {files: 'a-*.csv'}\ntables: {" + table + "}");
    onJob("check").assertState("ready");

    write("a-3.csv", "id,remark,n\n3,c,3\n");
    onJob("check").assertFailed(ErrorCode.SCHEMA_MISMATCH, "a-3.csv", "\"note\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"items", "fresh"})
  @Tag("slow")
  void checkComparesTheTypesOfEveryFile(String table) throws SQLException {
    copy("SELECT 1 AS id, 'a' AS note, 1 AS n", "a-1.parquet");
    copy("SELECT 2::bigint AS id, 'b' AS note, 2 AS n", "a-2.parquet");
    job("tables: {" + table + ": {files: 'a-*.parquet'}}");
    onJob("check").assertState("ready");

    copy("SELECT 3 AS id, 'c' AS note, DATE '2024-03-01' AS n", "a-3.parquet");
    for (String command : List.of("check", "run")) {
      onJob(command).assertFailed(ErrorCode.SCHEMA_MISMATCH, "a-3.parquet", "\"n\"");
    }
  }

  @Test
  void checkReadsTheRowsOfANewTableAndANewColumn() {
    write("a.csv", "id,note,n,extra\n1,a,1,x\n2,b\n3,c,-1,x\n");
    job("defaults: {files: a.csv}\ntables: {fresh: {}, items: {new_columns: add}}");
    assertThat(message(onJob("check", "--rows"), "/problems"))
        .contains("Table fresh: 1 row is bad", "Table items: 2 rows are bad");
  }

  @Tag("fault")
  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "avro", "parquet"})
  void aChunksRejectsCommitOnceWithIt(String format) throws Exception {
    writeItems("items." + format, 1, 4_500);
    Path job = job("tables: {items: {max_rejects: 15%, files: items." + format + "}}");
    Limits usual = Limits.DEFAULTS;
    try (CuttingProxy proxy =
        new CuttingProxy(URI.create(db.url()), "REJECTED_ROWS + ", "COMMIT")) {
      Files.writeString(job, Files.readString(job).replace(db.url(), proxy.url()));
      RunResult result =
          run(
              new Limits(
                  1_000, usual.stall(), usual.silence(), usual.outage(), usual.replicaPause()));
      assertThat(result.state()).isEqualTo(RunResult.State.PUBLISHED);
      assertThat(result.tables().get(0).rejected()).isEqualTo(675);
      assertThat(proxy.hasCut()).isTrue();
    }
    assertItemsAreTheGoodOnesOf(4_500);
    assertThat(db.count(db.ledgerSchema() + ".rejects WHERE cause_no = 0")).isEqualTo(675);
  }

  @Tag("slow")
  @Test
  void thePartsOfAFileRejectByTheRowsPlaceInIt() throws SQLException {
    copy(
        "SELECT id, if(id % 60000 = 0, 'too long', 'n') AS note, if(id = 165432, -1, 1) AS n,"
            + " sha256(id::text) AS ballast FROM range(1, 170001) t (id)",
        "items.parquet");
    job("workers: 2\ntables: {items: {files: items.parquet, new_columns: ignore, max_rejects: 3}}");
    onJob("run").assertPublished();
    assertThat(db.count(db.ledgerSchema() + ".shards")).isEqualTo(2);
    assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM items"))
        .containsExactly(List.of("169997", "169997"));
    assertThat(onJob("rejects").json().path("rows").findValuesAsText("row"))
        .containsExactly("60000", "120000", "165432");
  }

  @Tag("slow")
  @Test
  void aFailedRunKeepsTheFirstBadRowsAndAPublishKeepsAll() {
    write("items.csv", "id,note,n\n1,a,1\n" + "2,too long,1\n".repeat(110_000));
    job("tables: {items: {files: items.csv}}");
    onJob("run")
        .assertFailed(
            ErrorCode.VALUE_REJECTED, "110,000 rows are bad.", "110,000 rows: column \"note\"");
    assertThat(db.count(db.ledgerSchema() + ".rejects")).isEqualTo(20);

    job("tables: {items: {files: items.csv, max_rejects: 110000}}");
    assertThat(onJob("resume").assertPublished().json().at("/tables/0/rejected").asInt())
        .isEqualTo(110_000);
    assertThat(db.count(db.ledgerSchema() + ".rejects")).isEqualTo(110_000);
    assertThat(db.count(texts() + " WHERE row_text LIKE '%too long%'")).isEqualTo(110_000);
  }

  @Tag("slow")
  @Test
  void theServerIsAskedAboutOnlySoManyRowsOfAFailingTable() {
    write("items.csv", "id,note,n\n" + "1,a,-1\n".repeat(50_000) + "x,a,1\n");
    job("tables: {items: {files: items.csv, max_rejects: 0.1%}}");
    onJob("run")
        .assertFailed(
            ErrorCode.VALUE_REJECTED,
            "at least 22,001 rows are bad, and max_rejects of 0.1% allows 50.",
            "1 row: column \"id\"",
            "not asked about the rest");
  }

  @Test
  @Tag("slow")
  void aCorrectedFileLeavesNoRejectOfItsEarlierContent() {
    write("items-0.csv", "id,note,n\n1,a,1\nx,a,1\n");
    write("items-1.csv", "id,note,n\n3,a,1\nx,a,1\n");
    job("workers: 1\ntables: {items: {files: items-*.csv, max_rejects: 1}}");
    onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "2 rows are bad, and max_rejects is 1.");
    write("items-0.csv", "id,note,n\n1,a,1\n2,a,1\n");
    assertThat(onJob("resume").assertPublished().json().at("/tables/0/rejected").asInt()).isOne();
    assertThat(db.column("SELECT id FROM items ORDER BY 1")).containsExactly("1", "2", "3");
    assertThat(db.count(texts())).isOne();
    assertThat(db.count(db.ledgerSchema() + ".rejects")).isOne();
  }

  @Tag("slow")
  @Test
  void aPercentageOfFilesIsOfAllRowsThoughTheBadOnesComeFirst() {
    write("items.csv", "id,note,n\n" + "x,a,1\n".repeat(15_000) + "1,a,1\n".repeat(15_000));
    job("tables: {items: {files: items.csv, max_rejects: 50%}}");
    assertThat(onJob("run").assertPublished().json().at("/tables/0/rejected").asInt())
        .isEqualTo(15_000);
    assertThat(db.count("items")).isEqualTo(15_000);
    assertThat(db.count(db.ledgerSchema() + ".rejects")).isEqualTo(15_000);
  }

  @Tag("slow")
  @Test
  void aDatabaseIsCheckedAndSyncedWithoutItsBadRows() {

    db.execute(
        "CREATE TABLE wide (id int PRIMARY KEY, n int)",
        "CREATE TABLE narrow (id int PRIMARY KEY, n smallint, twice int GENERATED ALWAYS AS (n * 2)"
            + " STORED, CHECK (twice < 9))",
        "INSERT INTO wide (id, n) VALUES (1, 1), (2, 99999), (3, 5)",
        "INSERT INTO narrow (id, n) VALUES (1, 0), (2, 2), (3, 3), (4, 4)");
    job(
        source()
            + "staging: staged\n"
            + "tables: {narrow: {from: wide, mode: sync, verify: content, max_rejects: 2}}");
    assertThat(onJob("check", "--rows").assertState("ready").out()).contains("2 rows are bad");
    assertThat(FileUtils.listFiles(folder.toFile(), new String[] {"avro"}, true)).isEmpty();
    onJob("run").assertPublished();
    assertThat(db.column("SELECT twice FROM narrow ORDER BY id")).containsExactly("2", "4", "6");
  }

  @Test
  void aFolderTakesNoLimitAndItsRefusalsNameWaysOut() {
    String job = source() + "target: {url: 'gs://staging/out', format: csv}\ntables: {items: {%s}}";
    write("mart.yaml", job.formatted("max_rejects: 1"));
    onJob("run").assertFailed(ErrorCode.INVALID_JOB, "max_rejects", "with a query");
    write("mart.yaml", job.formatted("query: SELECT * FROM items WHERE n >= 0"));
    onJob("check", "--rows").assertFailed(ErrorCode.INVALID_ARGUMENT, "run --no-publish");
    onJob("run", "--no-publish").assertState("held");
    onJob("abort").assertState("aborted");
  }

  /** Returns the table that holds the text of the bad rows. */
  String texts() {
    return db.engine() == Brand.MYSQL
        ? db.liveSchema() + "_old.swapload_rejects"
        : db.ledgerSchema() + ".rejects";
  }

  void administer(String sql) throws SQLException {
    try (Connection admin = db.connectAsAdmin();
        Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }

  private String source() {
    return "source: {url: '%s', password: '%s'}\n".formatted(db.url(), db.password());
  }

  @Tag("slow")
  @Test
  void rejectsGoAfterThirtyRunsThoughTheirTableIsStillLive() {
    write("items.csv", "id,note,n\n1,a,1\nx,a,1\n");
    write("orders.csv", "id,note\n1,a\n");
    job("defaults: {files: '{table}.csv'}\ntables: {items: {max_rejects: 1}, orders: {}}");
    onJob("run").assertPublished();
    for (int later = 1; later <= History.KEPT_RUNS; later++) {
      assertThat(db.count(db.ledgerSchema() + ".rejects")).isOne();
      onJob("run", "--tables", "orders").assertPublished();
    }
    assertThat(db.count(db.ledgerSchema() + ".rejects")).isZero();
    assertThat(db.count(texts())).isZero();
  }

  /**
   * Every tenth row has a long note, and every fiftieth also too large a number. The server refuses
   * one in twenty.
   */
  private static List<Object> item(long id) {
    long n = id % 50 == 0 ? 99_999 : id % 20 == 7 ? -7_777 : 1;
    return List.of(id, id % 10 == 0 ? SECRET : "n", n);
  }

  private void assertItemsAreTheGoodOnesOf(long rows) {
    assertThat(db.column("SELECT id FROM items ORDER BY 1"))
        .isEqualTo(
            LongStream.rangeClosed(1, rows)
                .filter(id -> id % 10 != 0 && id % 20 != 7)
                .mapToObj(Long::toString)
                .toList());
  }

  private void writeItems(String name, long first, long last) throws SQLException {
    List<List<Object>> rows =
        LongStream.rangeClosed(first, last).mapToObj(RejectsContract::item).toList();
    if (name.endsWith(".avro")) {
      write(name, AvroExport.of(ITEMS).bytes(rows));
    } else if (name.endsWith(".json")) {
      write(name, lines(rows, "{\"id\":%s,\"note\":\"%s\",\"n\":%s}\n"));
    } else if (name.endsWith(".csv")) {
      write(name, "id,note,n\n" + lines(rows, "%s,%s,%s\n"));
    } else {
      copy(
          "FROM read_csv("
              + DuckDb.literal(write("parquet.csv", "id,note,n\n" + lines(rows, "%s,%s,%s\n")))
              + ")",
          name);
    }
  }

  private static String lines(List<List<Object>> rows, String form) {
    return rows.stream().map(row -> form.formatted(row.toArray())).collect(Collectors.joining());
  }

  private void copy(String query, String parquet) throws SQLException {
    try (Connection duckDb = DuckDb.open();
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (%s) TO %s (ROW_GROUP_SIZE 20480, COMPRESSION uncompressed)"
              .formatted(query, DuckDb.literal(folder.resolve(parquet))));
    }
  }

  private CliResult loadText(String format, String text) {
    write("items." + format, text);
    job("tables: {items: {max_rejects: 9, files: items." + format + "}}");
    return onJob("run", "--force");
  }

  List<String> rejectedTexts(String format, String text) {
    loadText(format, text).assertPublished();
    return onJob("rejects").json().path("rows").findValuesAsText("text");
  }

  static String message(CliResult result, String pointer) {
    return String.join("\n", result.json().at(pointer).findValuesAsText("message"));
  }
}
