package dev.swapload.handlers.deploy;

import com.google.common.net.InetAddresses;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.Route;
import dev.swapload.job.file.JobPaths;
import java.net.InetAddress;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Refuses what a valid job may have on a laptop, but cannot have once it is deployed. No message
 * quotes a value, since a value could hold a password.
 */
final class CloudRules {
  private final Job job;
  private final WrittenJob written;
  private final ModuleInputs inputs;
  private final List<String> faults = new ArrayList<>();

  CloudRules(Job job, WrittenJob written, ModuleInputs inputs) {
    this.job = job;
    this.written = written;
    this.inputs = inputs;
    checkFolders();
    checkAwsLogin();
    checkNetwork();
    checkSchedule();
  }

  List<String> faults() {
    return faults;
  }

  private void checkFolders() {
    JobPaths paths = JobPaths.of(job);
    String staging = job.staging();
    // A container's own disk is its memory, and is gone when a run has to be resumed.
    refuseIf(
        staging != null
            && !staging.equals(job.target().defaultStaging())
            && !isInStaging(staging)
            && !AwsAccess.isInS3(staging),
        "staging must be gs://%s or a folder in it.".formatted(inputs.stagingBucket()));
    checkBuckets("source.url", paths.source());
    checkBuckets("files", paths.files());
    checkBuckets("wait_for.file", paths.awaited());
    checkBuckets("target.url", paths.target());
    refuseIf(
        Stream.of(paths.source(), paths.files(), job.triggers().markers(), paths.target())
            .flatMap(List::stream)
            .anyMatch(this::isInStaging),
        "source.url, files, triggers.markers and target.url must not be in the staging bucket,"
            + " whose objects expire.");
  }

  private void checkAwsLogin() {
    AwsAccess aws = new AwsAccess(job, inputs);
    refuseIf(
        aws.isNeeded() && !aws.hasLogin(),
        "The job uses AWS, and has no way to log in. Give it aws.role, or put %s and %s in the module's secrets."
            .formatted(AwsAccess.KEY_ID, AwsAccess.SECRET_KEY));
  }

  private void checkBuckets(String key, List<String> paths) {
    refuseIf(
        paths.stream()
            .anyMatch(path -> JobFacts.bucketOf(path).isEmpty() && !AwsAccess.isInS3(path)),
        key
            + " must be gs://BUCKET/PATH, with the bucket spelled out, or s3://BUCKET/PATH. A"
            + " deployed job has no local files.");
  }

  private boolean isInStaging(String path) {
    return JobFacts.bucketOf(path).equals(Optional.of(inputs.stagingBucket()));
  }

  private void checkNetwork() {
    refuseIf(
        !inputs.hasVpc() && JobFacts.routes(job).anyMatch(CloudRules::isPrivate),
        "The job connects to a private address, which needs the module's vpc.");
  }

  private static boolean isPrivate(Route route) {
    if (route instanceof Route.CloudSql cloudSql) {
      return cloudSql.ip() == Route.CloudSql.Ip.PRIVATE || cloudSql.ip() == Route.CloudSql.Ip.PSC;
    }
    String host = ((Route.Direct) route).host();
    // A name is never looked up, since this machine's answer need not be the deployment's.
    if (!InetAddresses.isUriInetAddress(host)) {
      return host.matches("(?i).*\\.internal\\.?");
    }
    InetAddress address = InetAddresses.forUriString(host);
    byte[] bytes = address.getAddress();
    // Java knows neither 100.64.0.0/10 nor fc00::/7 as private.
    return address.isSiteLocalAddress()
        || (bytes.length == 4
            ? bytes[0] == 100 && (bytes[1] & 0xc0) == 64
            : (bytes[0] & 0xfe) == 0xfc);
  }

  private void checkSchedule() {
    written
        .schedule()
        .ifPresent(
            schedule -> {
              refuseIf(
                  !ZoneId.getAvailableZoneIds().contains(job.timezone().getId()),
                  "A schedule needs a timezone with a name, such as Asia/Tokyo, and not an"
                      + " offset.");
              try {
                schedule.parse(Schedule::longestGap);
              } catch (SwaploadException e) {
                faults.add(e.getMessage());
              }
            });
  }

  private void refuseIf(boolean applies, String sentence) {
    if (applies) {
      faults.add(written.fileName() + ": " + sentence);
    }
  }
}
