package dev.swapload.handlers;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import dev.swapload.error.Failure;
import dev.swapload.job.Job;
import dev.swapload.job.RunnerKind;
import dev.swapload.report.RunResult;
import dev.swapload.run.Runner;
import dev.swapload.target.database.CloudRunner;
import dev.swapload.target.database.EventQueue;
import dev.swapload.target.database.WakeUps;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.workflow.Action;
import dev.swapload.workflow.WorkflowArgument;
import dev.swapload.workflow.WorkflowArgument.StatusOptions;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Takes the workflow's argument. It begins a run and starts its exports, does a short action
 * itself, or has the workflow start a Cloud Run job. A repeated call finds the first one's run.
 */
public final class Exporter implements HttpFunction {
  private final Deployment deployment = new Deployment(System.getenv());
  private final WakeUps wakeUps = deployment.wakeUps();

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    WorkflowCall.answer(request, response, deployment.log(), this::begin);
  }

  private Object begin(JsonNode body) {
    if (WebhookCall.isAskedFor(body)) {
      return new WebhookCall(deployment).reply(body);
    }
    WorkflowArgument argument = WorkflowArgument.parse(body.path("argument"));
    Job job = deployment.jobs().current(argument.job());
    String execution = WorkflowCall.execution(body);
    JsonNode started = body.path("started");
    CloudRunner.Waiting waiting =
        new CloudRunner.Waiting(
            started.isMissingNode()
                ? Instant.now()
                : Instant.ofEpochMilli((long) (started.asDouble() * 1000)),
            Duration.ofSeconds(body.path("waited").asLong()));
    if (job.runner() == RunnerKind.JOB) {
      return launch(job, argument, execution, waiting.slept());
    }
    CloudRunner runner = new CloudRunner(deployment.services(job), job, wakeUps);
    boolean force = argument.options().force();
    return switch (argument.action()) {
      case RUN ->
          argument.triggered()
              ? runner.beginWhenDue(execution, waiting)
              : runner.begin(execution, argument.options(), waiting);
      case RESUME -> runner.resume(execution, force, waiting);
      case ROLLBACK -> runner.rollback(execution, force);
      case CHECK ->
          deployment
              .runner(job)
              .check(argument.options())
              .withProblems(checkAccess(job, execution));
      case STATUS, PRUNE -> argument.perform(deployment.runner(job));
      case ABORT -> abortOnce(deployment.runner(job), waiting.since());
    };
  }

  /** The workflow repeats a call whose reply was lost, and that call must not abort a later run. */
  private static RunResult abortOnce(Runner runner, Instant since) {
    return runner.status(StatusOptions.DEFAULTS.runs()).runs().stream()
        .filter(
            run ->
                run.state() == RunResult.State.ABORTED
                    && run.endedAt() != null
                    && run.endedAt().isAfter(since))
        .findFirst()
        .map(run -> run.withState(run.state(), null))
        .orElseGet(runner::abort);
  }

  private Object launch(Job job, WorkflowArgument argument, String execution, Duration waited) {
    BucketEventQueue events = new BucketEventQueue(deployment, job);
    if (argument.action() == Action.CHECK) {
      events.checkAccess();
    }
    boolean servesEvents = argument.triggered() && argument.action() == Action.RUN;
    return switch (servesEvents ? events.turnOf(execution, waited) : EventQueue.Turn.BEGIN) {
      case WAIT -> RunResult.noRun(job.name(), RunResult.State.WAITING);
      case SKIP -> RunResult.noRun(job.name(), RunResult.State.SKIPPED);
      case BEGIN ->
          new JobLaunches(deployment)
              .launch(job, argument.forJob(job.name(), argument.triggered()), execution, waited);
    };
  }

  /**
   * Tries the two rights that {@code check} would not use otherwise: to wake a loader, and to write
   * in the staging folder.
   */
  private List<Failure> checkAccess(Job job, String execution) {
    List<Runnable> steps = new ArrayList<>();
    steps.add(() -> wakeUps.send(job.name(), execution, 1));
    if (job.staging() != null) {
      steps.add(
          () ->
              deployment.writeAndDelete(
                  ShardLocation.runFolder(job, execution) + UUID.randomUUID()));
    }
    return new AccessCheck(deployment, "exporter").problems(steps);
  }
}
