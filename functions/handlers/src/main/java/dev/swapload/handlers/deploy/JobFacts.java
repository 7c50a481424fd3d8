package dev.swapload.handlers.deploy;

import dev.swapload.gcp.bigquery.source.DatasetSource;
import dev.swapload.gcp.bigquery.target.DatasetTarget;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Job;
import dev.swapload.job.Route;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.file.JobFile;
import dev.swapload.job.file.JobPaths;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.store.Glob;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a job needs of Google Cloud. Terraform stores this in its state, so it holds no password.
 *
 * @param webhookSecrets those of its secrets that the functions need with either runner, since they
 *     post its results
 * @param awsVariables the plain variables named AWS_* that its AWS client reads
 * @param awsVariablesInFile those that its file refers to, and that every reader of the file needs
 * @param maxAgeHours the age at which the schedule should have reloaded every table
 * @param scheduledQueryProjects the projects of its scheduled queries; an empty text stands for the
 *     deployment's own
 * @param bigqueryProjects the projects that run its BigQuery jobs
 * @param readDatasets each is {@code project.dataset}, as are {@code targetDataset} and {@code
 *     workDataset}
 * @param fileBuckets the buckets of its files and of a finished export. Like all buckets here, they
 *     are in Cloud Storage
 * @param writtenBuckets the buckets of its staging folder and of a target that is a folder
 */
record JobFacts(
    String name,
    String runner,
    int workers,
    List<String> secrets,
    List<String> webhookSecrets,
    List<String> awsVariables,
    List<String> awsVariablesInFile,
    String timezone,
    @Nullable String schedule,
    @Nullable Long maxAgeHours,
    List<String> topics,
    List<Dataset> watchedDatasets,
    List<String> scheduledQueryProjects,
    List<Marker> markers,
    List<String> bigqueryProjects,
    List<String> readDatasets,
    @Nullable String targetDataset,
    @Nullable String workDataset,
    List<String> fileBuckets,
    List<String> waitForBuckets,
    List<String> writtenBuckets,
    boolean journalInStaging,
    List<Login> cloudSql) {
  private static final Pattern BUCKET = Pattern.compile("gs://([a-z0-9][a-z0-9._-]*)(?:/.*)?");

  record Dataset(String project, String dataset) {}

  /**
   * The objects whose creation triggers the job. A notification takes a literal prefix and no
   * wildcard.
   */
  record Marker(String bucket, String prefix) {}

  /** A login to a Cloud SQL instance, as {@code account} or else as the process's own account. */
  record Login(String project, String instance, boolean iamAuth, @Nullable String account) {}

  static JobFacts of(JobFile.Redacted parsed, WrittenJob written, ModuleInputs inputs) {
    Job job = parsed.job();
    JobPaths paths = JobPaths.of(job);
    AwsAccess aws = new AwsAccess(job, inputs);
    String schedule = written.schedule().map(YamlValue::text).orElse(null);
    String sourceProject = job.source() instanceof DatasetSource source ? source.project() : null;
    List<String> read = readDatasets(job);
    DatasetTarget dataset = job.target() instanceof DatasetTarget target ? target : null;

    return new JobFacts(
        job.name(),
        job.runner().name().toLowerCase(Locale.ROOT),
        job.workers(),
        distinct(Stream.concat(parsed.secretsUsed().stream(), aws.secrets().stream()).sorted()),
        distinct(written.webhookSecrets().filter(parsed.secretsUsed()::contains)),
        aws.variables(),
        distinct(written.variables().filter(AwsAccess::isAwsVariable)),
        job.timezone().getId(),
        schedule,
        schedule == null ? null : Schedule.maxAgeHours(schedule),
        distinct(written.at("triggers.topics").stream().map(YamlValue::text)),
        distinct(job.triggers().tables().stream().map(JobFacts::watchedDataset)),
        distinct(
            written.at("triggers.scheduled_queries").stream()
                .map(query -> projectOfQuery(query.text(), sourceProject))),
        distinct(job.triggers().markers().stream().map(JobFacts::marker)),
        distinct(
            Stream.concat(
                Stream.ofNullable(read.isEmpty() ? null : sourceProject),
                Stream.ofNullable(dataset).map(DatasetTarget::project))),
        read,
        dataset == null ? null : dataset.project() + "." + dataset.name(),
        job.source() instanceof DatasetSource source ? source.workDataset() : null,
        buckets(Stream.concat(paths.files().stream(), paths.source().stream())),
        buckets(paths.awaited().stream()),
        buckets(Stream.concat(paths.staging().stream(), paths.target().stream())),
        !job.target().journalNames().isEmpty()
            && buckets(paths.staging().stream()).contains(inputs.stagingBucket()),
        distinct(
            routes(job)
                .flatMap(
                    route ->
                        route instanceof Route.CloudSql cloudSql
                            ? Stream.of(login(cloudSql))
                            : Stream.empty())));
  }

  /** Returns the way to every database that the job connects to. */
  static Stream<Route> routes(Job job) {
    return Stream.of(
            job.source() instanceof SourceSpec.Server source
                ? List.of(source.server())
                : List.<DatabaseSpec>of(),
            job.target() instanceof DatabaseSpec target ? List.of(target) : List.<DatabaseSpec>of(),
            job.replicas())
        .flatMap(List::stream)
        .map(DatabaseSpec::route);
  }

  /**
   * Returns nothing for a path outside Cloud Storage, and for a bucket's name with a placeholder or
   * a wildcard.
   */
  static Optional<String> bucketOf(String path) {
    Matcher uri = BUCKET.matcher(path);
    return uri.matches() ? Optional.of(uri.group(1)) : Optional.empty();
  }

  /** A query is taken to read the source's own dataset. */
  private static List<String> readDatasets(Job job) {
    if (!(job.source() instanceof DatasetSource source)) {
      return List.of();
    }
    return distinct(
        JobPaths.of(job).tables().stream()
            .filter(table -> table.files().isEmpty())
            .map(table -> table.from() == null ? source.namespace() : parent(table.from())));
  }

  private static Dataset watchedDataset(String table) {
    String dataset = parent(table);
    return new Dataset(parent(dataset), StringUtils.substringAfterLast(dataset, "."));
  }

  /** A project's name can hold dots, so a name is taken apart from its end. */
  private static String parent(String name) {
    return StringUtils.substringBeforeLast(name, ".");
  }

  private static String projectOfQuery(String query, @Nullable String sourceProject) {
    return query.startsWith("projects/")
        ? query.split("/", -1)[1]
        : Objects.requireNonNullElse(sourceProject, "");
  }

  private static Marker marker(String pattern) {
    String[] parts = new Glob(pattern).literalPrefix().split("/", 4);
    return new Marker(parts[2], parts[3]);
  }

  private static Login login(Route.CloudSql route) {
    String projectAndRegion = StringUtils.substringBeforeLast(route.instance(), ":");
    return new Login(
        StringUtils.substringBeforeLast(projectAndRegion, ":"),
        StringUtils.substringAfterLast(route.instance(), ":"),
        route.iamAuth(),
        route.impersonate());
  }

  private static List<String> buckets(Stream<String> paths) {
    return distinct(paths.flatMap(path -> bucketOf(path).stream()));
  }

  private static <T> List<T> distinct(Stream<T> values) {
    return values.distinct().toList();
  }
}
