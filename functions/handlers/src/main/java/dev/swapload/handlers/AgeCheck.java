package dev.swapload.handlers;

import dev.swapload.error.Failure;
import dev.swapload.job.Job;
import dev.swapload.report.JobStatus;
import dev.swapload.run.LocalRunner;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Logs the error that the alert for stale data looks for. It sees a job that never starts, too. */
record AgeCheck(Deployment deployment) {
  void run(@Nullable String name, Duration maxAge) {
    try {
      Job job = deployment.jobs().current(name);
      Instant oldest = Instant.now().minus(maxAge);
      List<String> stale =
          new LocalRunner(deployment.services(job), job)
              .status().live().stream()
                  .filter(table -> table.checkedAt() == null || table.checkedAt().isBefore(oldest))
                  .map(JobStatus.Live::name)
                  .toList();
      if (!stale.isEmpty()) {
        deployment
            .log()
            .stale(
                job.name(),
                "Not reloaded in the last %d hours: %s."
                    .formatted(maxAge.toHours(), String.join(", ", stale)));
      }
    } catch (RuntimeException e) {
      deployment.log().stale(name, "The tables' age could not be read. " + Failure.of(e).message());
    }
  }
}
