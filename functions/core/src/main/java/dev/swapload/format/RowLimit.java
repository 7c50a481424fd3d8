package dev.swapload.format;

import dev.swapload.util.Heap;

/** The size of the largest row. */
public final class RowLimit {
  private static final int MEGABYTE = 1 << 20;
  private static final int MOST = 128 * MEGABYTE;

  public static final int BYTES = Math.min(MOST, Heap.LARGEST_BUFFER_MEGABYTES * MEGABYTE);

  private RowLimit() {}

  /** Completes "the row ...". */
  public static String excess() {
    return "is larger than %d MB, which is the limit%s"
        .formatted(BYTES / MEGABYTE, BYTES < MOST ? " with this much memory" : "");
  }
}
