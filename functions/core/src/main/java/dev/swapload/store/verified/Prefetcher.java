package dev.swapload.store.verified;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.SwaploadException;
import dev.swapload.format.ReaderPermit;
import dev.swapload.format.ShardFile.Span;
import dev.swapload.util.MemoryBudget;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Requests an object's blocks before they are read, several at once, so that a reader seldom waits
 * for a bucket's answer. One request serves many blocks of a long span. A block is held until each
 * of its bytes has been read once. Bytes that are not held are fetched when they are read, so a
 * wrong forecast or a lack of memory costs only time.
 */
final class Prefetcher implements AutoCloseable {
  private static final int REQUESTS_AT_ONCE = 32;

  /** A request costs the client and the server as much as several megabytes do. */
  private static final int LONGEST_REQUEST = 16 << 20;

  private static final int SMALLEST_BLOCK = 1 << 15;

  /** Blocks are sized for the share of one of four workers, and a reader starts with no more. */
  private static final int USUAL_SHARE = MemoryBudget.PREFETCH_BYTES / 4;

  private static final Semaphore FREE_BYTES = new Semaphore(MemoryBudget.PREFETCH_BYTES);
  private static final AtomicInteger READERS = new AtomicInteger();

  private final RangeFetcher fetcher;
  private final Iterator<List<Span>> groups;
  private final long start;
  private final long end;
  private final int blockBytes;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          REQUESTS_AT_ONCE,
          BasicThreadFactory.builder().namingPattern("prefetch-%d").daemon(true).build());

  /**
   * These spans of the current group are not requested in full. The one that is furthest behind is
   * first.
   */
  private final Queue<Cursor> cursors =
      new PriorityQueue<>(
          Comparator.comparingDouble(Cursor::progress).thenComparingLong(Cursor::next));

  private final Map<Integer, CompletableFuture<byte[]>> held = new HashMap<>();
  private final Map<Integer, Integer> bytesReadOfBlock = new HashMap<>();
  private final BitSet finished = new BitSet();
  private final Deque<byte[]> spare = new ArrayDeque<>();
  private int openStreams;
  private long bytesRead;

  private record Cursor(Span span, long next, @Nullable BlockStream stream) {
    double progress() {
      return (double) (next - span.start()) / (span.end() - span.start());
    }
  }

  Prefetcher(RangeFetcher fetcher, Iterable<List<Span>> expected) {
    this.fetcher = fetcher;
    groups = expected.iterator();
    long first = Long.MAX_VALUE;
    long last = 0;
    int size = Integer.highestOneBit(USUAL_SHARE / 4);
    for (List<Span> group : expected) {
      for (Span span : group) {
        first = Math.min(first, span.start());
        last = Math.max(last, span.end());
      }
      while (size / 2 >= SMALLEST_BLOCK && bytesHeld(group, size) > USUAL_SHARE) {
        size /= 2;
      }
    }
    end = Math.min(last, fetcher.startOfHeldTail());
    // A short header is read last, for the checksum, and would cost a request of its own.
    start = first < SMALLEST_BLOCK ? 0 : Math.min(first, end);
    blockBytes = (int) Math.max(1, Math.min(size, end - start));
    READERS.incrementAndGet();
  }

  /** A span needs the block that is being read, the next one, and the one that it ends in. */
  private static long bytesHeld(List<Span> group, int blockBytes) {
    return group.stream()
        .mapToLong(span -> Math.min(span.end() - span.start(), 3L * blockBytes))
        .sum();
  }

  /** Does what {@link RangeFetcher#fetch} does, from the held blocks where it can. */
  void fetch(long offset, byte[] into, int at, int length, boolean readAhead) {
    long stop = offset + length;
    for (long position = offset, until; position < stop; position = until) {
      int to = at + (int) (position - offset);
      if (position < start || position >= end) {
        until = position < start ? Math.min(stop, start) : stop;
        fetcher.fetch(position, into, to, (int) (until - position), readAhead);
        continue;
      }
      requestAhead();
      int block = blockAt(position);
      until = Math.min(stop, startOf(block + 1));
      if (!held.containsKey(block)) {
        catchUp(block);
      }
      CompletableFuture<byte[]> answer = held.get(block);
      if (answer != null) {
        System.arraycopy(
            await(answer), (int) (position - startOf(block)), into, to, (int) (until - position));
      } else {
        while (until < Math.min(stop, end) && !held.containsKey(blockAt(until))) {
          until = Math.min(stop, startOf(blockAt(until) + 1));
        }
        fetcher.fetch(position, into, to, (int) (until - position), readAhead);
      }
      noteRead(position, until);
    }
    requestAhead();
  }

  /** Returns the result, or throws what the request threw. */
  static <T> T await(CompletableFuture<T> answer) {
    try {
      return answer.join();
    } catch (CompletionException e) {
      throw SwaploadException.of(requireNonNullElse(e.getCause(), e));
    }
  }

  private void noteRead(long from, long until) {
    bytesRead += until - from;
    for (int block = blockAt(from); startOf(block) < until; block++) {
      int count = (int) (Math.min(until, startOf(block + 1)) - Math.max(from, startOf(block)));
      if (bytesReadOfBlock.merge(block, count, Integer::sum) >= lengthOf(block)) {
        bytesReadOfBlock.remove(block);
        finished.set(block);
        CompletableFuture<byte[]> answer = held.remove(block);
        if (answer != null) {
          spare.push(await(answer));
        }
      }
    }
  }

  private void requestAhead() {
    // The share grows with what has been read, so a look at the first rows fetches little.
    long share = Math.min(MemoryBudget.PREFETCH_BYTES / READERS.get(), USUAL_SHARE + bytesRead);
    while (!spare.isEmpty() && (long) (held.size() + spare.size()) * blockBytes > share) {
      spare.pop();
      release(1);
    }
    // A quarter is left for catching up.
    while ((long) held.size() * blockBytes < share * 3 / 4 && hasCursor() && hasBuffer()) {
      advance(cursors.remove());
    }
  }

  /**
   * If the reader has overtaken a span's open request, that still answers sooner than a new one.
   */
  private void catchUp(int block) {
    for (Cursor cursor : cursors) {
      if (cursor.stream() != null && blockAt(cursor.next()) == block && hasBuffer()) {
        cursors.remove(cursor);
        advance(cursor);
        return;
      }
    }
  }

  /** Requests the cursor's block unless it is held or read, and moves the cursor to the next. */
  private void advance(Cursor cursor) {
    int block = blockAt(cursor.next());
    BlockStream stream = cursor.stream();
    if (!held.containsKey(block) && !finished.get(block)) {
      if (stream == null) {
        stream = open(cursor.span(), block);
      }
      held.put(block, stream.next(spare.pop(), lengthOf(block), threads));
    }
    if (stream != null && !stream.goesOnAt(startOf(block + 1))) {
      stream.end();
      openStreams--;
      stream = null;
    }
    addCursor(new Cursor(cursor.span(), startOf(block + 1), stream));
  }

  /** The request stops before the block that the span ends in, since the next span begins there. */
  private BlockStream open(Span span, int block) {
    long reach = ++openStreams > REQUESTS_AT_ONCE ? 0 : LONGEST_REQUEST;
    int after = blockAt(Math.min(span.end(), startOf(block) + reach));
    return new BlockStream(fetcher, startOf(block), startOf(Math.max(block + 1, after)));
  }

  private boolean hasCursor() {
    while (cursors.isEmpty() && groups.hasNext()) {
      groups.next().forEach(span -> addCursor(new Cursor(span, span.start(), null)));
    }
    return !cursors.isEmpty();
  }

  private void addCursor(Cursor cursor) {
    if (cursor.next() < Math.min(cursor.span().end(), end)) {
      cursors.add(cursor);
    }
  }

  private boolean hasBuffer() {
    return !spare.isEmpty() || tryAddBuffer();
  }

  /**
   * Takes no more memory once readers have run short of it, or else a large Parquet page might
   * never fit.
   */
  private boolean tryAddBuffer() {
    if (ReaderPermit.isLimited() || !FREE_BYTES.tryAcquire(blockBytes)) {
      return false;
    }
    if (!MemoryBudget.tryReserve(blockBytes)) {
      FREE_BYTES.release(blockBytes);
      return false;
    }
    spare.push(new byte[blockBytes]);
    return true;
  }

  private void release(int buffers) {
    FREE_BYTES.release(buffers * blockBytes);
    MemoryBudget.release((long) buffers * blockBytes);
  }

  private int blockAt(long position) {
    return (int) ((position - start) / blockBytes);
  }

  private long startOf(int block) {
    return Math.min(end, start + (long) block * blockBytes);
  }

  private int lengthOf(int block) {
    return (int) (startOf(block + 1) - startOf(block));
  }

  @Override
  public void close() {
    // A block that waits for an earlier one of its request is then refused a thread.
    threads.shutdown();
    for (Cursor cursor : cursors) {
      if (cursor.stream() != null) {
        cursor.stream().end();
      }
    }
    release(held.size() + spare.size());
    held.clear();
    spare.clear();
    READERS.decrementAndGet();
  }
}
