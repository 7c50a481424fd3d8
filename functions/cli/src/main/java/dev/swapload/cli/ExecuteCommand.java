package dev.swapload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.cli.output.Console;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.file.JobFile;
import dev.swapload.job.file.JobText;
import dev.swapload.report.JsonLog;
import dev.swapload.report.RunResult;
import dev.swapload.run.Limits;
import dev.swapload.store.Upload;
import dev.swapload.util.Json;
import dev.swapload.wiring.Wiring;
import dev.swapload.workflow.WorkflowArgument;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/**
 * The entry point of a Cloud Run job, which the workflow starts. It logs as the functions do, with
 * no row values, and leaves its answer in an object, since a job returns only an exit status.
 */
@Command(name = "execute", hidden = true)
final class ExecuteCommand implements Callable<Integer> {
  private static final RetryPolicy<Object> DURING_OUTAGE =
      RetryPolicy.builder()
          .handleIf(thrown -> Failure.of(thrown).code().isTransient())
          .withDelay(Duration.ofSeconds(5))
          .withMaxRetries(-1)
          .withMaxDuration(Limits.DEFAULTS.outage())
          .build();

  @ParentCommand @Nullable Main main;

  @Parameters String jobFile = "";

  @Option(names = "--argument", required = true)
  String argument = "";

  @Option(names = "--result", required = true)
  String result = "";

  @Override
  public Integer call() {
    Console console = requireNonNull(main).console;
    JsonLog log = JsonLog.withoutRowValues(console.out());
    // The JVM would print the exception's message, which may quote a row.
    if (console.ownsProcess()) {
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, thrown) -> log.setback(log.trace("", null, thrown), null, null));
    }
    Wiring wiring = new Wiring(console.environment());
    Object answer = perform(wiring, log);
    try {
      Failsafe.with(DURING_OUTAGE)
          .run(() -> wiring.store().write(result, Json.write(answer).getBytes(UTF_8)));
    } catch (Upload.Taken written) {
      // An earlier attempt wrote the object, and only its reply was lost.
    } catch (SwaploadException e) {
      log.failure(Failure.of(e), null, null);
      return e.code().exitStatus();
    }
    return answer instanceof RunResult run && run.error() != null
        ? run.error().code().exitStatus()
        : 0;
  }

  private Object perform(Wiring wiring, JsonLog log) {
    String name = null;
    try {
      WorkflowArgument asked = WorkflowArgument.parse(Json.read(argument, JsonNode.class));
      name = asked.job();
      return asked.perform(
          wiring.runner(
              JobFile.read(JobText.at(jobFile, wiring.store()), wiring.environment()), log));
    } catch (RuntimeException | Error e) {
      return RunResult.failure(null, name, log.trace("", null, e));
    }
  }
}
