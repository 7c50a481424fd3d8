package dev.swapload.store.verified;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ColumnDiscovery;
import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.RangedFormat;
import dev.swapload.format.ShardReader;
import dev.swapload.store.Crc;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;

/** A shard's stored bytes, checked against its checkpoint and then against its checksum. */
public interface ShardBytes extends AutoCloseable {
  /** The bytes may have been damaged in transit, so another read is worth trying. */
  final class Damaged extends SwaploadException {
    private static final long serialVersionUID = 1L;

    public Damaged(String message) {
      super(ErrorCode.SHARD_CORRUPT, message);
    }
  }

  static ShardBytes open(Store store, StoredObject object, Format format, Checkpoint checkpoint) {
    return format instanceof RangedFormat ranged
        ? new ShardRanges(store, object, ranged, checkpoint)
        : new ShardStream(store, object, format, checkpoint);
  }

  static void requireChecksum(Crc type, long actual, long expected) {
    if (actual != expected) {
      throw new Damaged(
          "the bytes that were read have the checksum (%s) %08x, and the store says %08x."
              .formatted(type, actual, expected));
    }
  }

  static SwaploadException differFrom(Checkpoint checkpoint) {
    return ErrorCode.SHARD_CHANGED.exception(
        "its bytes differ from those that its first %,d rows were loaded from.", checkpoint.rows());
  }

  /** Opens the reader. Call either this or {@link #discoverColumns}, and only once. */
  ShardReader reader(Expected expected);

  void discoverColumns(Expected expected, ColumnDiscovery discovery);

  /** The bytes of the rows that an earlier attempt committed are unverified until this is true. */
  boolean hasPassedCheckpoint();

  Checkpoint checkpointAt(long rows);

  /** Reads the rest and verifies the checksum. It calls back regularly to show progress. */
  void drain(Runnable stillReading);

  @Override
  void close();
}
