package dev.swapload.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Foreign keys between reloaded tables, and to and from the application's own. */
class PostgresKeysTest extends PostgresFixture {
  private static final String ORDERS = "id,shop id\n1,1\n2,\n";
  private static final String LINES = "id,order\n1,1\n";

  @BeforeEach
  final void createTables() throws SQLException {
    administer(
        "CREATE TABLE shops (id int PRIMARY KEY)",
        "INSERT INTO shops VALUES (1)",
        "GRANT SELECT, REFERENCES ON shops TO " + db.name());
    db.execute(
        """
        CREATE TABLE "order" (id int PRIMARY KEY, "shop id" int CONSTRAINT "to shop" REFERENCES shops ON DELETE CASCADE);
        CREATE TABLE "明細" (id int PRIMARY KEY, "order" int CONSTRAINT "to ""order""\" REFERENCES "order" DEFERRABLE INITIALLY DEFERRED);
        ALTER TABLE "明細" ADD CONSTRAINT itself FOREIGN KEY ("order") REFERENCES "明細" NOT VALID;
        CREATE TABLE reviews ("order" bigint CONSTRAINT reviewed REFERENCES "order" MATCH FULL);
        COMMENT ON CONSTRAINT reviewed ON reviews IS 'it''s';
        COMMENT ON CONSTRAINT "to ""order""\" ON "明細" IS 'inner';
        INSERT INTO "order" VALUES (1, 1), (9, 1);
        INSERT INTO reviews VALUES (1), (NULL)
        """);
    export(Map.of("order", ORDERS, "明細", LINES));
  }

  @Test
  void keysHoldAndOrphansRefuseThePublish() throws Exception {
    String before = dump();
    assertOrphan(
        "id,shop id\n2,1\n",
        "id,order\n1,2\n",
        "reviewed",
        "public.reviews",
        "public.\"order\"",
        "=(1)");
    assertOrphan("id,shop id\n1,44\n", LINES, "to shop", "public.shops", "=(44)");
    assertOrphan(ORDERS, "id,order\n1,55\n", "to \"\"order", "明細", "=(55)");
    assertThat(dump()).isEqualTo(before);

    export(Map.of("order", ORDERS, "明細", LINES));
    assertSchemaSurvives("run");
    assertThatThrownBy(() -> db.execute("INSERT INTO reviews VALUES (9)"))
        .hasMessageContaining("reviewed");
    db.execute("INSERT INTO reviews VALUES (2)");
    onJob("rollback").assertFailed(ErrorCode.ORPHAN_ROWS, "=(2)");
    onJob("abort");
    assertThat(
            db.column(
                "SELECT conname FROM pg_constraint WHERE contype = 'f' AND connamespace <>"
                    + " 'public'::regnamespace"))
        .isEmpty();
    db.execute("DELETE FROM reviews WHERE \"order\" = 2");
    assertSchemaSurvives("rollback");
    assertThat(db.column("SELECT id FROM \"order\"")).containsExactly("1", "9");
    export(Map.of("order", ORDERS));
    assertSchemaSurvives("run");
  }

  @Test
  void largeTablesAreValidatedAfterTheSwap() throws Exception {
    db.execute("INSERT INTO reviews SELECT 1 FROM generate_series(1, 70000)");
    assertSchemaSurvives("run", "rollback");

    // The open transaction holds the swap back until the search for orphans is over.
    job("tables: {order: {files: 0.csv}}");
    try (Connection writer = db.connect()) {
      writer.setAutoCommit(false);
      execute(writer, "INSERT INTO reviews VALUES (9)");
      CompletableFuture<CliResult> run = startAndAwaitLockOnReviews();
      writer.commit();
      assertThat(run.get().assertPublished().json().path("warnings").toString())
          .contains("reviewed", "NOT VALID");
    }
    assertThat(
            db.column(
                "SELECT convalidated || obj_description(oid) FROM pg_constraint WHERE conname ="
                    + " 'reviewed'"))
        .containsExactly("falseit's");
  }

  @Test
  void blockerOfAnyTableOrViewIsNamedAndHoldsNoReaderUp() throws Exception {
    db.execute(
        "CREATE VIEW ids AS SELECT id FROM \"order\"",
        "CREATE MATERIALIZED VIEW kept AS TABLE \"明細\"");
    job(
        "publish: {timeout: 1ms, lock_budget: 100ms, wait_for_snapshots: false}\n"
            + "tables: {order: {files: 0.csv}, 明細: {files: 1.csv}}");
    onJob("run", "--no-publish").assertState("held");
    String before = dump();
    for (String held : List.of("shops", "reviews", "ids", "kept")) {
      try (Connection blocker = db.connect()) {
        blocker.setAutoCommit(false);
        String pid = column(blocker, "SELECT pg_backend_pid(), count(*) FROM " + held).get(0);
        onJob("resume").assertFailed(ErrorCode.PUBLISH_BLOCKED, "connection " + pid + " ");
        assertThat(db.column("TABLE ids")).containsExactly("1", "9");
      }
    }
    assertThat(dump()).isEqualTo(before);
    assertSchemaSurvives("resume");
  }

  @Test
  void grantMadeWhileTheSwapWaitsIsNotUndone() throws Exception {
    job("publish: {lock_budget: 5s}\ntables: {order: {files: 0.csv}}");
    try (Connection blocker = db.connect()) {
      blocker.setAutoCommit(false);
      execute(blocker, "LOCK TABLE reviews IN ACCESS SHARE MODE");
      CompletableFuture<CliResult> run = startAndAwaitLockOnReviews();
      db.execute("GRANT SELECT ON \"order\" TO PUBLIC");
      blocker.commit();
      run.get().assertFailed(ErrorCode.DEFINITION_CHANGED, "order");
    }
  }

  private CompletableFuture<CliResult> startAndAwaitLockOnReviews() throws InterruptedException {
    CompletableFuture<CliResult> run = CompletableFuture.supplyAsync(() -> onJob("run"));
    String waiting =
        "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'reviews'::regclass";
    while (!run.isDone() && db.column(waiting).isEmpty()) {
      Thread.sleep(20);
    }
    return run;
  }

  private void assertOrphan(String orders, String lines, String... message) {
    export(Map.of("order", orders, "明細", lines));
    onJob("run").assertFailed(ErrorCode.ORPHAN_ROWS, message);
  }
}
