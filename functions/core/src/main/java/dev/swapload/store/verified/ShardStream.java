package dev.swapload.store.verified;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.ColumnDiscovery;
import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.ShardReader;
import dev.swapload.store.Crc;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;

/** A shard that is read from front to back. */
final class ShardStream extends InputStream implements ShardBytes {
  private final InputStream in;
  private final Format format;
  private final StoredObject object;
  private final Checkpoint checkpoint;
  private final CRC32C crc = new CRC32C();
  private long position;

  ShardStream(Store store, StoredObject object, Format format, Checkpoint checkpoint) {
    this.format = format;
    in = store.open(object);
    this.object = object;
    this.checkpoint = checkpoint;
  }

  @Override
  public ShardReader reader(Expected expected) {
    return format.open(this, expected);
  }

  @Override
  public void discoverColumns(Expected expected, ColumnDiscovery discovery) {
    format.discoverColumns(this, expected, discovery);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    boolean beforeCheckpoint = !hasPassedCheckpoint();
    long wanted = beforeCheckpoint ? checkpoint.bytes() - position : length;
    int count;
    try {
      count = in.read(bytes, offset, (int) Math.min(length, wanted));
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading failed: " + e);
    }
    if (count < 0) {
      verifyWhole();
      return count;
    }
    crc.update(bytes, offset, count);
    position += count;
    if (beforeCheckpoint && hasPassedCheckpoint() && crc.getValue() != checkpoint.crc32c()) {
      throw ShardBytes.differFrom(checkpoint);
    }
    return count;
  }

  @Override
  public boolean hasPassedCheckpoint() {
    return position >= checkpoint.bytes();
  }

  @Override
  public Checkpoint checkpointAt(long rows) {
    return new Checkpoint(rows, position, crc.getValue());
  }

  @Override
  public void drain(Runnable stillReading) {
    byte[] scratch = new byte[1 << 16];
    for (int reads = 1; read(scratch, 0, scratch.length) >= 0; reads++) {
      if (reads % 1024 == 0) {
        stillReading.run();
      }
    }
  }

  @Override
  public void close() {
    // Everything that was used has been read and checked.
    IOUtils.closeQuietly(in);
  }

  private void verifyWhole() {
    if (position != object.size()) {
      throw new Damaged("the store sent %,d of its %,d bytes.".formatted(position, object.size()));
    }
    Long expected = object.crc32c();
    if (expected != null) {
      ShardBytes.requireChecksum(Crc.CRC32C, crc.getValue(), expected);
    }
  }
}
