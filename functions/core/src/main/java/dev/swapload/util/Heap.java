package dev.swapload.util;

/** The shares of this JVM's heap that bound what a file can make swapload allocate. */
public final class Heap {
  private static final long MEGABYTES = Runtime.getRuntime().maxMemory() >> 20;

  /** A value is also held compressed, converted, and by the driver, so it gets an eighth. */
  public static final int LARGEST_BUFFER_MEGABYTES = (int) Math.min(1024, MEGABYTES / 8);

  /**
   * A row in the form that the server takes, which escapes can make longer than it is in a file.
   */
  public static final int WIRE_ROW_MEGABYTES = (int) Math.min(1024, MEGABYTES / 6);

  /** For the readers of all workers together. Sorting for MySQL may take half of the heap. */
  public static final long READERS_MEGABYTES = MEGABYTES * 2 / 5;

  /** What one reader fetches ahead. */
  public static final int READ_AHEAD_BYTES = (int) Math.min(64 << 20, (MEGABYTES << 20) / 64);

  private Heap() {}
}
