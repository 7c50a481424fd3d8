package dev.swapload.cli;

import static java.util.Objects.requireNonNull;

import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.RunOptions;
import dev.swapload.job.file.DeployedJob;
import dev.swapload.job.file.JobFile;
import dev.swapload.job.file.JobText;
import dev.swapload.report.RunResult;
import dev.swapload.run.Runner;
import dev.swapload.util.Lazy;
import dev.swapload.workflow.Action;
import dev.swapload.workflow.WorkflowArgument;
import java.util.function.Supplier;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that takes a job file, and does its action here or in the deployed workflow. */
abstract class JobCommand extends BaseCommand {
  static final Failure INTERRUPTED =
      ErrorCode.INTERRUPTED.failure("The command was stopped by a signal.");

  @Parameters(paramLabel = "JOB", description = "The job file: a path, or a gs:// or s3:// URI.")
  String jobFile = "";

  @Option(
      names = "--cloud",
      order = 96,
      description =
          "Run this command in the deployed workflow that the job file names, and wait for its"
              + " result.")
  boolean cloud;

  private final Supplier<JobText> jobText = new Lazy<>(() -> JobText.at(jobFile, wiring().store()));

  /** Does an action that changes something, and prints its result. Returns the exit status. */
  final int performAndPrint(Action action, RunOptions options, ResultPrinter printer) {
    printer.onSignal(
        cloud
            ? ErrorCode.INTERRUPTED.failure(
                "The command was stopped. If it had started a workflow execution, that execution"
                    + " keeps running.")
            : INTERRUPTED);
    // Under --cloud, the workflow posts the result to the webhook.
    if (!cloud && action.publishes()) {
      JobFile.readWebhook(jobText.get(), environment()).ifPresent(printer::alsoPostTo);
    }
    return printer.print(perform(WorkflowArgument.of(action, options), RunResult.class));
  }

  final <T> T perform(WorkflowArgument argument, Class<T> type) {
    Object answer = cloud ? performInCloud(argument) : argument.perform(runner());
    if (!type.isInstance(answer)) {
      // The workflow answers with a result whenever it could not do the action.
      throw requireNonNull(((RunResult) answer).error()).toException();
    }
    return type.cast(answer);
  }

  private Object performInCloud(WorkflowArgument argument) {
    DeployedJob job = JobFile.readDeployed(jobText.get(), environment());
    CloudExecution execution = new CloudExecution(job, argument, environment(), progress());
    if (argument.action() != Action.RUN) {
      return execution.await();
    }
    try (LedgerWatch unused = new LedgerWatch(this::runner, progress())) {
      return execution.await();
    }
  }

  final Runner runner() {
    return runner(JobFile.read(jobText.get(), environment()));
  }
}
