package dev.swapload.source;

import dev.swapload.job.TableSpec;
import dev.swapload.row.SourceColumn;
import java.util.List;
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

  /** Of the rows that the export read, as text. It waits for the answer, and is billed. */
  List<@Nullable String> figures(
      Export export, List<SourceColumn> columns, List<Figure> figures, Runnable stillWaiting);
}
