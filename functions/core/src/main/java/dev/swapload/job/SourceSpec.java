package dev.swapload.job;

import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The BigQuery dataset that holds a job's tables. Its project runs and pays for the exports.
 *
 * @param maxBytesBilled the limit for each of BigQuery's jobs, or null for none
 * @param labels the user's own, sorted, since a run's request is a digest of them too
 */
public record SourceSpec(
    String project,
    String dataset,
    @Nullable Long maxBytesBilled,
    SortedMap<String, String> labels) {}
