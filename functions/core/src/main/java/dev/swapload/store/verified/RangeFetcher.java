package dev.swapload.store.verified;

import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import java.io.InputStream;

/** Fetches ranges of an object. Small ranges that lie together share one request. */
final class RangeFetcher {
  static final int BLOCK_BYTES = 1 << 20;

  private final Store store;
  private final StoredObject object;
  private final byte[] block;
  private long blockStart = Long.MAX_VALUE;

  RangeFetcher(Store store, StoredObject object) {
    this.store = store;
    this.object = object;
    block = new byte[(int) Math.min(BLOCK_BYTES, object.size())];
  }

  /**
   * @param readAhead whether the bytes after these are likely to be asked for soon
   */
  void fetch(long offset, byte[] into, int at, int length, boolean readAhead) {
    if (readAhead && length <= block.length && !holds(offset, length)) {
      long start = Math.min(offset, object.size() - block.length);
      blockStart = Long.MAX_VALUE;
      request(start, block, 0, block.length);
      blockStart = start;
    }
    if (holds(offset, length)) {
      System.arraycopy(block, (int) (offset - blockStart), into, at, length);
    } else {
      request(offset, into, at, length);
    }
  }

  /**
   * Returns where the bytes that are at hand begin, if they are the object's last ones, or else its
   * size.
   */
  long startOfHeldTail() {
    return blockStart == object.size() - block.length ? blockStart : object.size();
  }

  private boolean holds(long offset, int length) {
    return offset >= blockStart && offset + length <= blockStart + block.length;
  }

  InputStream open(long offset, long length) {
    return store.openRange(object, offset, length);
  }

  private void request(long offset, byte[] into, int at, int length) {
    requireAll(store.read(object, offset, into, at, length), length, offset);
  }

  static void requireAll(int count, int length, long offset) {
    if (count < length) {
      throw new ShardBytes.Damaged(
          "the store sent only %,d of the %,d bytes at offset %,d."
              .formatted(count, length, offset));
    }
  }
}
