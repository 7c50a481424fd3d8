package dev.swapload.job.file;

import dev.swapload.job.ColumnRule;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.value.Loss;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.TargetProvider;
import java.util.List;
import java.util.Map;

/**
 * Refuses the options that mean nothing to a folder or to BigQuery, and says what to do instead.
 */
public record BatchTargetRules(TargetSpec target, YamlValue entry) {

  private static final List<Map.Entry<String, String>> JOB_KEYS =
      List.of(
          Map.entry(
              "max_rate", "Remove it. To put less load on the source, set fewer source.workers."),
          Map.entry("publish", "This target has no locks to wait for. Remove it."),
          Map.entry("atomic", "This target always publishes all tables at once. Remove it."));

  public static void check(Job job, YamlMapping file) {

    String target = nameOf(job.target());
    for (Map.Entry<String, String> key : JOB_KEYS) {
      if (file.optional(key.getKey()).isPresent()) {
        throw file.required(key.getKey())
            .fault(
                "is for a target that is a database, and not for %s. %s"
                    .formatted(target, key.getValue()));
      }
    }

    if (!SourceProvider.allows(job.source(), SourceProvider.Feature.BATCH_TARGETS)) {
      throw file.required("source").fault("must be a database, as the target is " + target + ".");
    }
    String store = TargetProvider.of(job.target()).kind().stagingScheme();
    if (store != null && !String.valueOf(job.staging()).startsWith(store + "://")) {
      throw file.required("target")
          .fault("is %s, so the job needs staging: %s://BUCKET/PREFIX.".formatted(target, store));
    }
  }

  public static void check(TargetSpec target, TableSpec table, YamlValue entry) {
    BatchTargetRules rules = new BatchTargetRules(target, entry);
    rules.refuseIf(
        table.checks().content(),
        "verify: content",
        "Remove it. The counts of rows are always verified.");

    rules.refuseIf(
        table.checks().maxRejects() != null,
        "max_rejects",
        "swapload rejects rows only on their way into a database. Remove it, and leave such rows"
            + " out with a query, or correct them in the files.");
    rules.refuseIf(
        table.losesUnchangedRows(table.key()),
        "since and delete_missing with the run's date or time in its key",
        "Remove since.");
    rules.refuseIf(
        !table.indexes().isEmpty(), "indexes", "Remove them, since this target has no indexes.");
    rules.refuseIf(
        table.columns().sourceTimezone() != null
            || table.columns().columns().stream().anyMatch(BatchTargetRules::converts),
        "source_timezone, a column's format, timezone or bytes, or an allow other than round and"
            + " zero_date_as_null",
        "swapload converts values only on their way into a database. Cast the column "
            + (target instanceof TargetSpec.Folder
                ? "in the job that loads the files"
                : "in a transform")
            + ", or in a query if the source takes one.");
    if (table.mode().mode().merges() && table.key().isEmpty()) {
      throw entry.fault(
          "needs key, as BigQuery enforces no primary key."
              + (table.mode().mode() == Mode.SYNC
                  ? " Without one, mode: replace gives the same rows."
                  : ""));
    }
  }

  /** Refuses the table's entry if it uses an option that the target does not take. */
  public void refuseIf(boolean used, String option, String advice) {
    if (used) {
      throw entry.fault(
          "has %s, which %s as the target does not take. %s"
              .formatted(option, nameOf(target), advice));
    }
  }

  private static String nameOf(TargetSpec target) {
    return TargetProvider.of(target).kind().name();
  }

  private static boolean converts(ColumnRule rule) {
    return rule.format() != null
        || rule.timezone() != null
        || rule.allow().stream()
            .anyMatch(loss -> loss != Loss.ROUND && loss != Loss.ZERO_DATE_AS_NULL)
        || rule.bytes() != null;
  }
}
