package dev.swapload.format;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One reader's share of the heap for its longest row. All readers of the process draw on one
 * budget, so an endless row is refused in time however many workers meet one.
 */
public final class RowAllowance implements AutoCloseable {
  private static final int MEGABYTE = 1 << 20;
  private static final int LARGEST_ROW = 128 * MEGABYTE;

  /** A row is held as characters, as UTF-8 and in wire form, in buffers that grow by copying. */
  private static final int HEAP_PER_BYTE = 16;

  /** Also covers what a parser reads ahead. The first step is not counted. */
  private static final int STEP = 1 << 16;

  private static final long BUDGET = Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE;
  private static final AtomicLong DRAWN = new AtomicLong();

  /** No buffer has to grow past this. */
  public static final int CEILING = (int) Math.min(LARGEST_ROW, BUDGET) + 2 * STEP;

  private long drawn;

  /**
   * Makes room for a row of this many bytes.
   *
   * @return why there is none, to follow "the record"
   */
  public Optional<String> reserve(long size) {
    if (size <= drawn + STEP) {
      return Optional.empty();
    }
    if (size > LARGEST_ROW + STEP) {
      return Optional.of("is larger than " + LARGEST_ROW / MEGABYTE + " MB, which is the limit.");
    }
    long more = size - STEP - drawn;
    drawn += more;
    if (DRAWN.addAndGet(more) <= BUDGET) {
      return Optional.empty();
    }
    return Optional.of(
        ("is too large for the heap, in which the rows that are being read have %d MB together. The"
                + " heap (-Xmx) must be %d times the largest row, for each worker that meets one.")
            .formatted(BUDGET / MEGABYTE, HEAP_PER_BYTE));
  }

  @Override
  public void close() {
    DRAWN.addAndGet(-drawn);
    drawn = 0;
  }
}
