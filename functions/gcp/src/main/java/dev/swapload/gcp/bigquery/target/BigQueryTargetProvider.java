package dev.swapload.gcp.bigquery.target;

import dev.swapload.gcp.bigquery.BigQueryNames;
import dev.swapload.job.Job;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.file.BatchTargetRules;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.report.Reporter;
import dev.swapload.run.Runner;
import dev.swapload.wiring.TargetProvider;
import dev.swapload.wiring.Wiring;
import java.util.List;

/** Registers BigQuery as a target. */
public record BigQueryTargetProvider() implements TargetProvider {
  private static final Keys KEYS = new Keys();
  private static final Key<List<String>> URL =
      KEYS.required("url", BigQueryNames.URL)
          .means("The dataset to load: `bigquery://PROJECT/DATASET`.");

  @Override
  public Kind kind() {
    return new Kind("BigQuery", List.of(BigQueryNames.URL_FORM), KEYS, "gs");
  }

  @Override
  public TargetSpec read(Section target) {
    return new DatasetTarget(target.get(URL).get(0), target.get(URL).get(1));
  }

  @Override
  public void checkTable(TargetSpec target, TableSpec table, YamlValue entry) {
    BatchTargetRules.check(target, table, entry);
    if (!table.name().matches(BigQueryNames.TABLE)) {
      throw entry.fault(
          "is not a name that a BigQuery table can have. Choose another, and name the source table"
              + " with from.");
    }
  }

  @Override
  public void checkJob(Job job, YamlMapping file) {
    BatchTargetRules.check(job, file);
  }

  @Override
  public Runner runner(Job job, Wiring wiring, Reporter reporter) {
    String staging = job.staging() + "/" + job.name() + "/";
    return wiring.batchRunner(
        job,
        new BigQueryWriter(
            wiring.environment(), (DatasetTarget) job.target(), wiring.store(), staging),
        reporter);
  }
}
