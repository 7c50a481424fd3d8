package dev.swapload.wiring;

import dev.swapload.job.Job;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.yaml.Section;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kind of source. To add one, list it in META-INF/services/dev.swapload.wiring.SourceProvider.
 * Every job loads this class, so it leaves a cloud's libraries to the classes that it opens.
 */
public interface SourceProvider extends Provider {
  /** What only some sources can do. A job that asks it of another source is refused. */
  enum Feature {
    /** A table may have {@code query}. */
    QUERY,
    /** A table may have {@code split}. */
    SPLIT,
    /** A table may have {@code since}. */
    SINCE,
    /** A table may have {@code verify: content}. */
    CONTENT_CHECK,
    /** A table may have {@code export}. */
    EXPORT_METHOD,
    /** A table may have {@code skip_unchanged}. */
    VERSIONS,
    /** The job's target may be a folder or BigQuery. */
    BATCH_TARGETS,
    /** Exports outlive the process that starts them, so the deployed functions can run the job. */
    FUNCTIONS,
    /** The spec's namespace is PROJECT.DATASET, which completes the names in {@code triggers}. */
    TABLE_TRIGGERS
  }

  Set<Feature> features();

  SourceSpec read(Section source);

  /** Connects to the job's source, which {@link #read} gave. It is called on first use. */
  Source open(Job job, Wiring wiring, Reporter reporter);

  static SourceProvider of(SourceSpec source) {
    return Provider.find(SourceProvider.class, source.scheme()).orElseThrow();
  }

  /** Returns whether a job's source has the feature, or true if the job has no source. */
  static boolean allows(@Nullable SourceSpec source, Feature feature) {
    return source == null || of(source).features().contains(feature);
  }
}
