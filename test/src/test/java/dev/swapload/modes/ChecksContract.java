package dev.swapload.modes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.TableData;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks and transforms, which judge and shape the rows before they go live. */
abstract class ChecksContract extends ModeFixture {
  private static String ids(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(Integer::toString)
        .collect(joining(";", "id;", ""));
  }

  @Test
  void halfOfALargeTableMayGoAndNoMore() {
    db.execute("CREATE TABLE t (id int PRIMARY KEY)");
    fileJob("");
    load(ids(2_000)).assertPublished();
    load(ids(1_000)).assertPublished();
    load(ids(499))
        .assertFailed(
            ErrorCode.CHECK_FAILED,
            "max_shrink is 50%",
            "1,000 rows would become 499",
            "resume --force");
    assertThat(db.count("t")).isEqualTo(1_000);
    assertThat(db.count(db.liveSchema() + "_import.t")).isEqualTo(499);

    onJob("resume").assertFailed(ErrorCode.CHECK_FAILED);
    csv("t", ids(500));
    onJob("resume").assertPublished();
    assertThat(db.count("t")).isEqualTo(500);
    load(ids(99), "--force").assertPublished();
    load(ids(1)).assertPublished();
  }

  @Test
  void everyFailedCheckIsReportedAndShrinkBoundsDeletes() {
    db.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1), (2), (11), (12)");
    fileJob(
        "mode: merge, delete_missing: true, checks: {max_shrink: 25%, min_rows: 6, expected_rows:"
            + " 7}");
    load(ids(5))
        .assertFailed(
            ErrorCode.COUNT_MISMATCH,
            "expected_rows is 7",
            "min_rows is 6",
            "4 rows would become 2");
    onJob("resume", "--force").assertPublished();
    assertThat(db.count("t")).isEqualTo(5);
  }

  @Test
  void anAssertionSeesEveryTableAsThePublishWouldLeaveIt() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, c int)",
        "CREATE TABLE c (id int PRIMARY KEY, region int)",
        "CREATE TABLE region (id int)",
        "INSERT INTO c VALUES (1, 1)",
        "INSERT INTO region VALUES (1)");
    job(
        """
        atomic: false
        defaults: {files: '{table}.csv'}
        checks:
          sql:
            known: SELECT * FROM t LEFT JOIN c ON c.id = t.c WHERE c.id IS NULL;
        tables:
          t:
          c:
            mode: merge
            checks: {sql: {placed: "SELECT 1 FROM c WHERE region NOT IN (SELECT id FROM region) -- why?"}}
        """);
    csv("c", "id,region;2,9");
    load("id,c;1,1;2,3")
        .assertFailed(ErrorCode.CHECK_FAILED, "\"known\" found rows", "\"placed\" found rows");
    assertThat(rows()).isEmpty();

    csv("c", "id,region;2,1");
    load("id,c;1,1;2,2").assertPublished();
  }

  @Test
  void anAssertionThatCannotRunHasNotPassed() {
    fileJob("checks: {sql: {typo: SELECT nothing FROM t}}");
    load("id;1").assertFailed(ErrorCode.CHECK_FAILED, "\"typo\" could not run", "nothing");
  }

  @Test
  void verifyContentCatchesAChangedValueThatCountsMiss() {
    List<BigQueryColumn> columns =
        Stream.of(
                BigQueryType.INTEGER,
                BigQueryType.NUMERIC,
                BigQueryType.TIMESTAMP,
                BigQueryType.DATETIME,
                BigQueryType.DATE,
                BigQueryType.TIME,
                BigQueryType.STRING)
            .map(type -> BigQueryColumn.column("a_" + type.name().toLowerCase(Locale.ROOT), type))
            .toList();
    LocalDateTime start = LocalDateTime.parse("2024-03-10T02:30:00.000001");
    google()
        .bigQuery()
        .putTable(
            "t",
            TableData.generate(
                columns,
                3,
                n ->
                    TableData.row(
                        Long.MAX_VALUE - n,
                        BigDecimal.valueOf(n, 9),
                        start.plusDays(n).toInstant(ZoneOffset.UTC),
                        start.plusHours(n),
                        start.toLocalDate(),
                        start.toLocalTime(),
                        n == 1 ? null : "x")));
    job(FROM_BIGQUERY + "tables: {t: {verify: content}}");
    onJob("run").assertPublished();

    onJob("run", "--no-publish").assertState("held");
    db.execute(
        "UPDATE "
            + db.liveSchema()
            + "_import.t SET a_numeric = 0.000000003, a_string = NULL WHERE a_numeric ="
            + " 0.000000002");
    CliResult failed =
        onJob("resume")
            .assertFailed(
                ErrorCode.CHECK_FAILED,
                "\"a_numeric\" has a different sum",
                "\"a_string\" has a different number of NULLs");
    assertThat(failed.json().at("/error/message").asText().lines()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"replace", "merge"})
  void aTransformLooksUpTheApplicationsDataAndMustKeepTheCount(String mode) {
    db.execute(
        "CREATE TABLE shops (id int, code varchar(9))",
        "INSERT INTO shops VALUES (7, 'a'), (8, 'b')",
        "CREATE TABLE t (shop int PRIMARY KEY, note varchar(9), own int DEFAULT 0)");
    String sql =
        "\"SELECT s.id AS shop, upper(i.text) AS note FROM incoming i JOIN shops s ON s.code ="
            + " i.code\"";
    fileJob("mode: " + mode + ", transform: " + sql);

    load("code,text;a,x;b,y").assertPublished();
    assertThat(rows()).isEqualTo("7,X,0;8,Y,0");
    assertThat(tablesIn(db.liveSchema() + "_import")).isEmpty();

    load("code,text;a,z;unknown,y", "--force")
        .assertFailed(ErrorCode.COUNT_MISMATCH, "turned 2 rows into 1");
    fileJob("mode: " + mode + ", transform: {changes_rows: true, sql: " + sql + "}");
    onJob("run").assertPublished();
    assertThat(rows()).startsWith("7,Z,0");
  }

  @Test
  void aTransformThatDoesNotFitIsRefusedAtBegin() {
    db.execute("CREATE TABLE t (id int)");
    fileJob("transform: SELECT code FROM incoming");
    load("code;1")
        .assertFailed(ErrorCode.SCHEMA_MISMATCH, "gives column \"code\"", "lacks column \"id\"");
    fileJob("transform: SELECT id FROM incoming");
    assertThat(
            onJob("run")
                .assertFailed(ErrorCode.DATABASE_ERROR, "transform")
                .json()
                .path("run")
                .isNull())
        .isTrue();
  }

  @Test
  void aCheckDoesNotPassOnTheOldRowsOfAView() {
    db.execute(
        "CREATE TABLE t (id int)",
        "CREATE VIEW every_row AS SELECT id FROM t",
        "CREATE VIEW negative AS SELECT id FROM every_row WHERE id < 0");
    fileJob("checks: {sql: {positive: 'SELECT 1 FROM negative'}}");
    load("id;-1")
        .assertFailed(
            ErrorCode.TABLE_UNSUPPORTED,
            "\"positive\"",
            "view negative",
            db.liveSchema() + ".negative");

    fileJob("checks: {sql: {positive: 'SELECT 1 FROM t WHERE id < 0'}}");
    onJob("run").assertFailed(ErrorCode.CHECK_FAILED);

    fileJob(
        "checks: {sql: {was positive: 'SELECT 1 FROM %s.negative'}}".formatted(db.liveSchema()));
    onJob("run").assertPublished();
  }

  @Test
  void aSourceThatSharesNoKeyWithTheTableIsNotEmpty() {
    db.execute("CREATE TABLE t (id varchar(9) PRIMARY KEY)", "INSERT INTO t VALUES ('a')");
    fileJob("mode: merge, delete_missing: true, transform: 'SELECT id FROM incoming'");

    assertThat(changes(load("id;b").assertPublished())).isEqualTo("+1 ~0 -1");
  }
}
