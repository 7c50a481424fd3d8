package dev.swapload.handlers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Event;
import dev.swapload.report.Notifier;
import dev.swapload.report.RunResult;
import dev.swapload.workflow.Answers;
import java.util.Map;
import java.util.Optional;

/**
 * Posts an execution's answer to its job's webhook. The workflow asks for that as its last step, so
 * it happens once, with either runner, and also for the workflow's own errors.
 */
record WebhookCall(Deployment deployment) {
  static boolean isAskedFor(JsonNode body) {
    return body.has("notify");
  }

  /**
   * Throws only in an outage before anything is posted, so that the workflow asks another function.
   */
  Map<String, String> reply(JsonNode body) {
    String job = body.at("/argument/job").textValue();
    RunResult result = resultIn(body.path("notify"));
    Optional<String> warning;
    try {
      warning =
          deployment.jobs().webhook(job).flatMap(webhook -> new Notifier(webhook).post(result));
    } catch (SwaploadException e) {
      if (e.code().isTransient()) {
        throw e;
      }
      warning = Optional.of("The webhook in notify.url could not be read. " + e.getMessage());
    }
    warning.ifPresent(
        text ->
            deployment
                .log()
                .report(Event.Level.WARNING, requireNonNullElse(job, ""), result.run(), text));
    return Map.of();
  }

  /** An error of Workflows itself, such as for too many steps, has only a message. */
  private static RunResult resultIn(JsonNode answer) {
    return Answers.read(answer.toString())
        .filter(RunResult.class::isInstance)
        .map(RunResult.class::cast)
        .orElseGet(
            () ->
                RunResult.failure(
                    null,
                    null,
                    ErrorCode.OUTCOME_UNKNOWN.failure(
                        "The execution ended with no result. %s",
                        answer.path("message").asText())));
  }
}
