package dev.swapload.util;

/**
 * Divides the heap, so that a file which needs too much is refused before the heap runs out. The
 * readers of all formats and all workers reserve their buffers from one pool.
 */
public final class MemoryBudget {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** The size of the readers' pool. */
  public static final long READERS_BYTES = HEAP * 2 / 5;

  /** What all workers together may use to sort their chunks. A smaller share only slows them. */
  public static final long SORT_BYTES = HEAP / 2;

  /** What all Parquet writers together may buffer. A process that writes files sorts no chunks. */
  public static final long WRITERS_BYTES = HEAP / 4;

  /** A value is also held compressed, converted, and by the driver, so it gets an eighth. */
  public static final int LARGEST_BUFFER_MEGABYTES = (int) Math.min(1024, (HEAP >> 20) / 8);

  /** Escapes can make a row longer on its way to the server than it is in a file. */
  public static final int WIRE_ROW_MEGABYTES = (int) Math.min(1024, (HEAP >> 20) / 6);

  /** A text row is held as characters, as UTF-8 and in wire form, each in a growing buffer. */
  public static final int HEAP_PER_TEXT_BYTE = 16;

  /** A CSV or JSON row of this size takes the whole pool. */
  public static final long TEXT_ROW_BYTES = HEAP / HEAP_PER_TEXT_BYTE;

  /** What all readers of buckets together may take from the readers' pool for prefetching. */
  public static final int PREFETCH_BYTES = (int) Math.min(128 << 20, HEAP / 6);

  /** What all uploads to one cloud together may buffer. */
  public static final long UPLOAD_BYTES = HEAP / 6;

  /** What one reader asks its store for at once. */
  public static final int READ_AHEAD_BYTES = (int) Math.min(64 << 20, HEAP / 64);

  /** What the readers and the sorting may hold together. */
  private static final long READERS_AND_SORT_BYTES = HEAP * 3 / 4;

  /**
   * Sorting stops this far short of the joint limit, so that a reader's next small step still fits.
   */
  private static final long SORT_MARGIN_BYTES = HEAP / 16;

  private static long reserved;
  private static long mostWanted;
  private static long sorting;

  private MemoryBudget() {}

  /** Takes bytes from the readers' pool. Returns false, and takes none, if too few are left. */
  public static synchronized boolean tryReserve(long bytes) {
    long wanted = reserved + bytes;
    if (wanted > READERS_BYTES) {
      return false;
    }
    mostWanted = Math.max(mostWanted, wanted);
    if (wanted + sorting > READERS_AND_SORT_BYTES) {
      return false;
    }
    reserved = wanted;
    return true;
  }

  /** Returns whether the readers hold so much that little would be left beside a full sort. */
  public static synchronized boolean isTight() {
    return reserved > READERS_BYTES * 2 / 3;
  }

  public static synchronized void release(long bytes) {
    reserved -= bytes;
  }

  /** Counts bytes that are held for sorting, or gives them back if the number is negative. */
  public static synchronized void addSorting(long bytes) {
    sorting += bytes;
  }

  /**
   * Returns whether sorting may take more. It leaves room for the most that the readers have ever
   * asked for, so that a reader that was refused fits when it tries again.
   */
  public static synchronized boolean maySortMore() {
    return sorting + mostWanted < READERS_AND_SORT_BYTES - SORT_MARGIN_BYTES;
  }
}
