package dev.swapload.format;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.util.Heap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One reader's buffers, whose sizes its file dictates. They are counted with those of every other
 * reader in the process, so that a file is refused before the heap runs out.
 */
public final class ShardMemory {
  public static final byte[] EMPTY = {};

  private static final AtomicLong HELD_BY_ALL = new AtomicLong();

  private final String format;
  private final String unit;
  private long held;

  /**
   * @param unit what the format holds whole, such as "page"
   */
  public ShardMemory(String format, String unit) {
    this.format = format;
    this.unit = unit;
  }

  /** Returns the buffer if it has this size or more, and otherwise an empty one in its place. */
  public byte[] atLeast(byte[] buffer, long size) {
    if (size <= buffer.length) {
      return buffer;
    }
    if (size > (long) Heap.LARGEST_BUFFER_MEGABYTES << 20) {
      throw refusal(
          "has a %s over %,d MB, the most that this heap allows. Raise -Xmx, or write smaller %ss"
              .formatted(unit, Heap.LARGEST_BUFFER_MEGABYTES, unit));
    }
    reserve(size - buffer.length);
    return new byte[(int) size];
  }

  /** Counts memory that the caller is about to allocate. */
  public void reserve(long bytes) {
    held += bytes;
    if (HELD_BY_ALL.addAndGet(bytes) > Heap.READERS_MEGABYTES << 20) {
      throw refusal(
          "has %ss that need more than the %,d MB that this heap allows for all workers together. Raise -Xmx, or lower workers"
              .formatted(unit, Heap.READERS_MEGABYTES));
    }
  }

  /** The caller no longer holds any of its buffers. */
  public void releaseAll() {
    HELD_BY_ALL.addAndGet(-held);
    held = 0;
  }

  private SwaploadException refusal(String problem) {
    return new SwaploadException(
        ErrorCode.SHARD_CORRUPT, "the %s file is damaged, or %s.".formatted(format, problem));
  }
}
