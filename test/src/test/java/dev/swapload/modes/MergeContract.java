package dev.swapload.modes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.TableData;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

abstract class MergeContract extends ModeFixture {
  private static final List<BigQueryColumn> STAMPED =
      List.of(
          BigQueryColumn.column("id", BigQueryType.INTEGER),
          BigQueryColumn.column("note", BigQueryType.STRING),
          BigQueryColumn.column("modified", BigQueryType.TIMESTAMP));

  private void users(String options) {
    db.execute(
        "CREATE TABLE t (id serial PRIMARY KEY, note varchar(9) UNIQUE, own int DEFAULT 0)",
        "INSERT INTO t VALUES (1, 'a', 5), (2, 'b', 6), (3, NULL, 7)");
    fileJob("mode: merge" + options);
  }

  @Test
  void writesOnlyRowsThatDifferAndRollsBack() {
    users("");
    assertThat(changes(load("id,note;1,A;3,;50,d").assertPublished())).isEqualTo("+1 ~1 -0");
    assertThat(rows()).isEqualTo("1,A,5;2,b,6;3,,7;50,d,0");
    db.execute("INSERT INTO t (note) VALUES ('app')");
    assertThat(db.count("t WHERE id > 50")).isOne();

    rollBack();
    assertThat(rows("SELECT * FROM t WHERE id <= 50 ORDER BY id")).isEqualTo("1,a,5;2,b,6;3,,7");
    assertThat(db.count("t WHERE id > 50")).isOne();

    onJob("run").assertPublished();
    assertThat(changes(onJob("run").assertPublished())).isEqualTo("+0 ~0 -0");
  }

  @Test
  void reportsWhatTheTableGainsAndNotHowItsFileShrank() {
    users("");
    load("id,note;1,A;3,;50,d").assertPublished();
    csv("t", "id,note;51,e");
    String job = folder.resolve("mart.yaml").toString();
    Path page = folder.resolve("page.html");

    assertThat(cli("run", job).out()).containsPattern("(?m)^t +1 +\\+1 ");

    assertThat(cli("status", job, "--html", page.toString()).status()).isZero();
    assertThat(page).content().contains("t: 1 inserted, 0 updated, 0 deleted.");
  }

  @Test
  void aRollbackShowsNoRowCountAndSaysWhenItRestoredNothing() {
    users("");
    String job = folder.resolve("mart.yaml").toString();
    load("id,note;50,d").assertPublished();

    assertThat(cli("rollback", job).out())
        .containsPattern("(?m)^t +- +-1 ")
        .contains("restored the earlier tables");
    assertThat(cli("status", job).out()).containsPattern("(?m) rolled_back .* -$");

    load("id,note;1,a").assertPublished();
    assertThat(cli("rollback", job).out()).contains("restored nothing");
  }

  @Test
  void seesEveryDifferenceThatEqualityOverlooks() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, s varchar(9), j json, f %s, twice int GENERATED ALWAYS AS (id * 2) STORED)"
            .formatted(pick("real", "float")));
    fileJob("mode: merge");
    load("id,s,j,f;1,a,[1],1;2,a,[1],1;3,a,[1],1.0000001;4,,,;5,a,[1],1;6,a,,1;7,a,[1],1")
        .assertPublished();

    assertThat(
            changes(
                load("id,s,j,f;1,\"a"
                         + " \",[1],1;2,a,[1.0],1;3,a,[1],1.0000002;4,,,;5,a,[1],1;6,a,null,1;7,A,[1.0],1")
                    .assertPublished()))
        .isEqualTo("+0 ~5 -0");
    assertThat(rows("SELECT j FROM t WHERE id IN (2, 6, 7) ORDER BY id"))
        .isEqualTo("[1.0];null;[1.0]");
    rollBack();
    assertThat(rows("SELECT id, s, j, twice FROM t WHERE id < 3 OR id > 5 ORDER BY id"))
        .isEqualTo("1,a,[1],2;2,a,[1],4;6,a,,12;7,a,[1],14");
  }

  @Test
  void deleteMissingFreesUniqueValuesAndIsUndone() {
    users(", delete_missing: true");
    assertThat(changes(load("id,note;1,a;3,;4,b").assertPublished())).isEqualTo("+1 ~0 -1");
    assertThat(rows()).isEqualTo("1,a,5;3,,7;4,b,0");
    rollBack();
    assertThat(rows()).isEqualTo("1,a,5;2,b,6;3,,7");
  }

  @Test
  void aDuplicateOrNullKeyIsNamed() {
    db.execute(
        "CREATE TABLE t (code varchar(9), n int, UNIQUE (code))", "INSERT INTO t VALUES ('x', 0)");
    fileJob("mode: merge, key: code");
    load("code,n;k1,1;k1,2").assertFailed(ErrorCode.DUPLICATE_KEY, "k1");
    load("code,n;k1,1;,2").assertFailed(ErrorCode.VALUE_REJECTED, "row 2", "\"code\"", "NULL");
    CliResult cased = load("code,n;k1,1;K1,2");
    if (isMysql()) {
      cased.assertFailed(ErrorCode.DUPLICATE_KEY);
      assertThat(rows()).isEqualTo("x,0");
    } else {
      assertThat(changes(cased.assertPublished())).isEqualTo("+2 ~0 -0");
    }
  }

  @Test
  void latestByChoosesAmongDuplicatesButNeverBetweenTies() {
    fileJob("mode: merge, key: id, latest_by: v");
    load("id,v,note;1,2,new;1,1,old;1,,none;2,1,same;2,1,same").assertPublished();
    assertThat(rows()).isEqualTo("1,2,new;2,1,same");
    load("id,v,note;1,3,newer;1,3,newer;1,2,new").assertPublished();
    load("id,v,note;2,2,this;2,2,that").assertFailed(ErrorCode.DUPLICATE_KEY);
    assertThat(rows()).isEqualTo("1,3,newer;2,1,same");
  }

  @Test
  void needsAUniqueKey() {
    db.execute("CREATE TABLE t (id int, note text)");
    fileJob("mode: merge");
    load("id,note;1,a").assertFailed(ErrorCode.TABLE_UNSUPPORTED, "no primary key");
    fileJob("mode: merge, key: id");
    onJob("run").assertFailed(ErrorCode.TABLE_UNSUPPORTED, "unique index on just (id)");
  }

  @Test
  void synchronisesTablesWithKeysAndTriggersInPlace() {
    db.execute(
        "CREATE TABLE z (id int PRIMARY KEY)",
        "CREATE TABLE t (id int PRIMARY KEY, z int, FOREIGN KEY (z) REFERENCES z (id))",
        "CREATE TABLE audit (id int)",
        "INSERT INTO z VALUES (1), (2)",
        "INSERT INTO t VALUES (1, 1), (2, 2)");
    db.execute(
        pick(
            "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit"
                + " VALUES (NEW.id); RETURN NEW; END'",
            "DO 0"),
        "CREATE TRIGGER noted AFTER UPDATE ON t FOR EACH ROW "
            + pick("EXECUTE FUNCTION note()", "INSERT INTO audit VALUES (NEW.id)"));
    job("defaults: {files: '{table}.csv', mode: merge, delete_missing: true}\ntables: {t: , z: }");
    csv("z", "id;2;3");

    load("id,z;1,3;2,2").assertPublished();
    assertThat(
            rows() + "|" + rows("SELECT id FROM z ORDER BY 1") + "|" + rows("SELECT * FROM audit"))
        .isEqualTo("1,3;2,2|2;3|1");

    csv("z", "id;2;4");
    assertThat(onJob("run").status()).isOne();
    assertThat(rows("SELECT id FROM z ORDER BY 1")).isEqualTo("2;3");
    rollBack();
    assertThat(rows() + "|" + rows("SELECT id FROM z ORDER BY 1")).isEqualTo("1,1;2,2|1;2");
  }

  @Test
  void aTreeMovesItsChildrenBeforeTheirOldParentGoes() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, parent int, own int DEFAULT 0, FOREIGN KEY (parent)"
            + " REFERENCES t (id) ON DELETE CASCADE)",
        "INSERT INTO t VALUES (1, NULL, 5), (2, NULL, 5), (3, 1, 5), (4, 3, 5)");
    fileJob("mode: merge, delete_missing: true");
    load("id,parent;2,;3,2;4,3").assertPublished();
    assertThat(rows()).isEqualTo("2,,5;3,2,5;4,3,5");
    rollBack();
    assertThat(rows()).isEqualTo("1,,5;2,,5;3,1,5;4,3,5");
  }

  @Test
  void jsonThatNeverHasAColumnDoesNotWipeIt() {
    users("");
    write("t.json", "{\"id\": 1, \"note\": \"x\"}");
    job("tables: {t: {files: t.json, mode: merge}}");
    onJob("run").assertFailed(ErrorCode.SCHEMA_MISMATCH, "no JSON row has a field for own");
    job("tables: {t: {files: t.json, mode: merge, columns: {own: {skip: true}}}}");
    onJob("run").assertPublished();
    assertThat(rows()).startsWith("1,x,5;");
  }

  @Test
  void aFileWithAnotherColumnThanTheFirstIsNotCutDown() {
    users("");
    job("tables: {t: {files: t-*.csv, mode: merge, new_columns: ignore}}");
    csv("t-1", "id,note;1,x");
    csv("t-2", "id,note,own;2,y,9");
    onJob("run").assertFailed(ErrorCode.SCHEMA_MISMATCH, "t-2.csv", "has column \"own\"");
  }

  @Test
  void aTypeThatChangedAfterTheLoadStopsThePublish() {
    db.execute("CREATE TABLE t (id int PRIMARY KEY, n decimal(9,2))");
    fileJob("mode: merge");
    load("id,n;1,0.25", "--no-publish").assertState("held");
    db.execute("ALTER TABLE t " + pick("ALTER n TYPE", "MODIFY n") + " decimal(9,1)");
    onJob("resume").assertFailed(ErrorCode.DEFINITION_CHANGED);
    assertThat(rows()).isEmpty();
  }

  @Test
  void givesWayToARowLockAndResumes() throws SQLException {
    users("");
    job("publish: {timeout: 1ms, lock_budget: 50ms}\ntables: {t: {files: t.csv, mode: merge}}");
    try (Connection application = db.connect();
        Statement statement = application.createStatement()) {
      application.setAutoCommit(false);
      statement.execute("UPDATE t SET own = 9 WHERE id = 2");
      load("id,note;1,x;2,y").assertFailed(ErrorCode.PUBLISH_BLOCKED, "connection");
      application.commit();
    }
    assertThat(rows()).isEqualTo("1,a,5;2,b,9;3,,7");
    onJob("resume").assertPublished();
    assertThat(rows()).isEqualTo("1,x,5;2,y,9;3,,7");
  }

  private long exportedOf(String... rows) {
    google()
        .bigQuery()
        .putTable(
            "t",
            TableData.of(
                STAMPED,
                Stream.of(rows)
                    .map(row -> row.split(",", -1))
                    .map(
                        row ->
                            TableData.row(
                                Long.valueOf(row[0]),
                                row[1],
                                row[2].isEmpty() ? null : Instant.parse(row[2] + ":00:00Z")))
                    .toList()));
    JsonNode tables = onJob("run").assertPublished().json().path("tables");
    assertThat(tables).hasSize(1);
    return tables.at("/0/source_rows").asLong();
  }

  @Test
  void sinceExportsOnlyChangesAndStillSeesDeletesAndARollback() {
    job(
        FROM_BIGQUERY
            + "tables: {t: {mode: merge, key: id, since: {column: modified, overlap: 1h},"
            + " delete_missing: true}}");
    String notes = "SELECT id, note FROM t ORDER BY id";
    assertThat(exportedOf("1,a,2024-03-01T01", "2,b,2024-03-01T02", "3,c,2024-03-01T05"))
        .isEqualTo(3);

    String[] second = {
      "1,a,2024-03-01T01", "3,c,2024-03-01T05", "4,late,2024-03-01T04", "5,e,2024-03-01T09", "6,f,"
    };
    assertThat(exportedOf(second)).isEqualTo(4);
    assertThat(rows(notes)).isEqualTo("1,a;3,c;4,late;5,e;6,f");

    rollBack();
    assertThat(rows(notes)).isEqualTo("1,a;2,b;3,c");
    assertThat(exportedOf(second)).isEqualTo(4);
    assertThat(exportedOf(second)).isEqualTo(2);
    assertThat(rows(notes)).isEqualTo("1,a;3,c;4,late;5,e;6,f");

    db.execute("DELETE FROM t");
    assertThat(exportedOf(second)).isEqualTo(5);
  }

  @Test
  void sinceKeepsTheLatestOfARepeatedKeyAndNoticesARowThatCameBack() {
    job(
        FROM_BIGQUERY
            + "tables: {t: {mode: merge, key: id, since: {column: modified}, delete_missing: true,"
            + " latest_by: modified}}");
    String notes = "SELECT id, note FROM t ORDER BY id";
    exportedOf("1,undated,", "1,dated,2024-03-01T01", "2,b,2024-03-01T05");

    String[] restored = {
      "1,undated,", "1,dated,2024-03-01T01", "2,b,2024-03-01T05", "3,old,2020-01-01T00"
    };
    assertThat(exportedOf(restored)).isEqualTo(2);
    assertThat(rows(notes)).isEqualTo("1,dated;2,b");
    assertThat(onJob("status").out()).contains("lacks 1 row of its source");
    assertThat(exportedOf(restored)).isEqualTo(4);
    assertThat(rows(notes)).isEqualTo("1,dated;2,b;3,old");
  }

  @Test
  @Tag("slow")
  void sinceIsRefusedWhereTheRunsDateIsInTheKey() {
    db.execute(
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (id bigint, day date, note text, modified %s, PRIMARY KEY (id, day))"
            .formatted(pick("timestamptz", "datetime(6)")));
    String job =
        FROM_BIGQUERY
            + "tables: {t: {mode: merge, delete_missing: true, columns: {day: {value:"
            + " '@run_date'}}%s}}";
    job(job.formatted(""));
    assertThat(exportedOf("1,a,2024-03-01T01")).isEqualTo(1);
    job(job.formatted(", since: {column: modified}"));
    onJob("run").assertFailed(ErrorCode.INVALID_JOB, "Remove since");
  }

  @Test
  @Tag("slow")
  void aParkedRowDoesNotCountAsLaterThanItsNewVersion() {
    db.execute(
        "CREATE TABLE t (id bigint PRIMARY KEY, note varchar(9) NOT NULL UNIQUE, modified "
            + pick("timestamptz", "timestamp(6) NULL ON UPDATE CURRENT_TIMESTAMP(6)")
            + ")");
    job(
        FROM_BIGQUERY
            + "tables: {t: {mode: merge, since: {column: modified}, latest_by: modified}}");
    exportedOf("1,a,2024-03-01T01", "2,b,2024-03-01T02");
    exportedOf("1,b,2024-03-01T03", "2,a,2024-03-01T03");
    assertThat(rows("SELECT id, note FROM t ORDER BY id")).isEqualTo("1,b;2,a");
  }

  @Test
  void aRowDatedInTheFutureHidesNoLaterChange() {
    job(FROM_BIGQUERY + "tables: {t: {mode: merge, key: id, since: {column: modified}}}");
    exportedOf("1,a,2999-01-01T00");
    exportedOf("1,a,2999-01-01T00", "2,b,2998-01-01T00");
    assertThat(db.count("t")).isEqualTo(2);
  }
}
