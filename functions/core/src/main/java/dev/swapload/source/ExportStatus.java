package dev.swapload.source;

/** How far an export is. */
public sealed interface ExportStatus {
  record Running() implements ExportStatus {}

  /** The source's own counts of what it wrote. */
  record Done(long files, long rows) implements ExportStatus {}

  /** A retryable failure is the source's own, and may not happen under a new id. */
  record Failed(String cause, boolean retryable) implements ExportStatus {}
}
