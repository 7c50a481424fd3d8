package dev.swapload.job;

/** The BigQuery dataset that holds a job's tables. Its project runs and pays for the exports. */
public record SourceSpec(String project, String dataset) {}
