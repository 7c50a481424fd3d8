package dev.swapload.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.ReloadFixture;
import dev.swapload.testing.db.Brand;
import dev.swapload.util.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code after_publish} runs once the tables are live, and its failure leaves them live. */
abstract class AfterPublishContract extends ReloadFixture {
  private static final String FIRST =
      "INSERT INTO log (note) SELECT concat('first ', sum(id)) FROM orders";
  private static final String LAST = "INSERT INTO log (note) VALUES ('last')";
  private static final String NEEDS_GATE = "INSERT INTO gate VALUES (1)";
  private static final String ORDERS = "{orders: {files: orders.csv}}";

  @BeforeEach
  final void createTables() {
    db.execute(
        "CREATE TABLE orders (id int PRIMARY KEY)",
        "INSERT INTO orders VALUES (1)",
        "CREATE TABLE log (n serial, note text)");
    write("orders.csv", "id\n2\n3\n");
  }

  @Test
  void runsInOrderAfterAPublishAndARollbackButNotForAHeldRun() {
    jobWith(ORDERS, FIRST, "BEGIN; " + LAST);
    assertThat(onJob("check").assertState("ready").err()).contains("after_publish");
    onJob("run", "--no-publish").assertState("held");
    assertThat(log()).isEmpty();

    onJob("resume").assertPublished();
    onJob("resume").assertFailed(ErrorCode.NO_RUN);
    onJob("rollback").assertState("rolled_back");

    assertThat(log()).containsExactly("first 5", "last", "first 1", "last");
  }

  @Test
  void aFailureLeavesThePublishAndResumeGoesOnFromTheCorrectedStatement() {
    jobWith(ORDERS, FIRST, "SELECT 1; " + NEEDS_GATE, LAST);

    CliResult failed =
        onJob("run")
            .assertFailed(
                ErrorCode.AFTER_PUBLISH_FAILED, "tables are live", "statement 2 of 3", "gate");

    assertThat(failed.json().path("state").asText()).isEqualTo("published");
    assertThat(failed.json().at("/error/live").asText()).isEqualTo("published");
    assertThat(failed.err()).contains("The tables are published and stay live.");
    assertThat(db.count("orders")).isEqualTo(2);
    assertThat(
            cli("status", folder.resolve("mart.yaml").toString(), "--format", "prometheus").out())
        .contains("swapload_last_run_error{job_name=\"mart\",code=\"AFTER_PUBLISH_FAILED\"} 1");
    onJob("resume").assertFailed(ErrorCode.AFTER_PUBLISH_FAILED, "statement 2 of 3");

    jobWith(ORDERS, FIRST, "INSERT INTO log (note) VALUES ('corrected')", LAST);
    assertThat(onJob("resume").assertPublished().json().path("run"))
        .isEqualTo(failed.json().path("run"));
    assertThat(log()).containsExactly("first 5", "corrected", "last");
    assertThat(onJob("status").json().path("error").isNull()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"skip_unchanged: true", "mode: merge"})
  void aRunThatChangesNothingRunsThemOnlyIfTheLastPublishDidNot(String option) {
    jobWith("{orders: {files: orders.csv, " + option + "}}", NEEDS_GATE, LAST);
    onJob("run").assertFailed(ErrorCode.AFTER_PUBLISH_FAILED);
    db.execute("CREATE TABLE gate (n int)");

    onJob("run").assertPublished();
    assertThat(onJob("run").assertPublished().err()).contains("after_publish is skipped");

    assertThat(log()).containsExactly("last");
  }

  @Test
  void aFailureStopsABackfillAndResumeFinishesIt() {
    db.execute("CREATE TABLE days (day date)");
    write("20240101.csv", "day\n2024-01-01\n");
    write("20240102.csv", "day\n2024-01-02\n");
    jobWith(
        "{days: {files: '{run_date}.csv', mode: window, window: {column: day, days: 1}}}",
        NEEDS_GATE);

    onJob("run", "--from", "2024-01-01", "--to", "2024-01-02", "--step", "1d")
        .assertFailed(ErrorCode.AFTER_PUBLISH_FAILED);
    assertThat(db.count("days")).isOne();
    db.execute("CREATE TABLE gate (n int)");
    onJob("resume").assertPublished();

    assertThat(List.of(db.count("days"), db.count("gate"))).containsExactly(2L, 2L);
  }

  @Test
  void aStatementUnderWayHoldsOffTheNextRunUntilItIsAborted() throws Exception {
    jobWith(ORDERS, FIRST, sleep(), LAST);
    CompletableFuture<CliResult> run =
        CompletableFuture.supplyAsync(() -> onJob("run"), task -> new Thread(task).start());
    awaitSleepers(1);

    assertThat(onJob("status").assertPublished().err()).contains("after_publish is still running");
    onJob("run").assertFailed(ErrorCode.RUN_IN_PROGRESS);
    onJob("resume").assertFailed(ErrorCode.RUN_IN_PROGRESS);
    String other =
        write("other.yaml", "target: %s\ntables: %s".formatted(db.targetYaml(), ORDERS)).toString();
    cli("run", other, "--json").assertFailed(ErrorCode.RUN_IN_PROGRESS, "of job mart");
    assertThat(onJob("abort").assertPublished().err())
        .contains("statement 2 of 3 of after_publish was aborted");

    run.get().assertFailed(ErrorCode.AFTER_PUBLISH_FAILED, "was aborted");
    awaitSleepers(0);
    jobWith(ORDERS, FIRST, LAST);
    onJob("resume").assertPublished();
    assertThat(log()).containsExactly("first 5", "last");
  }

  @Test
  @Tag("fault")
  void resumeEndsAKilledProcessesStatementAndGoesOnFromIt() throws Exception {
    killInStatement();
    assertThat(onJob("status").json().at("/error/message").asText())
        .contains("statement 2 of 3 of after_publish was interrupted");

    jobWith(ORDERS, FIRST, "SELECT 1", LAST);
    onJob("resume").assertPublished();

    awaitSleepers(0);
    assertThat(log()).containsExactly("first 5", "last");
  }

  @Test
  void aSchedulersRetryFinishesTheStatementsAndKeepsTheRollback() {
    jobWith(ORDERS, FIRST, NEEDS_GATE);
    CliResult failed = onJob("run", "--resume").assertFailed(ErrorCode.AFTER_PUBLISH_FAILED);
    onJob("run", "--resume").assertFailed(ErrorCode.AFTER_PUBLISH_FAILED);
    db.execute("CREATE TABLE gate (n int)");

    assertThat(onJob("run", "--resume").assertPublished().json().path("run"))
        .isEqualTo(failed.json().path("run"));

    onJob("rollback").assertState("rolled_back");
    assertThat(log()).containsExactly("first 5", "first 1");
  }

  @Test
  @Tag("fault")
  void theNextRunEndsAKilledProcessesStatement() throws Exception {
    killInStatement();
    jobWith(ORDERS, LAST);

    onJob("run").assertPublished();

    assertThat(sleepers()).isZero();
    assertThat(log()).containsExactly("first 5", "last");
  }

  final void jobWith(String tables, String... statements) {
    job("tables: %s\nafter_publish: %s".formatted(tables, Json.write(List.of(statements))));
  }

  final void runWith(String... statements) {
    jobWith(ORDERS, statements);
    onJob("run").assertPublished();
  }

  final List<String> log() {
    return db.column("SELECT note FROM log ORDER BY n");
  }

  private String sleep() {
    return db.engine() == Brand.MYSQL ? "SELECT sleep(100)" : "SELECT pg_sleep(100)";
  }

  private void killInStatement() throws Exception {
    jobWith(ORDERS, FIRST, sleep(), LAST);
    Process run = startOnJob("run");
    try {
      awaitSleepers(1);
    } finally {
      run.destroyForcibly().waitFor();
    }
    while (onJob("status").json().path("error").isNull()) {
      Thread.sleep(20);
    }
  }

  private void awaitSleepers(int count) throws InterruptedException {
    while (sleepers() != count) {
      Thread.sleep(20);
    }
  }

  private long sleepers() {
    return db.count(
        db.engine() == Brand.MYSQL
            ? "information_schema.processlist WHERE db = database() AND state = 'User sleep'"
            : "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'");
  }
}
