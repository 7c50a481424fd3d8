package dev.swapload.job;

/** How BigQuery writes a table's shards. */
public enum ExportMethod {
  /** EXPORT DATA, which reads anything and is billed as a query. */
  QUERY,
  /** An extract job, which is free and reads only a whole stored table. */
  EXTRACT
}
