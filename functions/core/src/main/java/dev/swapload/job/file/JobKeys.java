package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.DURATION;
import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.UNREAD;
import static dev.swapload.job.yaml.ValueType.ZONE;
import static dev.swapload.job.yaml.ValueType.choice;
import static dev.swapload.job.yaml.ValueType.integer;
import static dev.swapload.job.yaml.ValueType.matching;
import static dev.swapload.job.yaml.ValueType.scalar;

import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.RunnerKind;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.Sizes;
import dev.swapload.job.yaml.ValueType;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.util.Registry;
import dev.swapload.util.Spelling;
import dev.swapload.wiring.Provider;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.TargetProvider;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The keys at the top of a job file. */
final class JobKeys {
  static final String NAME_PATTERN = "[A-Za-z0-9_-]{1,63}";
  static final String NAME_RULE = "up to 63 letters, digits, - and _";

  /** A lower rate is more likely a forgotten unit. */
  private static final long LEAST_RATE = 10 << 10;

  static final Keys KEYS = new Keys();
  static final Key<String> NAME =
      KEYS.optional("name", matching(NAME_PATTERN, NAME_RULE))
          .means(
              "The job's name: up to 63 letters, digits, `-` and `_`. Default: The file's name"
                  + " without its extension.");
  static final Key<SourceSpec> SOURCE =
      KEYS.optional("source", byScheme(SourceProvider.class, SourceProvider::read))
          .means(
              "The [source](job-file.md#source) from which tables are exported. It is not needed if"
                  + " every table has `files`.");
  static final Key<TargetSpec> TARGET =
      KEYS.required("target", byScheme(TargetProvider.class, TargetProvider::read))
          .means(
              "The [target](job-file.md#target) that receives the tables: a database, a folder or"
                  + " BigQuery.");
  static final Key<YamlValue> STAGING =
      KEYS.optional("staging", UNREAD)
          .means(
              "The [folder](job-file.md#staging) in which a run keeps its exports. It is not needed"
                  + " if every table has `files`.");
  static final Key<Section> AWS =
      KEYS.optional("aws", AwsSection.KEYS.type())
          .means(
              "Logs in to AWS [from Google Cloud](s3.md#from-google-cloud-with-no-stored-key), with"
                  + " no stored key. Default: AWS's usual credentials.");
  static final Key<Integer> WORKERS =
      KEYS.optional("workers", integer(1, Job.MAX_WORKERS), String.valueOf(Job.DEFAULT_WORKERS))
          .means(
              "How many loads and index builds run in parallel, from 1 to 64. See"
                  + " [Sizing](sizing.md).");
  static final Key<Long> MAX_RATE =
      KEYS.optional("max_rate", scalar(JobKeys::rate))
          .means(
              "[Limits](sizing.md#max_rate) the bytes per second that the run sends to the"
                  + " database, such as `20MB`.");
  static final Key<Duration> MAX_REPLICA_LAG =
      KEYS.optional("max_replica_lag", DURATION)
          .means(
              "[Pauses the run](sizing.md#max_replica_lag) while any of `target.replicas` lags by"
                  + " more than this, such as `30s`.");
  static final Key<ZoneId> TIMEZONE =
      KEYS.optional("timezone", ZONE, "UTC")
          .means(
              "The time zone of the run date and of a window's days. [Your"
                  + " SQL](sql.md#time-zone-and-other-session-settings) runs in the server's time"
                  + " zone.");
  static final Key<Section> PUBLISH =
      KEYS.optional("publish", PublishSection.KEYS.type())
          .means(
              "Settings for the publish, such as [how long it"
                  + " waits](../concepts.md#how-a-swap-waits) for locks.");
  static final Key<Boolean> KEEP_OLD =
      KEYS.optional("keep_old", FLAG, "true")
          .means(
              "`true` keeps what a [rollback](commands.md#rollback) needs. `false` drops the old"
                  + " tables after the publish.");
  static final Key<Boolean> ATOMIC =
      KEYS.optional("atomic", FLAG, "true")
          .means(
              "`false` lets MySQL publish a job of [several"
                  + " modes](modes.md#several-modes-in-one-job) in two steps: changes in place,"
                  + " then the swap.");
  static final Key<List<String>> AFTER_PUBLISH =
      KEYS.optional("after_publish", ValueType.SQL.list())
          .means(
              "SQL statements to run in order [once the tables are live](sql.md#after_publish),"
                  + " such as the refresh of a materialized view.");

  static final Key<Section> NOTIFY =
      KEYS.optional("notify", NotifySection.KEYS.type())
          .means(
              "Posts a run's result to a [webhook](monitoring.md#webhook), such as one of Slack or"
                  + " Google Chat.");

  static final Key<Section> CHECKS =
      KEYS.optional("checks", ChecksSection.OF_JOB.type())
          .means("Checks for the whole job, such as a query that joins several tables.");
  static final Key<Section> TRIGGERS =
      KEYS.optional("triggers", TriggersSection.KEYS.type())
          .means("The schedule and the events that [start a deployed job](workflow.md#triggers).");
  static final Key<RunnerKind> RUNNER =
      KEYS.optional("runner", choice(RunnerKind.values()))
          .means(
              "Whether a deployed job [runs in](workflow.md#runners) Cloud Run functions or in a"
                  + " Cloud Run job. Default: `functions`, if they support the job.");
  static final Key<String> WORKFLOW =
      KEYS.optional(
              "workflow",
              matching(
                  "projects/[\\w.:-]+/locations/[\\w-]+/workflows/[\\w-]+",
                  "projects/PROJECT/locations/REGION/workflows/NAME"))
          .means(
              "The deployed workflow that `--cloud` uses:"
                  + " `projects/PROJECT/locations/REGION/workflows/NAME`.");
  static final Key<Section> DEFAULTS =
      KEYS.optional("defaults", TableKeys.TYPE)
          .means(
              "[Table options](job-file.md#table-options) that apply to every table that does not"
                  + " set them itself.");
  static final Key<Map<String, Section>> TABLES =
      KEYS.required(
              "tables",
              TableKeys.TYPE
                  .byName()
                  .refusing(Map::isEmpty, "is empty. Name at least one table.")
                  .with("minProperties", 1))
          .means(
              "The tables to load. Each key is a table's name in the target, and its value holds"
                  + " any [table options](job-file.md#table-options).");
  static final Key<List<String>> EXCLUDE =
      KEYS.optional("exclude", TEXT.list())
          .means(
              "Names or patterns of the source's tables that"
                  + " [`\"*\"`](job-file.md#all-tables-of-a-source) leaves out.");

  private JobKeys() {}

  /** Returns the type of a section that the provider for its URL's scheme reads. */
  private static <P extends Provider, T> ValueType<T> byScheme(
      Class<P> type, BiFunction<P, Section, T> reader) {
    // The order of the registry depends on how the jars were merged.
    List<Provider.Kind> kinds =
        Registry.of(type).stream()
            .map(Provider::kind)
            .sorted(Comparator.comparing(kind -> kind.urls().get(0)))
            .toList();
    return ValueType.anyOf(
        section -> {
          P provider =
              Provider.find(type, url(section, kinds).text())
                  .orElseThrow(() -> unknownScheme(section, kinds));
          return reader.apply(provider, provider.kind().keys().read(section));
        },
        kinds.stream()
            .map(kind -> kind.keys().type().with("title", kind.name()).schema())
            .toList());
  }

  private static YamlValue url(YamlValue section, List<Provider.Kind> kinds) {
    // If the URL is missing, an unknown key is probably its misspelling.
    List<String> keys =
        kinds.stream().flatMap(kind -> kind.keys().names().stream()).distinct().toList();
    return YamlMapping.ofNames(section)
        .optional("url")
        .orElseGet(() -> YamlMapping.of(section, keys).required("url"));
  }

  /** The fault does not quote the URL, which may hold a password. */
  private static SwaploadException unknownScheme(YamlValue section, List<Provider.Kind> kinds) {
    List<String> forms = kinds.stream().flatMap(kind -> kind.urls().stream()).toList();
    return url(section, kinds).fault("must be " + Spelling.alternatives(forms) + ".");
  }

  private static long rate(YamlValue value) {
    return Sizes.bytes(value.text().replaceFirst("B/s$", "B"))
        .filter(bytes -> bytes >= LEAST_RATE)
        .orElseThrow(
            () -> value.mustBe("bytes per second, such as 500KB or 20MB, and at least 10KB"));
  }
}
