package dev.swapload.format;

/** The size of the largest row. */
public final class RowLimit {
  private static final int MEGABYTE = 1 << 20;
  private static final int MOST = 128 * MEGABYTE;

  /** A row is held several times over on its way to the server. */
  private static final int HEAP_PER_BYTE = 8;

  public static final int BYTES =
      (int) Math.min(MOST, Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE);

  private RowLimit() {}

  /** Completes "the row ...". */
  public static String excess() {
    return "is larger than %d MB, which is the limit%s"
        .formatted(BYTES / MEGABYTE, BYTES < MOST ? " with this much memory" : "");
  }
}
