package dev.swapload.modes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A trigger of the merged table {@code t} writes to the replaced table {@code r}. Forced row
 * security lets {@code r} be swapped but not synced, so the refusal must give other ways out.
 */
class TriggerWritesTest extends ModeFixture {
  private static final String TABLES =
      "defaults: {files: '{table}.csv'}\ntables: {r: , t: {mode: merge}}";

  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @BeforeEach
  void createTables() {
    db.execute(
        "CREATE TABLE r (id int PRIMARY KEY)",
        "CREATE TABLE t (id int PRIMARY KEY, n int)",
        "INSERT INTO r VALUES (1)",
        "INSERT INTO t VALUES (1, 1)",
        "ALTER TABLE r ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
        "CREATE POLICY everyone ON r USING (true)");
    trigger("t_writes", "AFTER UPDATE ON t", "UPDATE r SET id = 11");
    csv("r", "id;2");
    csv("t", "id,n;1,2");
  }

  @Test
  void theRefusedJobIsPublishedWithoutKeepingTheOldTables() {
    assertRefused("keep_old: false");

    job("keep_old: false\n" + TABLES);
    runAndLetTheTriggerFollowThePolicy();
    assertThat(both()).isEqualTo("2,2");
  }

  @Test
  void theRefusedTableIsPublishedSeparatelyAndRollsBackToTheTriggersRows() {
    assertRefused("a job of its own");

    fileJob("mode: merge");
    runAndLetTheTriggerFollowThePolicy();
    job("tables: {r: {files: r.csv}}");
    onJob("run").assertPublished();
    assertThat(both()).isEqualTo("2,2");

    onJob("rollback").assertState("rolled_back");
    assertThat(both()).isEqualTo("11,2");
  }

  private void runAndLetTheTriggerFollowThePolicy() {
    String wayOut = "ALTER FUNCTION t_writes() SET row_security = on";
    onJob("run").assertFailed(ErrorCode.DATABASE_ERROR, wayOut);
    db.execute(wayOut);
    onJob("resume").assertPublished();
  }

  private void assertRefused(String wayOut) {
    job(TABLES);
    onJob("run")
        .assertFailed(
            ErrorCode.TABLE_UNSUPPORTED, "Table r is replaced", "cannot take mode: sync", wayOut);
    assertThat(both()).isEqualTo("1,1");
  }

  private String both() {
    return rows("SELECT r.id, n FROM r, t");
  }
}
