package dev.swapload.source;

import dev.swapload.job.RunParameters;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;

/** A system that exports tables. Failures are SOURCE_UNAVAILABLE or SOURCE_ERROR. */
public interface Source {
  /** Checks that the table can be exported, at no cost. */
  SourceTable describe(SourceSpec source, TableSpec table, RunParameters parameters);

  /** Starts the export unless one with its id exists, and says how far it is. */
  ExportStatus ensureStarted(Export export);

  /** Does nothing to an export that has ended or never started. */
  void cancel(Export export);
}
