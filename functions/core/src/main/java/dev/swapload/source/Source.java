package dev.swapload.source;

import dev.swapload.job.TableSpec;
import org.jspecify.annotations.Nullable;

/** A system that exports tables. Failures are SOURCE_UNAVAILABLE or SOURCE_ERROR. */
public interface Source {
  /** Checks that the table can be exported, at no cost. */
  SourceTable describe(SourceRequest request);

  /** The table's version now, to compare with the one that it was described with. */
  @Nullable String version(TableSpec table);

  /** Starts the export unless one with its id exists, and says how far it is. */
  ExportStatus ensureStarted(Export export);

  /** Does nothing to an export that has ended or never started. */
  void cancel(Export export);
}
