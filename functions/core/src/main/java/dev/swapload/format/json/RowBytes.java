package dev.swapload.format.json;

import dev.swapload.format.RowLimit;
import java.io.IOException;
import java.io.InputStream;

/** Keeps the bytes that a parser has read of the current row, so that values need no copy. */
final class RowBytes extends InputStream {
  private final InputStream in;
  private byte[] kept = new byte[1 << 16];
  private int size;

  /** Offsets in the stream: of the first byte that is kept, and of the first that is needed. */
  private long first;

  private long needed;

  /** The row has passed the limit. */
  static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1L;
  }

  RowBytes(InputStream in) {
    this.in = in;
  }

  void forgetBefore(long offset) {
    needed = offset;
  }

  /** Valid until the next read. */
  byte[] array() {
    return kept;
  }

  int indexOf(long offset) {
    return (int) (offset - first);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    if (count > 0) {
      makeRoom(count);
      System.arraycopy(into, offset, kept, size, count);
      size += count;
    }
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  private void makeRoom(int count) throws TooLarge {
    if (kept.length - size >= count) {
      return;
    }
    int from = indexOf(needed);
    size -= from;
    first = needed;
    if (size > RowLimit.BYTES) {
      throw new TooLarge();
    }
    byte[] old = kept;
    if (old.length - size < count) {
      kept = new byte[Math.min(2 * size, RowLimit.BYTES) + count];
    }
    System.arraycopy(old, from, kept, 0, size);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
