package dev.swapload.handlers;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import dev.swapload.error.Failure;
import dev.swapload.gcp.workflow.WorkflowExecutions;
import dev.swapload.job.Job;
import dev.swapload.job.RunnerKind;
import dev.swapload.report.JobStatus;
import dev.swapload.target.database.EventQueue;
import dev.swapload.workflow.WorkflowArgument;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Receives schedules and events, and makes sure that a run follows. Unlike a loader it refuses a
 * message that it could not record, since nothing else would remember it.
 */
public final class Trigger implements HttpFunction {
  private final Deployment deployment = new Deployment(System.getenv());
  private final WorkflowExecutions executions =
      new WorkflowExecutions(deployment.require("SWAPLOAD_WORKFLOW"), System.getenv());

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    response.setStatusCode(204);
    Optional<TriggerEvent> event;
    try {
      Optional<String> hours = request.getFirstQueryParameter("max_age_hours");
      if (hours.isPresent()) {
        String job = request.getFirstQueryParameter("job").orElse(null);
        checkAge(job, Duration.ofHours(Long.parseLong(hours.get())));
        return;
      }
      JsonNode body = WorkflowCall.body(request);
      if (AccessCheck.isAskedFor(body)) {
        WorkflowCall.send(
            response,
            200,
            new AccessCheck(deployment, "trigger")
                .reply(body, job -> needs(job, WorkflowCall.execution(body))));
        return;
      }
      event = TriggerEvents.of(request, body);
    } catch (RuntimeException malformed) {
      // The request is acknowledged, since it would be just as malformed when repeated.
      deployment.log().setback(Failure.of(malformed), null, null);
      return;
    }
    if (event.isPresent() && !record(event.get())) {
      response.setStatusCode(503);
    }
  }

  /** Logs the error that the alert for stale data looks for, even if the job never starts. */
  private void checkAge(@Nullable String name, Duration maxAge) {
    try {
      Job job = deployment.jobs().current(name);
      WorkflowArgument check = WorkflowArgument.of(new WorkflowArgument.StatusOptions(1, maxAge));
      if (job.runner() == RunnerKind.JOB) {
        // Only the job's own runner can read its state. The finalizer logs what that finds.
        executions.start(check.forJob(job.name(), /* byTrigger= */ true).toJson());
      } else {
        deployment.logStaleness(job.name(), (JobStatus) check.perform(deployment.runner(job)));
      }
    } catch (RuntimeException e) {
      deployment.logUnknownAge(name, Failure.of(e));
    }
  }

  /** Tries every job, even if one fails. The others ignore the delivery when it is repeated. */
  private boolean record(TriggerEvent event) {
    AtomicBoolean recorded = new AtomicBoolean(true);
    Consumer<Job> enqueue =
        job -> {
          if (event.concerns(job) && !attempt(job.name(), () -> enqueue(event, job))) {
            recorded.set(false);
          }
        };
    return attempt(null, () -> deployment.jobs().forEach(enqueue)) && recorded.get();
  }

  private void enqueue(TriggerEvent event, Job job) {
    if (job.runner() == RunnerKind.JOB) {
      new BucketEventQueue(deployment, job).add(event.id(), event.quiet(job), executions);
    } else {
      new EventQueue(deployment.services(job), job).add(event.id(), event.quiet(job), executions);
    }
  }

  /**
   * The trigger looks executions up, and records events in the job's ledger or in the state bucket.
   */
  private List<Runnable> needs(Job job, String execution) {
    return List.of(
        () -> executions.hasEnded(execution),
        job.runner() == RunnerKind.JOB
            ? new BucketEventQueue(deployment, job)::checkAccess
            : () -> deployment.services(job).database().connect().close());
  }

  private boolean attempt(@Nullable String job, Runnable work) {
    try {
      work.run();
      return true;
    } catch (RuntimeException e) {
      deployment.log().setback(Failure.of(e), job, null);
      return false;
    }
  }
}
