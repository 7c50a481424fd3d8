package dev.swapload.handlers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Job;
import dev.swapload.report.JobStatus;
import dev.swapload.report.RunResult;
import dev.swapload.store.Glob;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.util.Json;
import dev.swapload.workflow.Action;
import dev.swapload.workflow.Answers;
import dev.swapload.workflow.WorkflowArgument;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Prepares the Cloud Run job that does an action, and reads its answer. The workflow starts the job
 * and waits for it. A job gives only an exit status, so it leaves its answer in the state bucket.
 */
record JobLaunches(Deployment deployment) {
  // These counts follow from the workflow's pauses between launches.
  private static final int LAUNCHES_IN_HALF_AN_HOUR = 11;
  private static final int LAUNCHES_IN_A_DAY = 63;

  /**
   * Tells the workflow to start a Cloud Run job.
   *
   * @param request the body for the API's {@code jobs.run}
   * @param result where the job will write its answer
   */
  record Launch(
      String state, String job, String cloudRunJob, Map<String, ?> request, String result) {}

  /** An execution pauses between launches, so the time waited gives each its own result file. */
  Launch launch(Job job, WorkflowArgument argument, String execution, Duration waited) {
    JsonNode name =
        Json.read(deployment.require("SWAPLOAD_RUNNERS"), JsonNode.class).path(job.name());
    if (!name.isTextual()) {
      throw ErrorCode.INVALID_JOB.exception(
          "Job %s needs a Cloud Run job, and the deployment has none for it. Apply the Terraform"
              + " module again.",
          job.name());
    }
    String result = "%s%s-%d.json".formatted(results(job.name()), execution, waited.toSeconds());
    List<String> args =
        List.of(
            "execute",
            deployment.jobs().uriOf(job),
            "--argument",
            Json.write(argument.toJson()),
            "--result",
            result);
    Map<String, ?> request =
        Map.of("overrides", Map.of("containerOverrides", List.of(Map.of("args", args))));
    return new Launch("launch", job.name(), name.textValue(), request, result);
  }

  /** Returns the answer of a job that has ended, or that the workflow could not start or follow. */
  Object answer(JsonNode body) {
    String job = WorkflowArgument.text(body, "job");
    String uri = WorkflowArgument.text(body, "result");
    if (!Uris.parent(uri).equals(results(job))) {
      throw ErrorCode.INVALID_ARGUMENT.exception("\"result\" must be in %s.", results(job));
    }
    WorkflowArgument argument = WorkflowArgument.parse(body.path("options"));
    Object answer =
        read(uri)
            .orElseGet(() -> RunResult.failure(null, job, missing(argument, body.path("ending"))));
    if (!argument.triggered()) {
      return answer;
    }
    if (answer instanceof JobStatus status) {
      deployment.logStaleness(job, status);
    }
    if (!(answer instanceof RunResult result) || result.error() == null) {
      return answer;
    }
    if (argument.action() == Action.STATUS) {
      deployment.logUnknownAge(job, result.error());
      return RunResult.noRun(job, RunResult.State.SKIPPED);
    }
    // The events have been marked as served, so their execution must try until it has had its run.
    boolean triesAgain =
        result.error().code() == ErrorCode.RUN_IN_PROGRESS
            || (result.run() == null && waitsOutOutage(job, result.error(), body));
    return triesAgain ? RunResult.noRun(job, RunResult.State.WAITING) : answer;
  }

  /** Returns whether the failure is an outage to wait for, and logs it if so. */
  private boolean waitsOutOutage(String job, Failure failure, JsonNode body) {
    int launches = body.path("launches").asInt();
    boolean isOutage =
        failure.code().isTransient()
            || (body.at("/ending/refused").asBoolean()
                && body.at("/ending/failure/code").asInt() == 429);
    if (!isOutage || launches >= LAUNCHES_IN_A_DAY) {
      return false;
    }
    if (launches < LAUNCHES_IN_HALF_AN_HOUR) {
      deployment.log().setback(failure, job, null);
    } else {
      deployment
          .log()
          .failure(
              ErrorCode.FUNCTION_UNAVAILABLE.failure(
                  "The run has not begun for half an hour or more. The execution keeps trying. %s",
                  failure.message()),
              job,
              null);
    }
    return true;
  }

  private Optional<Object> read(String uri) {
    for (StoredObject file : deployment.store().list(new Glob(uri))) {
      try (InputStream in = deployment.store().open(file)) {
        return Answers.read(new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw ErrorCode.STORE_UNAVAILABLE.exception(e, "Reading %s failed: %s", uri, e);
      }
    }
    return Optional.empty();
  }

  /** The ending is the last that Cloud Run said: an execution, or the error of a call. */
  private static Failure missing(WorkflowArgument argument, JsonNode ending) {
    String cause =
        String.join(" ", ending.findValuesAsText("message").stream().distinct().toList());
    if (ending.path("refused").asBoolean()) {
      return ErrorCode.FUNCTION_UNAVAILABLE.failure("Cloud Run did not start the job. %s", cause);
    }
    return !argument.action().actsOnARun()
        ? ErrorCode.FUNCTION_UNAVAILABLE.failure("The Cloud Run job left no answer. %s", cause)
        : ErrorCode.OUTCOME_UNKNOWN.failure(
            "The Cloud Run job left no result. %s Run `swapload status --cloud` to see whether it"
                + " published.",
            cause);
  }

  private String results(String job) {
    return deployment.require("SWAPLOAD_STATE") + "/results/" + job + "/";
  }
}
