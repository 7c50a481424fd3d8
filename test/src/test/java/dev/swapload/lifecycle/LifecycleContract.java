package dev.swapload.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.ReloadFixture;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The rules of a run, which hold whatever the target is. The source is table t of {@code db}, with
 * one row for each of three days.
 */
abstract class LifecycleContract extends ReloadFixture {
  static final String WINDOW = "mode: window, window: {column: day, days: 1}";
  static final String[] BACKFILL = {
    "--from", "2024-03-01", "--to", "2024-03-03", "--step", "1d", "--resume"
  };

  /** Returns the job's keys {@code target} and {@code staging}. */
  abstract String target();

  /** Returns column n of the published rows in the order of their ids, with semicolons between. */
  abstract String live() throws Exception;

  @Override
  protected final DatabaseServer server() {
    return PostgresServer.shared();
  }

  @BeforeEach
  final void createSource() {
    db.execute(
        "CREATE TABLE t (id bigint PRIMARY KEY, day date, n bigint)",
        "INSERT INTO t VALUES (1, '2024-03-01', 1), (2, '2024-03-02', 2), (3, '2024-03-03', 3)");
  }

  final void table(String options) {
    write(
        "mart.yaml",
        "source: {url: '%s', password: '%s'}\n%s\ntables: {t: {%s}}"
            .formatted(db.url(), db.password(), target(), options));
  }

  final void changeSource() {
    db.execute("UPDATE t SET n = n * 10");
  }

  static String runOf(CliResult result) {
    return result.json().path("run").asText();
  }

  private List<String> states() {
    return onJob("status")
        .json()
        .path("runs")
        .valueStream()
        .map(run -> run.path("state").asText())
        .toList();
  }

  @Test
  void aRunPublishesAndStatusSaysSo() throws Exception {
    table("");
    onJob("status").assertState("none");
    onJob("check").assertState("ready");

    String run = runOf(onJob("run").assertPublished());

    assertThat(live()).isEqualTo("1;2;3");
    JsonNode status = onJob("status", "--max-age", "1h").assertPublished().json();
    assertThat(status.at("/live/0/run").asText()).isEqualTo(run);
    assertThat(status.at("/live/0/rows").asInt()).isEqualTo(3);
    onJob("resume").assertFailed(ErrorCode.NO_RUN);
    onJob("abort").assertFailed(ErrorCode.NO_RUN);
  }

  @Test
  void aHeldRunKeepsOthersOutAndPublishesWhatItStaged() throws Exception {
    table("");
    String held = runOf(onJob("run", "--no-publish").assertState("held"));
    changeSource();

    onJob("run").assertFailed(ErrorCode.RUN_IN_PROGRESS, held, "swapload resume");
    onJob("run", "--resume").assertFailed(ErrorCode.RUN_IN_PROGRESS);
    onJob("check").assertFailed(ErrorCode.RUN_IN_PROGRESS);
    assertThat(live()).isEmpty();

    assertThat(runOf(onJob("resume").assertPublished())).isEqualTo(held);
    assertThat(live()).isEqualTo("1;2;3");
  }

  @Test
  void anAbortedRunPublishesNothing() throws Exception {
    table("");
    onJob("run", "--no-publish").assertState("held");

    onJob("abort").assertState("aborted");

    assertThat(live()).isEmpty();
    assertThat(onJob("status").json().at("/error/code").asText()).isEqualTo("RUN_ENDED");
    onJob("resume").assertFailed(ErrorCode.NO_RUN);
    onJob("run").assertPublished();
    assertThat(states()).containsExactly("published", "aborted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"resume --force", "run --resume --force"})
  void forcePublishesTheRowsThatFailedACheck(String command) throws Exception {
    table("checks: {min_rows: 4}");
    CliResult failed = onJob("run").assertFailed(ErrorCode.CHECK_FAILED, "min_rows");
    assertThat(failed.json().at("/error/tables").toString()).isEqualTo("[\"t\"]");
    onJob("resume").assertFailed(ErrorCode.CHECK_FAILED);
    changeSource();
    String[] words = command.split(" ", -1);

    CliResult forced =
        onJob(words[0], Arrays.copyOfRange(words, 1, words.length)).assertPublished();

    assertThat(runOf(forced)).isEqualTo(runOf(failed));
    assertThat(live()).isEqualTo("1;2;3");
  }

  @Test
  void runWithResumeExportsAgainAfterAFailedCheck() throws Exception {
    table("checks: {min_rows: 4}");
    String failed = runOf(onJob("run").assertFailed(ErrorCode.CHECK_FAILED));
    assertThat(onJob("check").json().path("warnings").toString())
        .contains(failed + " is unfinished");
    db.execute("INSERT INTO t VALUES (4, '2024-03-04', 4)");
    String failedAt = onJob("status").json().requiredAt("/runs/0/ended_at").asText();

    onJob("run", "--resume").assertPublished();

    assertThat(live()).isEqualTo("1;2;3;4");
    assertThat(states()).containsExactly("published", "superseded");
    assertThat(onJob("status").json().at("/runs/1/ended_at").asText()).isEqualTo(failedAt);
  }

  @Test
  void aRollbackUndoesTheLastPublishOnce() throws Exception {
    table("");
    onJob("rollback").assertFailed(ErrorCode.NO_ROLLBACK);
    onJob("run").assertPublished();
    changeSource();
    onJob("run").assertPublished();
    assertThat(live()).isEqualTo("10;20;30");

    onJob("rollback").assertState("rolled_back");

    assertThat(live()).isEqualTo("1;2;3");
    onJob("rollback").assertFailed(ErrorCode.NO_ROLLBACK);
    assertThat(states()).containsExactly("rolled_back", "published", "published");
  }

  @Test
  void eachSliceOfABackfillWaitsForItsOwnMarker() throws Exception {
    table(WINDOW + ", wait_for: {file: '{run_date}.ready', timeout: 200ms}");
    write("20240301.ready", "");

    assertThat(onJob("run", BACKFILL).assertFailed(ErrorCode.NO_FILES, "20240302.ready").err())
        .contains("published the days before 2024-03-02");
    assertThat(live()).isEqualTo("1");

    changeSource();
    Files.delete(folder.resolve("20240301.ready"));
    write("20240302.ready", "");
    onJob("run", BACKFILL).assertFailed(ErrorCode.NO_FILES, "20240303.ready");
    write("20240303.ready", "");
    onJob("resume").assertPublished();
    assertThat(live()).isEqualTo("1;20;30");
    onJob("resume").assertFailed(ErrorCode.NO_RUN);
  }

  @Test
  void aBackfillGoesOnFromTheSliceThatFailed() throws Exception {
    table(WINDOW + ", checks: {min_rows: 1}");
    db.execute("DELETE FROM t WHERE id = 2");
    onJob("run", BACKFILL).assertFailed(ErrorCode.CHECK_FAILED);

    assertThat(onJob("resume").assertFailed(ErrorCode.CHECK_FAILED).err())
        .contains("published the days before 2024-03-02");

    db.execute("INSERT INTO t VALUES (2, '2024-03-02', 2)");
    changeSource();
    onJob("run", BACKFILL).assertPublished();
    assertThat(live()).isEqualTo("1;20;30");
  }
}
