package dev.swapload.modes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.TableData;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a rejected row means in each mode. */
class RejectedRowsTest {

  abstract static class Contract extends ModeFixture {

    private static final List<BigQueryColumn> COLUMNS =
        List.of(
            BigQueryColumn.column("id", BigQueryType.INTEGER),
            BigQueryColumn.column("n", BigQueryType.INTEGER),
            BigQueryColumn.column("version", BigQueryType.INTEGER));

    @BeforeEach
    final void createTable() {
      db.execute(
          "CREATE TABLE t (id smallint PRIMARY KEY, n smallint, CONSTRAINT sane CHECK (n >= 0))",
          "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 4)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: sync", "mode: merge, delete_missing: true, latest_by: n"})
    void aRejectedRowIsNotDeleted(String mode) {
      fileJob(mode + ", max_rejects: 2");
      assertThat(changes(load("id,n;1,10;2,x;3,-1").assertPublished())).isEqualTo("+0 ~1 -1");
      assertThat(rows()).isEqualTo("1,10;2,2;3,3");
      rollBack();
      assertThat(rows()).isEqualTo("1,1;2,2;3,3;4,4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2x,2", ",2", "2,2,2"})
    void nothingIsDeletedWhileARejectedRowsKeyIsUnknown(String row) {
      fileJob("mode: sync, max_rejects: 1");
      assertThat(load("id,n;1,10;" + row + ";3,3").assertPublished().err())
          .contains("no row is deleted");
      assertThat(rows()).isEqualTo("1,10;2,2;3,3;4,4");
      load("id,n;1,10;2,2;3,3").assertPublished();
      assertThat(rows()).isEqualTo("1,10;2,2;3,3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge", "sync"})
    void anEarlierVersionDoesNotReplaceALiveRowWhoseLatestIsRejected(String mode) {
      fileJob("mode: " + mode + ", latest_by: n, max_rejects: 2");
      load("id,n;1,5;1,x;2,1;2,99999;3,1;4,4").assertPublished();
      assertThat(rows()).isEqualTo("1,5;2,2;3,1;4,4");
    }

    @Test
    void aSyncWithoutAKeyRejectsNoRow() {
      db.execute(
          "DROP TABLE t",
          "CREATE TABLE t (id int NOT NULL, n int)",
          "INSERT INTO t VALUES (1, 1), (2, 2)");
      fileJob("mode: sync, max_rejects: 1");
      load("id,n;1,10;2,x").assertFailed(ErrorCode.VALUE_REJECTED, "give the table a primary key");
      db.execute("ALTER TABLE t ADD PRIMARY KEY (id)");
      onJob("run").assertPublished();
      assertThat(rows()).isEqualTo("1,10;2,2");
    }

    @Test
    void aTransformHidesARejectedRowsKey() {
      fileJob(
          "mode: sync, max_rejects: 1, transform: 'SELECT length(a) AS id, 7 AS n FROM incoming'");
      assertThat(load("a,b;x,1;xx").assertPublished().err()).contains("no row is deleted");
      assertThat(rows()).isEqualTo("1,7;2,2;3,3;4,4");
    }

    @Test
    void aCheckIsLeftToThePublishWhereATriggerMayMendTheValue() {
      db.execute(
          pick(
              "CREATE FUNCTION mend() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.n ="
                  + " abs(NEW.n); RETURN NEW; END'; CREATE TRIGGER mend BEFORE INSERT ON t FOR EACH"
                  + " ROW EXECUTE FUNCTION mend()",
              "CREATE TRIGGER mend BEFORE INSERT ON t FOR EACH ROW SET NEW.n = abs(NEW.n)"));
      fileJob("mode: merge, max_rejects: 1");
      load("id,n;5,-5").assertPublished();
      assertThat(rows()).endsWith("5,5");
    }

    @Test
    void aCheckThatTheLoadCannotJudgeFailsNoGoodRow() {
      db.execute(
          "ALTER TABLE t ADD most int DEFAULT 9",
          "ALTER TABLE t ADD CONSTRAINT unloaded CHECK (most IS NOT NULL AND n <= most)");
      db.execute(
          pick(
              """
              CREATE FUNCTION whole(t) RETURNS boolean IMMUTABLE LANGUAGE sql AS 'SELECT $1.most = 9';
              CREATE FUNCTION helper(n int) RETURNS boolean IMMUTABLE LANGUAGE sql AS 'SELECT n < 99';
              CREATE FUNCTION small(n int) RETURNS boolean IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN helper(n); END';
              ALTER TABLE t ADD CHECK (whole(t)), ADD CHECK (small(n))
              """,
              "ALTER TABLE t ADD CONSTRAINT idle CHECK (n < 5) NOT ENFORCED"));
      fileJob("mode: merge");
      csv("t", "id,n;5,5");
      onJob("check", "--rows").assertState("ready");
      onJob("run").assertPublished();

      fileJob("mode: merge, latest_by: n");
      load("id,n;6,-6;6,6").assertPublished();
      fileJob("mode: merge, transform: 'SELECT 7 AS id, length(n) AS n FROM incoming'");
      load("id,n;7,-7").assertPublished();
      assertThat(rows()).endsWith("5,5,9;6,6,9;7,2,9");
    }

    @Test
    void resumeTakesRowsThatTheTableNowAllows() {
      fileJob("mode: merge");
      load("id,n;5,-5;6,-6").assertFailed(ErrorCode.VALUE_REJECTED, "2 rows are bad", "sane");
      db.execute("ALTER TABLE t DROP CONSTRAINT sane");
      onJob("resume").assertPublished();
      assertThat(rows()).endsWith("5,-5;6,-6");
    }

    @Test
    void sinceDoesNotPassARejectedRow() {
      db.execute("DELETE FROM t", "ALTER TABLE t ADD version int");
      job(
          FROM_BIGQUERY
              + "tables: {t: {mode: merge, since: {column: version}, delete_missing: true,"
              + " max_rejects: 1}}");
      assertThat(exported(1, 1, 1, 2, 2, 2, 3, 3, 3)).isEqualTo(3);
      assertThat(exported(1, -1, 4, 3, 3, 3, 4, 4, 5)).isEqualTo(3);
      assertThat(rows()).isEqualTo("1,1,1;3,3,3;4,4,5");
      db.execute("ALTER TABLE t DROP CONSTRAINT sane");
      assertThat(exported(1, -1, 4, 3, 3, 3, 4, 4, 5)).isEqualTo(3);
      assertThat(rows()).isEqualTo("1,-1,4;3,3,3;4,4,5");

      // This export of all rows rejects one that is older than the mark.
      db.execute("DELETE FROM t");
      assertThat(exported(1, 99_999, 4, 4, 4, 5)).isEqualTo(2);
      assertThat(exported(1, 9, 4, 4, 4, 5)).isEqualTo(2);

      // Only the export of the keys has the row whose key is too large.
      assertThat(exported(99_999, 9, 4, 4, 4, 5)).isOne();
      assertThat(rows()).isEqualTo("1,9,4;4,4,5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"replace", "sync"})
    void aTableWithRejectsIsNotSkippedAsUnchanged(String mode) {
      fileJob("mode: " + mode + ", skip_unchanged: true, max_rejects: 1");
      load("id,n;1,1;2,x").assertPublished();
      assertThat(onJob("run").assertPublished().json().at("/tables/0/rejected").asInt()).isOne();
    }

    @Test
    void anAppendRejectsARowOnceAndSaysThatItWillNotComeAgain() {
      fileJob("mode: append, max_rejects: 2");
      assertThat(load("id,n;5,5;6,x;7").assertPublished().err())
          .contains("append the corrected rows");
      csv("t", "id,n;5,5;6,x;7;8,8");
      assertThat(onJob("check", "--rows").assertState("ready").out()).doesNotContain("bad");
      assertThat(onJob("run").assertPublished().json().at("/tables/0/rejected").asInt()).isZero();
      assertThat(onJob("rejects").err()).contains("give --run");
      load("id,n;6,6;7,7").assertPublished();
      assertThat(rows()).endsWith("4,4;5,5;6,6;7,7;8,8");
    }

    @Test
    void aWindowSparesTheLiveRowOfARejectedOne() {
      windowJob(", checks: {sql: {kept: 'SELECT 1 FROM t HAVING count(*) < 4'}}");
      assertThat(loadDay("1,10;2,x;3,-1;3,30").assertPublished().err())
          .contains("2024-03-01", "earlier versions");
      assertThat(rows("SELECT id, n FROM t ORDER BY 1")).isEqualTo("1,10;2,2;3,30;9,9");
      rollBack();
      assertThat(rows("SELECT id, n FROM t ORDER BY 1")).isEqualTo("1,1;2,2;3,3;4,4;9,9");

      assertThat(loadDay("1,10;x,2;5,5").assertPublished().err()).contains("no row is deleted");
      assertThat(rows("SELECT id, n FROM t ORDER BY 1")).isEqualTo("1,10;2,2;3,3;4,4;5,5;9,9");
      db.execute("UPDATE t SET n = 20 WHERE id = 2");
      onJob("rollback").assertFailed(ErrorCode.NO_ROLLBACK, "later writes to 1 of");
    }

    @Test
    void aWindowWithoutAKeyLosesAnEarlierVersionOnlyByForce() {
      db.execute(pick("ALTER TABLE t DROP CONSTRAINT t_pkey", "ALTER TABLE t DROP PRIMARY KEY"));
      windowJob("");
      loadDay("1,10;2,x").assertFailed(ErrorCode.CHECK_FAILED, "unique key", "resume --force");
      onJob("check", "--rows", "--date", "2024-03-01")
          .assertFailed(ErrorCode.CHECK_FAILED, "unique key");
      assertThat(onJob("resume", "--force").assertPublished().err())
          .contains("the rejected rows are missing.");
      assertThat(rows("SELECT id, n FROM t ORDER BY 1")).isEqualTo("1,10;9,9");

      db.execute("DELETE FROM t WHERE id = 1");
      loadDay("1,1;2,2;3,x").assertPublished();
      loadDay("1,10;2,x").assertFailed(ErrorCode.CHECK_FAILED, "unique key");
      db.execute("ALTER TABLE t ADD UNIQUE (id)");
      loadDay("1,10;2,x").assertPublished();
      assertThat(rows("SELECT id, n FROM t ORDER BY 1")).isEqualTo("1,10;2,2;9,9");
    }

    private void windowJob(String options) {
      db.execute(
          "ALTER TABLE t ADD day date",
          "UPDATE t SET day = '2024-03-01'",
          "INSERT INTO t VALUES (9, 9, '2024-02-01')");
      fileJob("mode: window, window: {column: day, days: 1}, max_rejects: 2" + options);
    }

    private CliResult loadDay(String lines) {
      return load(
          "day,id,n;2024-03-01," + lines.replace(";", ";2024-03-01,"), "--date", "2024-03-01");
    }

    /**
     * Takes the id, the number and the version of each row, and returns how many rows were
     * exported.
     */
    private long exported(long... values) {
      google()
          .bigQuery()
          .putTable(
              "t",
              TableData.generate(
                  COLUMNS,
                  values.length / 3,
                  row -> Arrays.stream(values).skip(3 * row - 3).limit(3).boxed().toList()));
      return onJob("run").assertPublished().json().at("/tables/0/source_rows").asLong();
    }
  }

  @Nested
  @Tag("slow")
  class Postgres extends Contract {
    @Test
    void aNotValidCheckAndATriggerOnTheWholeRowAreLeftToThePublish() {

      db.execute("ALTER TABLE t ADD CHECK (n < 4) NOT VALID");
      fileJob("mode: merge");
      load("id,n;1,0;4,4").assertPublished();

      trigger("mend", "BEFORE INSERT ON t", "NEW := (5, 1)::t");
      load("id,n;5,-5").assertPublished();
      assertThat(rows()).isEqualTo("1,0;2,2;3,3;4,4;5,1");
    }

    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  @Tag("second-engine")
  class Mysql extends Contract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
