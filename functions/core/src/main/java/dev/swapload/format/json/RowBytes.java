package dev.swapload.format.json;

import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardMemory;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** Keeps the bytes that a parser has read of the current row, so that values need no copy. */
final class RowBytes extends InputStream {
  private static final int READ_AHEAD = 8192;

  private final InputStream in;
  private final Function<String, SwaploadException> refusal;
  private final ShardMemory memory = new ShardMemory("JSON", "row");
  private byte[] kept = new byte[1 << 16];
  private int size;

  /** These are the stream offsets of the first byte kept, and of the first still needed. */
  private long first;

  private long needed;

  /** This many of the kept bytes, at their end, are to be read again. */
  private int unread;

  RowBytes(InputStream in, Function<String, SwaploadException> refusal) {
    this.refusal = refusal;
    this.in = in;
  }

  void forgetBefore(long offset) {
    needed = offset;
  }

  /** Returns the kept bytes, which are valid until the next read. */
  byte[] array() {
    return kept;
  }

  int indexOf(long offset) {
    return (int) (offset - first);
  }

  /** Returns the byte at this offset, or -1 past the end. Only {@link #restartAt} may follow. */
  int byteAt(long offset) throws IOException {
    while (indexOf(offset) >= size) {
      unread = 0;
      if (read(new byte[READ_AHEAD], 0, READ_AHEAD) < 0) {
        return -1;
      }
    }
    return kept[indexOf(offset)] & 0xff;
  }

  /** Makes the byte at this offset the next one to be read, and gives it the offset 0. */
  void restartAt(long offset) {
    unread = size - indexOf(offset);
    first -= offset;
    needed = 0;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (unread > 0) {
      int again = Math.min(length, unread);
      System.arraycopy(kept, size - unread, into, offset, again);
      unread -= again;
      return again;
    }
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

  private void makeRoom(int count) {
    memory.reserveRow(size - indexOf(needed), refusal);
    if (kept.length - size >= count) {
      return;
    }
    int from = indexOf(needed);
    size -= from;
    first = needed;

    byte[] old = kept;
    if (old.length - size < count) {
      kept = new byte[Math.max(size, Math.min(2 * size, ShardMemory.ROW_CAPACITY)) + count];
    }
    System.arraycopy(old, from, kept, 0, size);
  }

  @Override
  public void close() throws IOException {
    memory.releaseAll();
    in.close();
  }
}
