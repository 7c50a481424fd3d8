package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.DURATION;
import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.choice;

import dev.swapload.job.IgnoredByReaders;
import dev.swapload.job.PublishPolicy;
import dev.swapload.job.ViewRule;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads the {@code publish} section of a job file, with {@code keep_old}, {@code atomic} and {@code
 * after_publish}.
 */
final class PublishSection {
  static final Keys KEYS = new Keys();
  private static final Key<Duration> LOCK_BUDGET =
      KEYS.optional("lock_budget", DURATION, "500ms")
          .means(
              "How long one attempt to publish may wait for its locks. The application's queries"
                  + " can queue for this long.");
  private static final Key<Duration> TIMEOUT =
      KEYS.optional("timeout", DURATION, "10m")
          .means(
              "How long the publish may wait in all, for older transactions to end and for its"
                  + " locks.");
  private static final Key<Boolean> WAIT_FOR_SNAPSHOTS =
      KEYS.optional("wait_for_snapshots", FLAG, "true")
          .means(
              "`false` does not wait for older transactions, which may then see a new table empty."
                  + " MySQL then needs no `PROCESS` grant.");
  private static final Key<Map<String, ViewRule>> VIEWS =
      KEYS.optional("materialized_views", choice(ViewRule.values()).byName())
          .means(
              "Maps the name of a [materialized view](postgresql.md#materialized-views) to"
                  + " `refresh` or `keep`, which says whether the publish refreshes it.");
  private static final Key<IgnoredByReaders> READERS_IGNORE =
      KEYS.optional(
              "readers_ignore",
              choice(IgnoredByReaders.SWAPLOAD_SCHEMAS, IgnoredByReaders.JOB_TABLES))
          .means(
              "What every [change data capture"
                  + " reader](../guides/replicas.md#feed-debezium-or-datastream) filters out:"
                  + " swapload's schemas, or the job's tables as well.");

  private PublishSection() {}

  static PublishPolicy read(Section job) {
    Section publish = job.section(JobKeys.PUBLISH);
    return new PublishPolicy(
        publish.get(LOCK_BUDGET),
        publish.get(TIMEOUT),
        publish.get(WAIT_FOR_SNAPSHOTS),
        job.get(JobKeys.KEEP_OLD),
        job.get(JobKeys.ATOMIC),
        new TreeMap<>(publish.find(VIEWS).orElse(Map.of())),
        publish.find(READERS_IGNORE).orElse(IgnoredByReaders.NOTHING),
        job.list(JobKeys.AFTER_PUBLISH));
  }
}
