package dev.swapload.gcp.bigquery.source;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.gcp.bigquery.BigQueryNames;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.yaml.YamlValue;
import java.util.SortedMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A BigQuery dataset as the source. Its project runs and pays for the exports.
 *
 * @param maxBytesBilled the limit for each of BigQuery's jobs, or null for none
 * @param labels the user's own, which are sorted because the identity includes them
 * @param workDataset is {@code project.dataset}, or null if the target compares every sync
 */
public record DatasetSource(
    String project,
    String dataset,
    @Nullable Long maxBytesBilled,
    SortedMap<String, String> labels,
    @Nullable String workDataset)
    implements SourceSpec {
  @Override
  public String scheme() {
    return BigQueryNames.SCHEME;
  }

  @Override
  public String identity() {
    return "Dataset[project=%s, dataset=%s, maxBytesBilled=%s, labels=%s]"
        .formatted(project, dataset, maxBytesBilled, labels);
  }

  /** The dataset is part of each table's name, and the other settings do not change the rows. */
  @Override
  public @Nullable String watermarkIdentity() {
    return null;
  }

  @Override
  public String namespace() {
    return project + "." + dataset;
  }

  /** Completes the name to project.dataset.table. */
  @Override
  public String resolveFrom(YamlValue from) {
    Matcher parts = BigQueryNames.TABLE_PATH.matcher(from.text());
    if (!parts.matches()) {
      throw from.mustBe(
          "TABLE, DATASET.TABLE or PROJECT.DATASET.TABLE, with no quotes or wildcard");
    }
    return String.join(
        ".",
        requireNonNullElse(parts.group(1), project),
        requireNonNullElse(parts.group(2), dataset),
        parts.group(3));
  }

  @Override
  public String defaultFrom(String table, YamlValue entry) {
    if (!table.matches(BigQueryNames.TABLE)) {
      throw entry.fault(
          "is not a name that a BigQuery table can have. Name the source table with from.");
    }
    return namespace() + "." + table;
  }
}
