package dev.swapload.cli;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.gcp.workflow.WorkflowExecutions;
import dev.swapload.gcp.workflow.WorkflowExecutions.Status;
import dev.swapload.job.file.DeployedJob;
import dev.swapload.report.Event;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.run.Limits;
import dev.swapload.util.Backoff;
import dev.swapload.workflow.Action;
import dev.swapload.workflow.Answers;
import dev.swapload.workflow.WorkflowArgument;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Starts an execution of the deployed workflow, and follows it to its answer. */
final class CloudExecution {
  private static final Duration FIRST_POLL = Duration.ofMillis(250);
  private static final Duration LONGEST_POLL = Duration.ofSeconds(3);
  private static final RetryPolicy<Object> DURING_OUTAGE =
      RetryPolicy.builder()
          .handleIf(thrown -> Failure.of(thrown).code().isTransient())
          .withBackoff(FIRST_POLL, LONGEST_POLL)
          .withMaxRetries(-1)
          .withMaxDuration(Limits.DEFAULTS.outage())
          .build();

  private final String job;
  private final Action action;
  private final WorkflowExecutions executions;
  private final Reporter progress;
  private final String id;

  /** Starts the execution. If the functions begin a run for it, that run gets the same id. */
  CloudExecution(
      DeployedJob deployed,
      WorkflowArgument argument,
      Map<String, String> environment,
      Reporter progress) {
    this.progress = progress;
    job = deployed.name();
    action = argument.action();
    executions = new WorkflowExecutions(deployed.workflow(), environment);
    id = executions.start(argument.forJob(job, /* byTrigger= */ false).toJson());
    report("started execution " + id + "; it keeps running if this command is stopped");
  }

  Object await() {
    Set<String> seen = new HashSet<>();
    try {
      Status end = new Backoff(FIRST_POLL, LONGEST_POLL).repeat(() -> poll(seen), Status::ended);
      return Answers.read(end.output())
          .orElseGet(
              () ->
                  noAnswer(
                      "The execution ended as "
                          + end.state()
                          + " with no result. "
                          + end.output()));
    } catch (SwaploadException e) {
      return noAnswer(e.getMessage());
    }
  }

  private Status poll(Set<String> seen) {
    Status status =
        Failsafe.with(DURING_OUTAGE)
            .get(() -> executions.status(id))
            .orElseThrow(
                () -> ErrorCode.WORKFLOW_ERROR.exception("Workflows does not know the execution."));
    String where = status.step().isEmpty() ? status.state() : "at step " + status.step();
    if (!status.ended() && seen.add(where)) {
      report("the execution is " + where);
    }
    return status;
  }

  private RunResult noAnswer(String cause) {
    return RunResult.failure(
        id,
        job,
        !action.actsOnARun()
            ? ErrorCode.WORKFLOW_ERROR.failure(cause.strip())
            : ErrorCode.OUTCOME_UNKNOWN.failure(
                "%s `swapload status --cloud` will tell whether it published.", cause.strip()));
  }

  private void report(String message) {
    progress.report(Event.Level.INFO, job, id, message);
  }
}
