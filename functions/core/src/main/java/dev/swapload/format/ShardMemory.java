package dev.swapload.format;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.util.MemoryBudget;
import java.util.function.Function;

/**
 * What one reader has reserved from the {@link MemoryBudget}. A file that could not fit even alone
 * is refused, and one that only lacks room now throws {@link Crowded}.
 */
public final class ShardMemory {
  public static final byte[] EMPTY = {};

  private static final int LARGEST_ROW = 128 << 20;

  /** This much of a text row needs no reservation, which also covers what a parser reads ahead. */
  private static final int FREE_ROW_BYTES = 1 << 16;

  /** No buffer for a text row has to grow past this. */
  public static final int ROW_CAPACITY =
      (int) Math.min(LARGEST_ROW, MemoryBudget.TEXT_ROW_BYTES) + 2 * FREE_ROW_BYTES;

  private final String format;
  private final String unit;
  private long held;

  /** Other readers hold the memory. Close the reader, and retry with a {@link ReaderPermit}. */
  public static final class Crowded extends SwaploadException {
    private static final long serialVersionUID = 1L;

    Crowded() {
      super(ErrorCode.INTERNAL_ERROR, "other readers hold the memory that this file needs.");
    }

    /** Adds no place, since a wrapper would hide this type from the holder of the permit. */
    @Override
    public SwaploadException at(String place) {
      return this;
    }
  }

  /** The unit is what the format holds in memory at once, such as "page". */
  public ShardMemory(String format, String unit) {
    this.format = format;
    this.unit = unit;
  }

  /** Returns the buffer if it has this size or more, and otherwise an empty one in its place. */
  public byte[] atLeast(byte[] buffer, long size) {
    if (size <= buffer.length) {
      return buffer;
    }
    if (size > (long) MemoryBudget.LARGEST_BUFFER_MEGABYTES << 20) {
      throw refusal(
          "a %s over %,d MB, the most".formatted(unit, MemoryBudget.LARGEST_BUFFER_MEGABYTES));
    }
    reserve(size - buffer.length);
    return new byte[(int) size];
  }

  /** Reserves memory that the caller is about to allocate. */
  public void reserve(long bytes) {
    if (held + bytes > MemoryBudget.READERS_BYTES) {
      throw refusal(
          "%ss that need more than the %,d MB".formatted(unit, MemoryBudget.READERS_BYTES >> 20));
    }
    if (!MemoryBudget.tryReserve(bytes)) {
      throw new Crowded();
    }
    held += bytes;
  }

  /**
   * Reserves room for a text row of this many bytes, unless an earlier row was as long.
   *
   * @param refusal makes the failure from words that follow "the row"
   */
  public void reserveRow(long size, Function<String, SwaploadException> refusal) {
    long counted = size - FREE_ROW_BYTES;
    if (counted > LARGEST_ROW) {
      throw refusal.apply("is larger than " + (LARGEST_ROW >> 20) + " MB, which is the limit.");
    }
    if (counted > MemoryBudget.TEXT_ROW_BYTES) {
      throw refusal.apply(
          "is too large for the heap, which allows %d MB. Raise -Xmx to %d times the largest row."
              .formatted(MemoryBudget.TEXT_ROW_BYTES >> 20, MemoryBudget.HEAP_PER_TEXT_BYTE));
    }
    long needed =
        (long) ((double) counted / MemoryBudget.TEXT_ROW_BYTES * MemoryBudget.READERS_BYTES);
    if (needed > held) {
      reserve(needed - held);
    }
  }

  /** Gives everything back. The caller must have dropped its buffers. */
  public void releaseAll() {
    MemoryBudget.release(held);
    held = 0;
  }

  private SwaploadException refusal(String excess) {
    return ErrorCode.SHARD_CORRUPT.exception(
        "the %s file is damaged, or has %s that this heap allows. Raise -Xmx, or write smaller"
            + " %ss.",
        format, excess, unit);
  }
}
