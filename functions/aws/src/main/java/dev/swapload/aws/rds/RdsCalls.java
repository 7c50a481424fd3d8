package dev.swapload.aws.rds;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.aws.AwsClients;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.Job;
import dev.swapload.source.ExportTask;
import dev.swapload.source.ExportTasks.State;
import dev.swapload.source.ExportTasks.Status;
import dev.swapload.store.Uris;
import dev.swapload.wiring.Wiring;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.rds.RdsClient;
import software.amazon.awssdk.services.rds.model.Filter;

/**
 * Makes all of a job's calls to RDS, in the region of its source. Using this class loads the SDK.
 */
final class RdsCalls {
  private static final List<String> ACTIVE = List.of("starting", "in_progress", "canceling");

  /** What the three kinds of source have in common. The status is that of a snapshot. */
  private record Described(String arn, String engine, @Nullable String status) {}

  private final RdsSpec spec;
  private final RdsClient rds;

  RdsCalls(Wiring wiring, Job job, RdsSpec spec) {
    this.spec = spec;
    rds =
        AwsClients.of(wiring, job)
            .configure(RdsClient.builder(), "RDS")
            .region(Region.of(spec.arn().region()))
            .build();
  }

  /**
   * Returns the source's engine. Throws if there is no such source, or if it is an unfinished
   * snapshot.
   */
  String engine() {
    RdsArn arn = spec.arn();
    Optional<Described> found;
    try {
      found = describe(arn).filter(each -> each.arn().equalsIgnoreCase(arn.text())).findFirst();
    } catch (RuntimeException e) {
      throw RdsErrors.explain("Cannot describe " + arn, e);
    }
    Described source =
        found.orElseThrow(
            () ->
                ErrorCode.SOURCE_ERROR.exception(
                    "The AWS account of these credentials does not have %s. Check the account in"
                        + " source.url, and the AWS credentials.",
                    arn));
    if (source.status() != null && !source.status().equalsIgnoreCase("available")) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "The status of %s is %s. Wait until it is available.", arn, source.status());
    }
    return source.engine();
  }

  private Stream<Described> describe(RdsArn arn) {
    // RDS asks for the type along with the name of an automated snapshot.
    String type = arn.name().startsWith("rds:") ? "automated" : null;
    return switch (arn.type()) {
      case CLUSTER ->
          rds
              .describeDBClusters(request -> request.dbClusterIdentifier(arn.name()))
              .dbClusters()
              .stream()
              .map(cluster -> new Described(cluster.dbClusterArn(), cluster.engine(), null));
      case CLUSTER_SNAPSHOT ->
          rds
              .describeDBClusterSnapshots(
                  request -> request.dbClusterSnapshotIdentifier(arn.name()).snapshotType(type))
              .dbClusterSnapshots()
              .stream()
              .map(
                  snapshot ->
                      new Described(
                          snapshot.dbClusterSnapshotArn(), snapshot.engine(), snapshot.status()));
      case SNAPSHOT ->
          rds
              .describeDBSnapshots(
                  request -> request.dbSnapshotIdentifier(arn.name()).snapshotType(type))
              .dbSnapshots()
              .stream()
              .map(
                  snapshot ->
                      new Described(
                          snapshot.dbSnapshotArn(), snapshot.engine(), snapshot.status()));
    };
  }

  /** Returns what the task waits for, or nothing once it has started. */
  Optional<String> start(ExportTask task) {
    Optional<String> rival = competingTask(task);
    if (rival.isPresent()) {
      return rival;
    }
    try {
      rds.startExportTask(
          request ->
              request
                  .exportTaskIdentifier(task.id())
                  .sourceArn(task.source())
                  .s3BucketName(bucket(task))
                  .s3Prefix(StringUtils.defaultIfEmpty(prefix(task), null))
                  .iamRoleArn(spec.export().role())
                  .kmsKeyId(spec.export().kmsKey())
                  .exportOnly(task.parts().isEmpty() ? null : task.parts()));
      return Optional.empty();
    } catch (RuntimeException e) {
      return afterRefusal(task, e);
    }
  }

  private Optional<String> afterRefusal(ExportTask task, RuntimeException refusal) {
    String code = RdsErrors.code(refusal);
    if (code.equals("ExportTaskLimitReached")) {
      return Optional.of("the account runs as many export tasks as RDS allows");
    }
    // The SDK repeats a request whose reply was lost, and RDS may refuse that because of the first
    // one's task.
    State state = status(task, /* started= */ false).state();
    if (state == State.FOREIGN) {
      throw task.taken();
    }
    if (state != State.ABSENT || code.equals("ExportTaskAlreadyExists")) {
      return Optional.empty();
    }
    // AWS does not document the error for a source that another task has just taken.
    return Optional.of(
        competingTask(task)
            .orElseThrow(
                () -> RdsErrors.explain("RDS refuses to export " + task.source(), refusal)));
  }

  /** RDS runs one task at a time for a source. */
  private Optional<String> competingTask(ExportTask task) {
    try {
      return rds
          .describeExportTasksPaginator(
              request ->
                  request
                      .sourceArn(task.source())
                      .filters(Filter.builder().name("status").values(ACTIVE).build()))
          .exportTasks()
          .stream()
          .filter(
              other ->
                  task.source().equalsIgnoreCase(other.sourceArn())
                      && ACTIVE.contains(other.status().toLowerCase(Locale.ROOT)))
          .map(other -> other.exportTaskIdentifier())
          .filter(id -> !id.equalsIgnoreCase(task.id()))
          .findFirst()
          .map(id -> "task " + id + " is exporting the same source");
    } catch (RuntimeException e) {
      if (RdsErrors.code(e).equals("ExportTaskNotFound")) {
        return Optional.empty();
      }
      throw RdsErrors.explain("Cannot list the export tasks of " + task.source(), e);
    }
  }

  Status status(ExportTask task, boolean started) {
    Status absent = new Status(State.ABSENT, "absent", 0, null);
    try {
      return rds
          .describeExportTasks(request -> request.exportTaskIdentifier(task.id()))
          .exportTasks()
          .stream()
          .findFirst()
          .map(found -> status(found, started || isSame(task, found)))
          .orElse(absent);
    } catch (RuntimeException e) {
      if (RdsErrors.code(e).equals("ExportTaskNotFound")) {
        return absent;
      }
      throw RdsErrors.explain("Cannot describe export task " + task.id(), e);
    }
  }

  private static boolean isSame(
      ExportTask task, software.amazon.awssdk.services.rds.model.ExportTask found) {
    return task.source().equalsIgnoreCase(found.sourceArn())
        && bucket(task).equals(found.s3Bucket())
        && prefix(task).equals(StringUtils.strip(Objects.toString(found.s3Prefix(), ""), "/"))
        && Set.copyOf(task.parts()).equals(Set.copyOf(found.exportOnly()));
  }

  private static Status status(
      software.amazon.awssdk.services.rds.model.ExportTask found, boolean same) {
    String word = found.status().toLowerCase(Locale.ROOT);
    State state =
        switch (word) {
          case "complete" -> State.COMPLETE;
          case "failed", "canceled" -> State.FAILED;
          case "canceling" -> State.CANCELING;
          default -> State.RUNNING;
        };
    return new Status(
        same ? state : State.FOREIGN,
        word.replace('_', ' '),
        requireNonNullElse(found.percentProgress(), 0),
        StringUtils.stripToNull(
            state == State.FAILED ? found.failureCause() : found.warningMessage()));
  }

  void cancel(ExportTask task) {
    try {
      rds.cancelExportTask(request -> request.exportTaskIdentifier(task.id()));
    } catch (RuntimeException e) {
      if (!Set.of("InvalidExportTaskState", "ExportTaskNotFound").contains(RdsErrors.code(e))) {
        throw RdsErrors.explain("Cannot cancel export task " + task.id(), e);
      }
    }
  }

  private static String bucket(ExportTask task) {
    return StringUtils.substringBetween(task.folder(), "://", "/");
  }

  /**
   * RDS writes to a folder with the task's id below the prefix, which has no slash at either end.
   */
  private static String prefix(ExportTask task) {
    return StringUtils.strip(
        Uris.parent(task.folder()).substring(Uris.bucket(task.folder()).length()), "/");
  }
}
