package dev.swapload.source.files;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ColumnDiscovery;
import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.FormatOptions;
import dev.swapload.format.PartitionedReader;
import dev.swapload.format.ReaderPermit;
import dev.swapload.format.RowHasher;
import dev.swapload.format.ShardMemory;
import dev.swapload.format.ShardReader;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checkpoint;
import dev.swapload.store.verified.ShardBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.mutable.MutableLong;

/**
 * Reads the rows of a table's files without loading them.
 *
 * @param takesBadRows whether it reads past a bad row, which a load will report or reject
 */
public record FileReading(
    Store store, FormatOptions options, Expected expected, boolean takesBadRows) {

  public FileReading(Store store, FormatOptions options, Expected expected) {
    this(store, options, expected, false);
  }

  /** Receives each row's hash, with the count of rows and the sum of their hashes so far. */
  public interface RowListener {
    void row(long hash, long rows, long sum);
  }

  private static final int SAMPLE_SIZE = 16;

  /** The columns of this many files are held at once, before they are combined. */
  private static final int FILES_IN_MEMORY = 64;

  /** Opens the file for the work, which is repeated if other readers leave it too little memory. */
  public <T> T read(StoredObject file, Function<ShardReader, T> work) {
    return ReaderPermit.inTurn(
        () -> {
          try (ShardBytes stored = open(file);
              ShardReader reader = stored.reader(expected.at(file.uri()))) {
            return work.apply(reader);
          }
        });
  }

  /** Finds the columns of the files. With {@code everyRow}, it does not stop after a sample. */
  public ColumnDiscovery discoverColumns(List<StoredObject> files, boolean everyRow) {
    return ReaderPermit.inTurn(
        () -> {
          ColumnDiscovery discovery = new ColumnDiscovery(expected, everyRow);
          files.stream()
              .takeWhile(file -> !discovery.isEnough())
              .forEach(file -> discoverColumns(file, discovery));
          return discovery;
        });
  }

  /** Finds every column that any of the files has, in the order of their first appearance. */
  public ColumnDiscovery discoverAllColumns(List<StoredObject> files) {
    ColumnDiscovery all = new ColumnDiscovery(expected, true);
    for (int first = 0; first < files.size(); first += FILES_IN_MEMORY) {
      InParallel.map(
              files.subList(first, Math.min(files.size(), first + FILES_IN_MEMORY)),
              file ->
                  ReaderPermit.inTurn(() -> noteColumns(file, new ColumnDiscovery(expected, true))))
          .forEach(all::add);
    }
    return all;
  }

  private void discoverColumns(StoredObject file, ColumnDiscovery discovery) {
    try {
      noteColumns(file, discovery);
    } catch (SwaploadException e) {
      throw e.at("shard " + file.uri());
    }
  }

  private ColumnDiscovery noteColumns(StoredObject file, ColumnDiscovery discovery) {
    try (ShardBytes stored = open(file)) {
      stored.discoverColumns(expected.at(file.uri()), discovery);
      return discovery;
    }
  }

  /** Decodes the first rows, which throws what a load would throw for their form. */
  public void decode(StoredObject file, long mostRows) {
    try {
      read(
          file,
          reader -> {
            RowHasher rows = new RowHasher(reader, takesBadRows);
            for (long row = 0; row < mostRows && rows.hasNext(); row++) {
              rows.next();
            }
            return rows;
          });
    } catch (SwaploadException e) {
      throw e.at("shard " + file.uri());
    }
  }

  public Fingerprint fingerprint(StoredObject file, RowListener listener) {
    RowListener once = withoutRepeats(listener);
    return ReaderPermit.inTurn(() -> verifiedFingerprint(file, once));
  }

  private Fingerprint verifiedFingerprint(StoredObject file, RowListener listener) {
    Expected ofFile = expected.at(file.uri());
    try (ShardBytes stored = open(file);
        ShardReader reader = PartitionedReader.of(stored.reader(ofFile), ofFile)) {
      boolean verify = file.mayHaveChecksum();
      try {
        return fingerprint(reader, listener);
      } catch (ShardMemory.Crowded e) {
        verify = false;
        throw e;
      } finally {
        // Damage in transit must neither decide which rows load nor pass for a bad file.
        if (verify) {
          stored.drain(() -> {});
        }
      }
    }
  }

  /** Reads the file as it was when it had this size. The format must be read as a stream. */
  public Fingerprint fingerprintOfStart(StoredObject file, long bytes, RowListener listener) {
    Expected ofFile = expected.at(file.uri());
    RowListener once = withoutRepeats(listener);
    return ReaderPermit.inTurn(
        () -> {
          try (InputStream in =
                  BoundedInputStream.builder()
                      .setInputStream(store.open(file))
                      .setMaxCount(bytes)
                      .get();
              ShardReader reader = PartitionedReader.of(formatOf(file).open(in, ofFile), ofFile)) {
            return fingerprint(reader, once);
          } catch (IOException e) {
            throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading failed: " + e);
          }
        });
  }

  /** Returns whether the file is compressed as a whole, whatever its name says. */
  public boolean isCompressed(StoredObject file) {
    return FileKinds.isCompressed(store, file);
  }

  public Format formatOf(StoredObject file) {
    return FileKinds.formatOf(store, file, options);
  }

  private Fingerprint fingerprint(ShardReader reader, RowListener listener) {
    RowHasher hashes = new RowHasher(reader, takesBadRows);
    NavigableMap<Long, Integer> least = new TreeMap<>();
    long threshold = Long.MAX_VALUE;
    long rows = 0;
    long sum = 0;
    long first = 0;
    long last = 0;
    while (hashes.hasNext()) {
      last = hashes.next();
      first = ++rows == 1 ? last : first;
      sum += last;
      if (last <= threshold) {
        least.merge(last, 1, Integer::sum);
        if (least.size() > SAMPLE_SIZE) {
          least.pollLastEntry();
          threshold = least.lastKey();
        }
      }
      listener.row(last, rows, sum);
    }
    boolean distinct = least.values().stream().allMatch(count -> count == 1);
    return new Fingerprint(rows, sum, first, last, List.copyOf(least.keySet()), distinct, 0);
  }

  private ShardBytes open(StoredObject file) {
    return ShardBytes.open(store, file, formatOf(file), Checkpoint.START);
  }

  /** A read that ran short of memory starts again, and the listener must see each row once. */
  private static RowListener withoutRepeats(RowListener listener) {
    MutableLong seen = new MutableLong();
    return (hash, rows, sum) -> {
      if (rows > seen.longValue()) {
        seen.setValue(rows);
        listener.row(hash, rows, sum);
      }
    };
  }
}
