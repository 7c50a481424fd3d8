package dev.swapload.aws.rds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Backfill;
import dev.swapload.job.RunOptions;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.run.Limits;
import dev.swapload.run.RunRecord;
import dev.swapload.run.Runner;
import dev.swapload.run.Target;
import dev.swapload.run.task.TaskLimits;
import dev.swapload.run.task.TaskTarget;
import dev.swapload.target.database.DatabaseTarget;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.aws.AuroraExport;
import dev.swapload.testing.aws.RdsStandIn.Task;
import dev.swapload.testing.aws.S3Proxy;
import dev.swapload.wiring.Wiring;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a run does when RDS or S3 fails or lags, and when another command comes between its steps.
 */
@Tag("slow")
class TaskFaultsTest extends TaskFixture {
  private static final Duration BRIEF = Duration.ofMillis(100);

  @BeforeEach
  void writeJob() {
    tables("{users: {}}");
  }

  @Test
  void aLongOutageFailsTheRunAndResumeFindsItsTask() {
    rds.onStart(task -> rds.refuse("DescribeExportTasks", 503, "ServiceUnavailable"));

    RunResult result = impatient().run(RunOptions.DEFAULTS);

    Task task = rds.tasks().get(0);
    assertThat(result.error().code()).isEqualTo(ErrorCode.SOURCE_UNAVAILABLE);
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains(task.id() + " may still be running");
    rds.allow("DescribeExportTasks");
    finish(task);
    assertThat(onJob("resume").assertPublished().json().path("run").asText())
        .isEqualTo(result.run());
    assertThat(rds.tasks()).hasSize(1);
  }

  @Test
  void aTaskThatRdsShowsLateIsWaitedFor() throws Exception {
    rds.onStart(
        task -> {
          finish(task);
          rds.refuse("DescribeExportTasks", 404, "ExportTaskNotFound");
        });
    CompletableFuture<CliResult> run = inBackground("run");
    awaitStatus("last seen as: started");

    awaitCalls(6);
    rds.allow("DescribeExportTasks");

    run.get().assertPublished();
    assertThat(rds.calls()).containsOnlyOnce("StartExportTask");
  }

  @Test
  void aTaskThatRdsHasForgottenIsNotStartedIntoItsOldFolder() {
    Task lost = runAndLoseTask();
    lost.end("FAILED", null);
    rds.refuse("DescribeExportTasks", 404, "ExportTaskNotFound");
    Failure failure = impatient().resume(/* force= */ false).error();
    assertThat(failure.code()).isEqualTo(ErrorCode.EXPORT_FAILED);
    assertThat(failure.message()).contains(lost.id(), "no longer known");
    assertThat(rds.calls()).containsOnlyOnce("StartExportTask");
    rds.allow("DescribeExportTasks");

    onJob("resume").assertPublished();

    assertThat(exported()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskThatStartsJustAfterAnAbortIsCanceledAndItsFilesAreNotForgotten(boolean replyIsLost) {
    List<CliResult> aborts = new CopyOnWriteArrayList<>();
    rds.beforeStart(
        () -> {
          aborts.add(onJob("abort"));
          rds.beforeStart(() -> {});
        });
    leaveTasksRunning();
    if (replyIsLost) {
      rds.onStart(
          task -> {
            writeFiles(task);
            rds.refuse("StartExportTask", 503, "ServiceUnavailable");
          });
      rds.loseNextStartReply();
    }

    onJob("run").assertFailed(ErrorCode.RUN_ENDED);

    aborts.get(0).assertState("aborted");
    assertThat(rds.tasks()).singleElement().extracting(Task::status).isEqualTo("CANCELED");
    assertThat(exported()).isNotEmpty();
    rds.allow("StartExportTask");
    rds.onStart(this::finish);
    onJob("run").assertPublished();
    assertThat(exported()).isEmpty();
  }

  @Test
  void aSecondAbortDeletesTheExportOfATaskThatWasSlowToStop() {
    Task task = runAndLoseTask();
    rds.cancelSlowly();
    RunResult first = impatient().abort();
    assertThat(first.warnings())
        .singleElement()
        .asString()
        .contains("`swapload abort`", "still being canceled");
    assertThat(exported()).isNotEmpty();
    task.end("CANCELED", null);

    assertThat(onJob("abort").assertState("aborted").json().path("run").asText())
        .isEqualTo(first.run());

    assertThat(exported()).isEmpty();
    onJob("abort").assertFailed(ErrorCode.NO_RUN);
  }

  @Test
  void aLateAbortOfAnEndedRunLeavesTheNextRunAlone() throws Exception {
    runAndLoseTask().end("FAILED", null);
    Target target = impatient().target();
    RunRecord ended = target.latest().orElseThrow();
    leaveTasksRunning();
    CompletableFuture<CliResult> next = inBackground("run");
    awaitStatus("in progress");

    assertThatThrownBy(() -> target.abort(ended)).hasMessageContaining("has just been ended");

    finish(rds.tasks().get(1));
    next.get().assertPublished();
  }

  @Test
  void aDeleteThatS3RefusesIsAWarningAndIsTriedAgain() {
    try (S3Proxy proxy = new S3Proxy()) {
      use(proxy);
      proxy.when(
          request -> request.is("POST", "?delete"),
          request -> S3Proxy.Reply.error(403, "AccessDenied"));
      onJob("run").assertPublished();
      String warnings = onJob("run").assertPublished().json().path("warnings").toString();
      assertThat(rds.tasks())
          .hasSize(2)
          .allSatisfy(
              task -> assertThat(warnings).contains(task.folder() + " is left", "AccessDenied"));
      proxy.when(request -> false, proxy::forward);

      onJob("abort").assertPublished();

      assertThat(exported()).isEmpty();
      assertThat(db.count("users")).isEqualTo(3);
    }
  }

  @Test
  void aJournalPageThatCannotBeReadIsAnOutageAndStatusStillAnswers() {
    try (S3Proxy proxy = new S3Proxy()) {
      use(proxy);
      onJob("run").assertPublished();
      proxy.when(
          request -> request.is("GET", ".json"), request -> proxy.forward(request).cutAfter(0));

      onJob("run").assertFailed(ErrorCode.STORE_UNAVAILABLE, "swapload-journal");
      assertThat(onJob("status").assertPublished().err()).contains("could not be read or written");
    }
  }

  @Test
  void aResumeDoesNotPublishAnExportOverNewerRows() throws InterruptedException {
    finish(runAndLoseTask());
    // A run's id gives its start to the second.
    Thread.sleep(1000);
    export =
        AuroraExport.postgres("shop").table("users", COLUMNS, "VALUES (7, '2024-03-07', 'fresh')");
    String usual = bucket;
    bucket = minio.newBucket();
    tables("{users: {}}");
    onJob("run").assertPublished();
    bucket = usual;
    tables("{users: {}}");

    assertThat(onJob("resume").assertPublished().err()).contains("superseding run");

    assertThat(db.column("SELECT name FROM users")).containsExactly("fresh");
    assertThat(exported()).isEmpty();
  }

  @Test
  void aRollbackEndsABackfillWhoseNextSliceWasRefused() {
    db.execute("CREATE TABLE users (id bigint, day date, name text)");
    tables("{users: {mode: window, window: {column: day, days: 1}}}");
    AtomicInteger slices = new AtomicInteger();
    Reporter migration =
        event -> {
          if (event.message().endsWith(": complete") && slices.incrementAndGet() == 2) {
            db.execute("ALTER TABLE users RENAME name TO other");
          }
        };
    Backfill days = Backfill.of(LocalDate.of(2024, 3, 1), LocalDate.of(2024, 3, 3), "1d", false);

    RunResult result =
        new Wiring(environment)
            .runner(readJob(), migration)
            .run(new RunOptions(List.of(), null, Map.of(), false, false, false, days));

    assertThat(result.error().code()).isEqualTo(ErrorCode.SCHEMA_MISMATCH);
    assertThat(result.warnings())
        .anyMatch(warning -> warning.contains("published the days before 2024-03-02"));
    db.execute("ALTER TABLE users RENAME other TO name");
    onJob("rollback").assertState("rolled_back");
    assertThat(exported()).isEmpty();
    onJob("run", "--resume", "--from", "2024-03-01", "--to", "2024-03-03", "--step", "1d")
        .assertPublished();
    assertThat(db.column("SELECT name FROM users ORDER BY 1")).containsExactly("a", "b", "c");
  }

  private Runner impatient() {
    return TaskTarget.around(
        DatabaseTarget.runner(services(Limits.DEFAULTS), readJob()),
        new TaskLimits(BRIEF, BRIEF, BRIEF));
  }

  private void use(S3Proxy proxy) {
    environment.putAll(proxy.environment());
    bucket = proxy.bucket();
    tables("{users: {}}");
  }
}
