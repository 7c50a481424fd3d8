package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.DURATION;
import static dev.swapload.job.yaml.ValueType.UNREAD;
import static dev.swapload.job.yaml.ValueType.matching;

import dev.swapload.job.SourceSpec;
import dev.swapload.job.Triggers;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.store.Uris;
import dev.swapload.wiring.SourceProvider;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the {@code triggers} of a job file. */
final class TriggersSection {
  private static final Pattern TABLE =
      Pattern.compile("(?:(?:((?:[a-z0-9.-]+:)?[a-z0-9-]+)\\.)?(\\w+)\\.)?([^./?`\\p{Cntrl}]+)");

  static final Keys KEYS = new Keys();

  static {
    // Only Terraform acts on these two.
    KEYS.optional(
            "schedule",
            matching("[\\w*/,-]+(?: +[\\w*/,-]+){4}", "five cron fields, such as \"30 3 * * *\""))
        .means("Starts a run on this schedule: five cron fields, in the job's `timezone`.");
    KEYS.optional(
            "topics",
            matching("projects/[^/\\s]+/topics/[^/\\s]+", "projects/PROJECT/topics/TOPIC").list())
        .means("Starts a run when a message arrives on any of these Pub/Sub topics.");
  }

  private static final Key<List<YamlValue>> TABLES =
      KEYS.optional("tables", UNREAD.list())
          .means("Starts a run when any of these BigQuery tables is written.");
  private static final Key<List<String>> SCHEDULED_QUERIES =
      KEYS.optional(
              "scheduled_queries",
              matching(
                      "(?:projects/\\S+/transferConfigs/)?[\\w-]+",
                      "the resource name of a scheduled query, or its last part")
                  .list())
          .means("Starts a run when any of these BigQuery scheduled queries has succeeded.");
  private static final Key<List<String>> MARKERS =
      KEYS.optional(
              "markers",
              matching(
                      "gs://[a-z0-9][a-z0-9._-]*/[^{}\\p{Cntrl}]+",
                      "gs://BUCKET/PATTERN, with wildcards and no placeholder")
                  .list())
          .means(
              "Starts a run when a Cloud Storage object that matches any of these patterns is"
                  + " written.");
  private static final Key<Duration> QUIET =
      KEYS.optional("quiet", DURATION, "5m")
          .means("After an event, the run waits until no further event has arrived for this long.");
  private static final Key<Duration> MAX_WAIT =
      KEYS.optional("max_wait", DURATION, "1h")
          .means("The run starts this long after the first event, even if events keep arriving.");

  private TriggersSection() {}

  static Triggers read(Section triggers, @Nullable SourceSpec source) {
    return new Triggers(
        triggers.list(TABLES).stream().map(table -> tablePattern(table, source)).toList(),
        // Events name the project by its number, so only the id can be compared.
        triggers.list(SCHEDULED_QUERIES).stream().map(Uris::name).toList(),
        triggers.list(MARKERS),
        triggers.get(QUIET),
        triggers.get(MAX_WAIT));
  }

  private static String tablePattern(YamlValue value, @Nullable SourceSpec source) {
    Matcher parts = TABLE.matcher(value.text());
    if (!parts.matches()) {
      throw value.mustBe("TABLE, DATASET.TABLE or PROJECT.DATASET.TABLE, with * only in TABLE");
    }
    if (parts.group(1) != null) {
      return value.text();
    }
    if (source == null || !SourceProvider.allows(source, SourceProvider.Feature.TABLE_TRIGGERS)) {
      throw value.mustBe("PROJECT.DATASET.TABLE, as the job has no source in BigQuery");
    }
    String project = StringUtils.substringBeforeLast(source.namespace(), ".");
    return (parts.group(2) == null ? source.namespace() : project) + "." + value.text();
  }
}
