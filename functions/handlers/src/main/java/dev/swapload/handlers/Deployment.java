package dev.swapload.handlers;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.gcp.GoogleServices;
import dev.swapload.gcp.PubSubWakeUps;
import dev.swapload.job.Job;
import dev.swapload.run.CloudRunner;
import dev.swapload.run.WakeUps;
import java.util.Map;

/** What the environment tells a function, and the clients that its instance keeps. */
final class Deployment {
  private final GoogleServices google;
  private final JobCatalog jobs;
  private final WakeUps wakeUps;
  private final JsonLog log = new JsonLog(System.out);

  /** A missing variable stops the instance from starting, and so fails the deployment. */
  Deployment(Map<String, String> environment) {
    google = new GoogleServices(environment);
    jobs = new JobCatalog(google.store(), require(environment, "SWAPLOAD_JOBS"), environment);
    wakeUps = new PubSubWakeUps(require(environment, "SWAPLOAD_TOPIC"), environment);
  }

  JobCatalog jobs() {
    return jobs;
  }

  JsonLog log() {
    return log;
  }

  CloudRunner runner(Job job) {
    return new CloudRunner(google.forJob(job, log), job, wakeUps);
  }

  private static String require(Map<String, String> environment, String name) {
    String value = environment.get(name);
    if (value == null || value.isBlank()) {
      throw new SwaploadException(
          ErrorCode.INVALID_ARGUMENT, "The function needs the environment variable " + name + ".");
    }
    return value;
  }
}
