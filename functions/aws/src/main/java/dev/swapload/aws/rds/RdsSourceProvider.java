package dev.swapload.aws.rds;

import static dev.swapload.job.yaml.ValueType.DURATION;
import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.matching;
import static dev.swapload.job.yaml.ValueType.scalar;
import static java.util.Objects.requireNonNull;

import dev.swapload.job.Job;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.file.Folders;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import dev.swapload.source.rds.ExportSettings;
import dev.swapload.util.Lazy;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.Wiring;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Registers the ARN of an Aurora or RDS cluster or snapshot as a source. */
public record RdsSourceProvider() implements SourceProvider {
  private static final Keys EXPORT_KEYS = new Keys();
  private static final Key<String> TO =
      EXPORT_KEYS
          .required("to", scalar(value -> Folders.inBucket(value, List.of("s3"))))
          .means(
              "The folder that receives the export: `s3://BUCKET[/PREFIX]`, in the source's"
                  + " region.");
  private static final Key<String> ROLE =
      EXPORT_KEYS
          .required(
              "role",
              matching(
                  "arn:aws[a-z-]*:iam::[0-9]{12}:role/[A-Za-z0-9_+=,.@/-]+",
                  "a role's ARN, arn:aws:iam::ACCOUNT:role/NAME"))
          .means("The ARN of the IAM role that RDS assumes to write the export.");
  private static final Key<String> KMS_KEY =
      EXPORT_KEYS
          .required("kms_key", matching("[A-Za-z0-9:/_-]+", "a KMS key's id or ARN, or alias/NAME"))
          .means("The KMS key that encrypts the export: its id, its ARN or `alias/NAME`.");
  private static final Key<Duration> QUEUE_TIMEOUT =
      EXPORT_KEYS
          .optional("queue_timeout", DURATION, "2h")
          .means(
              "How long a run waits for AWS to accept its task while [other export tasks are"
                  + " running](aurora.md#concurrent-tasks).");
  private static final Key<Boolean> KEEP =
      EXPORT_KEYS
          .optional("keep", FLAG, "false")
          .means("`true` leaves a complete export in the bucket after its run has ended.");

  private static final Keys OWN = new Keys();
  private static final Key<RdsArn> URL =
      OWN.required("url", scalar(RdsArn::read))
          .means("The ARN of the cluster, cluster snapshot or instance snapshot to export.");
  private static final Keys KEYS = new Keys(OWN, ExportSettings.KEYS);
  private static final Key<Section> EXPORT =
      KEYS.required("export", EXPORT_KEYS.type())
          .means("The settings of the [export task](aurora.md#export-tasks) that each run starts.");

  @Override
  public Kind kind() {
    return new Kind(
        "Aurora or RDS", List.of("arn:aws:rds:REGION:ACCOUNT:cluster:NAME"), KEYS, null);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.BATCH_TARGETS);
  }

  @Override
  public SourceSpec read(Section source) {
    Section export = source.get(EXPORT);
    return new RdsSpec(
        source.get(URL),
        ExportSettings.read(source),
        new RdsSpec.Export(
            export.get(TO),
            export.get(ROLE),
            export.get(KMS_KEY),
            export.get(QUEUE_TIMEOUT),
            export.get(KEEP)));
  }

  @Override
  public Source open(Job job, Wiring wiring, Reporter reporter) {
    RdsSpec spec = (RdsSpec) requireNonNull(job.source());
    return new RdsSource(
        job, spec, new Lazy<>(() -> new RdsCalls(wiring, job, spec)), wiring.store(), reporter);
  }
}
