package dev.swapload.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far an export is. */
public sealed interface ExportStatus {
  /** The count is of the rows written so far, or zero if the source does not say. */
  record Running(long rows) implements ExportStatus {}

  /**
   * The source's own counts of what it wrote.
   *
   * @param written the shards, if this process wrote them. There is one even for no rows
   * @param caveat what the result should say of the instant that the export read
   */
  record Done(long files, long rows, List<WrittenShard> written, @Nullable String caveat)
      implements ExportStatus {
    public Done(long files, long rows) {
      this(files, rows, List.of(), null);
    }
  }

  /** A failure is retryable if it arose in the source, and a new attempt may avoid it. */
  record Failed(String cause, boolean retryable) implements ExportStatus {}
}
