package dev.swapload.modes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What only PostgreSQL's tables have. */
class PostgresInPlaceTest extends ModeFixture {
  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @Test
  void mergesIntoPartitionsDomainsAndIdentities() {
    db.execute(
        "CREATE DOMAIN word AS varchar(9) NOT NULL",
        "CREATE DOMAIN name_word AS word",
        "CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY, \"e?mail\" text PRIMARY KEY, note"
            + " name_word) PARTITION BY HASH (\"e?mail\")",
        "CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0)",
        "INSERT INTO t (\"e?mail\", note) VALUES ('a', 'x')");
    fileJob("mode: merge");

    load("id,e?mail,note;7,a,y").assertFailed(ErrorCode.VALUE_REJECTED, "the source changes id");
    load("id,e?mail,note;1,a,y;7,b,z").assertPublished();
    assertThat(rows()).isEqualTo("1,a,y;7,b,z");
    rollBack();
    assertThat(rows()).isEqualTo("1,a,x");
  }

  @Test
  void aTableWithARuleKeepsItsDeletedRowsToo() {
    db.execute(
        "CREATE TABLE t (day date, n int)",
        "CREATE TABLE gone (n int)",
        "CREATE RULE noted AS ON DELETE TO t DO ALSO INSERT INTO gone VALUES (old.n)",
        "INSERT INTO t VALUES ('2024-03-01', 1)");
    fileJob("mode: window, window: {column: day, days: 1}");
    load("day,n;2024-03-01,2", "--date", "2024-03-01").assertPublished();
    assertThat(rows("SELECT * FROM gone")).isEqualTo("1");
    rollBack();
    assertThat(rows()).isEqualTo("2024-03-01,1");
  }

  @Test
  void aSequenceThatCannotBeMovedOnIsRefusedWithItsGrant() throws SQLException {
    try (Connection admin = db.connectAsAdmin();
        Statement statement = admin.createStatement()) {
      statement.execute("CREATE TABLE t (id serial PRIMARY KEY); GRANT ALL ON t TO " + db.name());
    }
    fileJob("mode: merge");
    load("id;1")
        .assertFailed(ErrorCode.TABLE_UNSUPPORTED, "GRANT SELECT, UPDATE ON SEQUENCE t_id_seq");
  }

  @Test
  @Tag("slow")
  void aKeyOnAPartitionJoinsItsTableToTheParent() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, mail text UNIQUE)",
        "CREATE TABLE paid (id int PRIMARY KEY, t int) PARTITION BY RANGE (id)",
        "CREATE TABLE paid_all PARTITION OF paid DEFAULT",
        "ALTER TABLE paid_all ADD FOREIGN KEY (t) REFERENCES t ON DELETE CASCADE",
        "INSERT INTO t VALUES (1, 'a')",
        "INSERT INTO paid VALUES (7, 1)");
    csv("paid", "id,t;7,2");
    job("defaults: {files: '{table}.csv'}\ntables: {t: {mode: sync}, paid: }");
    load("id,mail;2,a").assertFailed(ErrorCode.TABLE_UNSUPPORTED, "paid: {mode: sync}");
    job("defaults: {files: '{table}.csv', mode: sync}\ntables: {t: , paid: }");
    onJob("run").assertPublished();
    assertThat(rows("SELECT * FROM paid")).isEqualTo("7,2");
  }

  @Test
  @Tag("slow")
  void rowsTradeUnderNullsNotDistinctAndADeferrableKey() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, a int, b int UNIQUE DEFERRABLE, at inet NOT NULL"
            + " UNIQUE, UNIQUE NULLS NOT DISTINCT (a))",
        "INSERT INTO t VALUES (1, NULL, 1, '10.0.0.1'), (2, 5, 2, '10.0.0.2')");
    fileJob("mode: sync");
    load("id,a,b,at;1,5,2,10.0.0.2;2,,1,10.0.0.1").assertPublished();
    assertThat(rows()).isEqualTo("1,5,2,10.0.0.2;2,,1,10.0.0.1");
  }

  @Test
  @Tag("slow")
  void aChildWithARuleIsChangedAroundItsParentsCycle() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, mail text UNIQUE)",
        "CREATE TABLE paid (id int PRIMARY KEY, t int REFERENCES t)",
        "CREATE TABLE gone (id int)",
        "CREATE RULE noted AS ON DELETE TO paid DO ALSO INSERT INTO gone VALUES (old.id)",
        "INSERT INTO t VALUES (1, 'a')",
        "INSERT INTO paid VALUES (7, 1)");
    csv("paid", "id,t;8,2");
    job("defaults: {files: '{table}.csv', mode: sync}\ntables: {t: , paid: }");
    load("id,mail;2,a").assertPublished();
    assertThat(rows("SELECT * FROM paid, gone")).isEqualTo("8,2,7");
  }

  @Test
  @Tag("slow")
  void anOrphanUnderADeferredKeyIsReportedAsOne() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, boss int REFERENCES t DEFERRABLE INITIALLY DEFERRED)");
    fileJob("mode: sync");
    load("id,boss;1,2").assertFailed(ErrorCode.ORPHAN_ROWS, "t_boss_fkey");
    assertThat(db.count("t")).isZero();
  }

  @Test
  @Tag("slow")
  void aUserWhoCannotDeferAKeyIsToldHowAndReadersThenNeverWait() throws SQLException {
    try (Connection admin = db.connectAsAdmin();
        Statement statement = admin.createStatement()) {
      statement.execute(
          """
          CREATE TABLE staff (id int PRIMARY KEY);
          CREATE TABLE t (id int PRIMARY KEY, manager int NOT NULL UNIQUE REFERENCES staff);
          INSERT INTO staff VALUES (1), (2);
          INSERT INTO t VALUES (1, 1), (2, 2);
          GRANT ALL ON t, staff TO %s
          """
              .formatted(db.name()));
      job("publish: {timeout: 2s}\ntables: {t: {files: t.csv, mode: sync}}");
      CliResult refused =
          load("id,manager;1,2;2,1").assertFailed(ErrorCode.TABLE_UNSUPPORTED, "trade");
      statement.execute(
          StringUtils.substringAfter(refused.json().at("/error/message").asText(), "\n"));
      admin.setAutoCommit(false);
      statement.execute("SELECT * FROM t, staff");
      onJob("run").assertPublished();
    }
    assertThat(rows()).isEqualTo("1,2;2,1");
  }

  @Test
  @Tag("slow")
  void aTableThatIsCreatedForUpdatesHasRoomForThem() {
    job(
        "defaults: {files: t.csv, key: id}\n"
            + "tables: {t: {mode: sync}, merged: {mode: merge}, replaced: }");
    load("id,n;1,1").assertPublished();
    assertThat(
            rows(
                "SELECT relname, reloptions FROM pg_class WHERE relnamespace ="
                    + " current_schema::regnamespace AND relkind = 'r' ORDER BY 1"))
        .isEqualTo("merged,{fillfactor=90};replaced,;t,{fillfactor=90}");
  }

  @Test
  @Tag("slow")
  void rowsTradeTheirRangesUnderAnExclusionConstraint() {
    db.execute(
        "CREATE TABLE t (id int PRIMARY KEY, during int4range NOT NULL, EXCLUDE USING gist (during"
            + " WITH &&))",
        "INSERT INTO t VALUES (1, '[0,10)'), (2, '[10,20)'), (3, '[20,30)')");
    String before = rows();
    fileJob("mode: sync");
    load("id,during;1,\"[12,25)\";2,\"[1,9)\";3,\"[20,30)\"").assertFailed(ErrorCode.DUPLICATE_KEY);
    assertThat(changes(load("id,during;1,\"[12,18)\";2,\"[1,9)\";3,\"[20,30)\"").assertPublished()))
        .isEqualTo("+0 ~2 -0");
    assertThat(rows()).isEqualTo("1,[12,18);2,[1,9);3,[20,30)");
    rollBack();
    assertThat(rows()).isEqualTo(before);
  }

  @Test
  @Tag("slow")
  void aPartitionIsRolledBackAfterAnInheritedTriggerHasChangedItsRows() {
    db.execute(
        "CREATE TABLE whole (id int PRIMARY KEY, n int) PARTITION BY RANGE (id)",
        "CREATE TABLE t PARTITION OF whole DEFAULT");
    trigger("doubled", "BEFORE INSERT ON whole", "SET NEW.n = NEW.n * 2");
    fileJob("mode: merge");
    load("id,n;1,1").assertPublished();
    assertThat(rows()).isEqualTo("1,2");
    rollBack();
    assertThat(rows()).isEmpty();
  }
}
