package dev.swapload.store.verified;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.format.ColumnDiscovery;
import dev.swapload.format.Expected;
import dev.swapload.format.RangedFormat;
import dev.swapload.format.ShardFile;
import dev.swapload.format.ShardReader;
import dev.swapload.store.Crc;
import dev.swapload.store.RangeCheck;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.util.MemoryBudget;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * A shard that is read in parts. Its checkpoint holds how many bytes the format has consumed, and
 * what they contribute to the checksum of the whole. What was only fetched ahead does not count.
 */
final class ShardRanges implements ShardBytes, ShardFile {
  private static final int SMALL_RANGE = RangeFetcher.BLOCK_BYTES / 4;
  private static final long CALL_BACK_BYTES = 64 << 20;

  private final Store store;
  private final StoredObject object;
  private final RangedFormat format;
  private final Checkpoint checkpoint;
  private final RangeFetcher fetcher;
  private final Set<Range> unfinished = new HashSet<>();

  /** This maps the start of each consumed range to its end. Adjacent ranges are joined. */
  private final NavigableMap<Long, Long> finished = new TreeMap<>();

  /** The store's checksum is requested while the first range is being fetched. */
  private final CompletableFuture<RangeCheck> check;

  private @Nullable Iterable<List<Span>> expectedGroups;
  private @Nullable Prefetcher prefetcher;
  private long finishedChecksum;

  /** This is the same sum in the store's own CRC, if that is not CRC32C. */
  private long finishedOtherCrc;

  private long consumed;
  private boolean passedCheckpoint;
  private boolean draining;

  ShardRanges(Store store, StoredObject object, RangedFormat format, Checkpoint checkpoint) {
    this.store = store;
    this.object = object;
    this.format = format;
    this.checkpoint = checkpoint;
    fetcher = new RangeFetcher(store, object);
    check =
        CompletableFuture.supplyAsync(
            () -> Checksums.checkOf(store, object),
            object.isLocal() || object.crc32c() != null ? Runnable::run : ShardRanges::startThread);
    passedCheckpoint = checkpoint.bytes() == 0;
  }

  private static void startThread(Runnable request) {
    Thread thread = new Thread(request, "checksum");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public ShardReader reader(Expected expected) {
    return format.open(this, expected);
  }

  @Override
  public void discoverColumns(Expected expected, ColumnDiscovery discovery) {
    try (ShardReader reader = reader(expected)) {
      discovery.noteHeader(reader.columns());
    }
  }

  @Override
  public long size() {
    return object.size();
  }

  @Override
  public boolean expect(Iterable<List<Span>> groups) {
    // The operating system reads a disk ahead.
    expectedGroups = object.isLocal() ? null : groups;
    return expectedGroups != null;
  }

  private void fetch(long offset, byte[] into, int at, int length, boolean readAhead) {
    if (prefetcher == null && expectedGroups != null) {
      prefetcher = new Prefetcher(fetcher, expectedGroups);
    }
    if (prefetcher != null) {
      prefetcher.fetch(offset, into, at, length, readAhead);
    } else {
      fetcher.fetch(offset, into, at, length, readAhead);
    }
  }

  @Override
  public InputStream range(long offset, long length, byte[] window) {
    Range range = new Range(offset, offset + length, window);
    unfinished.add(range);
    return range;
  }

  @Override
  public boolean hasPassedCheckpoint() {
    return passedCheckpoint;
  }

  @Override
  public Checkpoint checkpointAt(long rows) {
    if (!passedCheckpoint) {
      throw ShardBytes.differFrom(checkpoint);
    }
    return new Checkpoint(rows, consumed, checksum());
  }

  private long checksum() {
    long checksum = finishedChecksum;
    for (Range range : unfinished) {
      checksum ^= range.contribution();
    }
    return checksum;
  }

  @Override
  public void drain(Runnable stillReading) {
    draining = true;
    byte[] scratch = new byte[1 << 16];
    for (Range range : List.copyOf(unfinished)) {
      drain(range, scratch, stillReading);
    }
    for (long start = firstGap(); start < size(); start = firstGap()) {
      long length = requireNonNullElse(finished.higherKey(start), size()) - start;
      byte[] window = new byte[(int) Math.min(length, MemoryBudget.READ_AHEAD_BYTES)];
      drain(new Range(start, start + length, window), scratch, stillReading);
    }
    RangeCheck wanted = Prefetcher.await(check);
    if (wanted instanceof RangeCheck.ByCrc kept) {
      long actual = kept.type() == Crc.CRC32C ? finishedChecksum : finishedOtherCrc;
      ShardBytes.requireChecksum(kept.type(), actual, kept.value());
    } else if (wanted instanceof RangeCheck.BySecondRead) {
      ShardBytes.requireChecksum(Crc.CRC32C, finishedChecksum, checksumOfWholeRead(stillReading));
    }
  }

  private void drain(Range range, byte[] scratch, Runnable stillReading) {
    long before = consumed;
    while (range.read(scratch, 0, scratch.length) >= 0) {
      if (consumed / CALL_BACK_BYTES != before / CALL_BACK_BYTES) {
        stillReading.run();
      }
      before = consumed;
    }
  }

  private long firstGap() {
    return finished.getOrDefault(0L, 0L);
  }

  /** The store verifies this read of the whole file, though it cannot verify ranges. */
  private long checksumOfWholeRead(Runnable stillReading) {
    try (ShardBytes whole = new ShardStream(store, object, format, Checkpoint.START)) {
      whole.drain(stillReading);
      return whole.checkpointAt(0).crc32c();
    }
  }

  @Override
  public void close() {
    expectedGroups = null;
    if (prefetcher != null) {
      prefetcher.close();
      prefetcher = null;
    }
  }

  private final class Range extends InputStream {
    private final long start;
    private final long end;
    private final byte[] window;
    private final CRC32C crc = new CRC32C();
    private @Nullable Checksum otherCrc;
    private long position;
    private int windowAt;
    private int windowEnd;

    Range(long start, long end, byte[] window) {
      this.start = start;
      this.end = end;
      this.window = window;
      position = start;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      if (position == end) {
        return -1;
      }
      boolean comparing = !passedCheckpoint && !draining;
      long wanted = Math.min(end - position, comparing ? checkpoint.bytes() - consumed : length);
      int count = copy(bytes, offset, (int) Math.min(length, wanted));
      crc.update(bytes, offset, count);
      if (Prefetcher.await(check) instanceof RangeCheck.ByCrc kept && kept.type() != Crc.CRC32C) {
        updateOtherCrc(kept.type(), bytes, offset, count);
      }
      position += count;
      consumed += count;
      if (position == end) {
        finish();
      }
      if (comparing && consumed == checkpoint.bytes()) {
        if (checksum() != checkpoint.crc32c()) {
          throw ShardBytes.differFrom(checkpoint);
        }
        passedCheckpoint = true;
      }
      return count;
    }

    private void updateOtherCrc(Crc type, byte[] bytes, int offset, int count) {
      if (otherCrc == null) {
        otherCrc = type.begin();
      }
      otherCrc.update(bytes, offset, count);
      if (position + count == end) {
        finishedOtherCrc ^= type.contribution(otherCrc.getValue(), size() - end);
      }
    }

    private int copy(byte[] bytes, int offset, int length) {
      if (windowAt == windowEnd) {
        if (length > window.length) {
          fetch(position, bytes, offset, length, false);
          return length;
        }
        int size = (int) Math.min(window.length, end - position);
        fetch(position, window, 0, size, position == start && end - start <= SMALL_RANGE);
        windowAt = 0;
        windowEnd = size;
      }
      int count = Math.min(length, windowEnd - windowAt);
      System.arraycopy(window, windowAt, bytes, offset, count);
      windowAt += count;
      return count;
    }

    long contribution() {
      return Crc.CRC32C.contribution(crc.getValue(), size() - position);
    }

    private void finish() {
      unfinished.remove(this);
      finishedChecksum ^= contribution();
      Map.Entry<Long, Long> before = finished.lowerEntry(start);
      finished.put(
          before != null && before.getValue() == start ? before.getKey() : start,
          requireNonNullElse(finished.remove(end), end));
    }
  }
}
