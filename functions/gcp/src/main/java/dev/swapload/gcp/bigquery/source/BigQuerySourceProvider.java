package dev.swapload.gcp.bigquery.source;

import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.scalar;

import dev.swapload.gcp.bigquery.BigQueryNames;
import dev.swapload.job.Job;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.Sizes;
import dev.swapload.job.yaml.ValueType;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.Wiring;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Registers BigQuery as a source. */
public record BigQuerySourceProvider() implements SourceProvider {
  /** BigQuery bills any query at least this, so a lower limit would stop every export. */
  private static final long LEAST_BILLED = 10L << 20;

  private static final Keys KEYS = new Keys();
  private static final Key<List<String>> URL =
      KEYS.required("url", BigQueryNames.URL)
          .means(
              "The dataset to read: `bigquery://PROJECT/DATASET`. This project runs the exports and"
                  + " pays for them.");
  private static final Key<Long> MAX_BYTES_BILLED =
      KEYS.optional("max_bytes_billed", scalar(BigQuerySourceProvider::bytes))
          .means(
              "[Limits the bytes](bigquery.md#limiting-billed-bytes) that each BigQuery job may be"
                  + " billed for, such as `100GB`.");
  private static final Key<Map<String, String>> LABELS =
      KEYS.optional("labels", new ValueType<>(Labels::read, TEXT.byName().schema()))
          .means(
              "[Labels](bigquery.md#labels) to put on the BigQuery jobs, in addition to swapload's"
                  + " own.");

  private static final Key<String> WORK_DATASET =
      KEYS.optional("work_dataset", BigQueryNames.DATASET_PATH)
          .means(
              "A dataset in which BigQuery [finds the changed rows](modes.md#work-dataset) of each"
                  + " `mode: sync` table: `DATASET` or `PROJECT.DATASET`.");

  @Override
  public Kind kind() {
    return new Kind("BigQuery", List.of(BigQueryNames.URL_FORM), KEYS, "gs");
  }

  @Override
  public Set<Feature> features() {
    return EnumSet.of(
        Feature.QUERY,
        Feature.SINCE,
        Feature.CONTENT_CHECK,
        Feature.EXPORT_METHOD,
        Feature.VERSIONS,
        Feature.FUNCTIONS,
        Feature.TABLE_TRIGGERS);
  }

  @Override
  public SourceSpec read(Section source) {
    List<String> url = source.get(URL);
    return new DatasetSource(
        url.get(0),
        url.get(1),
        source.orNull(MAX_BYTES_BILLED),
        Collections.unmodifiableSortedMap(new TreeMap<>(source.find(LABELS).orElse(Map.of()))),
        source
            .find(WORK_DATASET)
            .map(name -> name.contains(".") ? name : url.get(0) + "." + name)
            .orElse(null));
  }

  @Override
  public Source open(Job job, Wiring wiring, Reporter reporter) {
    return wiring.client(BigQuerySource.class, BigQuerySource::new);
  }

  private static long bytes(YamlValue value) {
    return Sizes.bytes(value.text())
        .filter(bytes -> bytes >= LEAST_BILLED)
        .orElseThrow(
            () ->
                value.mustBe(
                    "a number of bytes or a size such as 500MB, 100GB or 2TB, and at least 10MB,"
                        + " the least that BigQuery bills"));
  }
}
