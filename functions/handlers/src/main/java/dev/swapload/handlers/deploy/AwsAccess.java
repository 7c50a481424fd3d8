package dev.swapload.handlers.deploy;

import dev.swapload.job.Job;
import dev.swapload.job.file.JobPaths;
import dev.swapload.store.Uris;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides which of AWS's variables a job's container gets. A job file does not mention them, since
 * the AWS client finds them by itself.
 */
record AwsAccess(Job job, ModuleInputs inputs) {
  static final String KEY_ID = "AWS_ACCESS_KEY_ID";
  static final String SECRET_KEY = "AWS_SECRET_ACCESS_KEY";

  private static final String PREFIX = "AWS_";
  private static final Set<String> CREDENTIALS = Set.of(KEY_ID, SECRET_KEY, "AWS_SESSION_TOKEN");

  /** Any other secret whose name starts with AWS_ may be another job's password. */
  private static final Pattern SETTINGS =
      Pattern.compile("AWS_((DEFAULT_)?REGION|ENDPOINT_URL(_\\w+)?)");

  static boolean isInS3(String path) {
    return Uris.scheme(path).equals("s3");
  }

  /** Returns whether the module passes this plain variable only to the processes that need it. */
  static boolean isAwsVariable(String name) {
    return name.startsWith(PREFIX);
  }

  boolean isNeeded() {
    return job.awsRole() != null || JobPaths.of(job).all().anyMatch(AwsAccess::isInS3);
  }

  /** A container has no profile, and none of the roles that AWS gives to its own machines. */
  boolean hasLogin() {
    return job.awsRole() != null
        || (inputs.secrets().contains(SECRET_KEY)
            && (inputs.secrets().contains(KEY_ID) || inputs.environment().containsKey(KEY_ID)));
  }

  List<String> secrets() {
    return needed(
        inputs.secrets().stream()
            .filter(name -> CREDENTIALS.contains(name) || SETTINGS.matcher(name).matches()));
  }

  List<String> variables() {
    return needed(inputs.environment().keySet().stream().filter(AwsAccess::isAwsVariable));
  }

  /** A job that takes a role gets no key. */
  private List<String> needed(Stream<String> names) {
    return isNeeded()
        ? names
            .filter(name -> job.awsRole() == null || !CREDENTIALS.contains(name))
            .sorted()
            .toList()
        : List.of();
  }
}
