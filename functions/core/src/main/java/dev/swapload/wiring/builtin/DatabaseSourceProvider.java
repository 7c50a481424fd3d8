package dev.swapload.wiring.builtin;

import static dev.swapload.job.yaml.ValueType.DURATION;
import static dev.swapload.job.yaml.ValueType.integer;
import static java.util.Objects.requireNonNull;

import dev.swapload.job.Engine;
import dev.swapload.job.Job;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.file.DatabaseSection;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import dev.swapload.source.database.DatabaseSource;
import dev.swapload.source.database.SourceServer;
import dev.swapload.wiring.EngineProvider;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.SourceProvider.Feature;
import dev.swapload.wiring.Wiring;
import java.time.Duration;
import java.util.Set;

/** Registers the databases of all engines as sources. */
public record DatabaseSourceProvider() implements SourceProvider {
  /** These keys serve a JDBC source too. */
  static final Keys READING = new Keys();

  private static final Key<Integer> WORKERS =
      READING
          .optional("workers", integer(1, Job.MAX_WORKERS), "4")
          .means("How many connections read from the source in parallel.");
  private static final Key<Duration> QUERY_TIMEOUT =
      READING
          .optional("query_timeout", DURATION)
          .means("How long one query on the source may take, up to its last row.");

  private static final Keys KEYS = new Keys(DatabaseSection.CONNECTION, READING);
  private static final Key<Duration> MAX_LAG =
      KEYS.optional("max_lag", DURATION)
          .means(
              "If the source is a [replica](database-sources.md#reading-a-replica) that lags by"
                  + " more than this, the run waits for it to catch up.");
  private static final Key<Duration> LAG_TIMEOUT =
      KEYS.optional("lag_timeout", DURATION, "10m")
          .means("How long to wait for a lagging source before failing with `REPLICA_BEHIND`.");

  @Override
  public Kind kind() {
    return new Kind("a database", DatabaseSection.urls(), KEYS, null);
  }

  @Override
  public boolean takes(String scheme) {
    return Engine.ofScheme(scheme).isPresent();
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.QUERY, Feature.SPLIT, Feature.SINCE, Feature.CONTENT_CHECK, Feature.BATCH_TARGETS);
  }

  @Override
  public SourceSpec read(Section source) {
    source.refuseIf(LAG_TIMEOUT, !source.has(MAX_LAG), "is of use only with max_lag.");
    return new SourceSpec.Server(DatabaseSection.read(source), reading(source));
  }

  @Override
  public Source open(Job job, Wiring wiring, Reporter reporter) {
    SourceSpec.Server spec = (SourceSpec.Server) requireNonNull(job.source());
    SourceServer server = EngineProvider.of(spec.server()).source(spec.server(), wiring.cloudSql());
    return new DatabaseSource(server, spec.reading(), job, wiring.store(), reporter);
  }

  static SourceSpec.Reading reading(Section source) {
    return new SourceSpec.Reading(
        source.get(WORKERS),
        source.orNull(QUERY_TIMEOUT),
        source.orNull(MAX_LAG),
        source.get(LAG_TIMEOUT));
  }
}
