package dev.swapload.format.avro;

import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardMemory;
import dev.swapload.util.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The bytes of one block, with a cursor that reads Avro's primitives. Every block reuses it. */
final class Block {
  static final int LARGEST = Math.min(128, MemoryBudget.LARGEST_BUFFER_MEGABYTES) << 20;

  /** This limits a block's rows and an array's items. Every value but NULL takes a byte or more. */
  static final int LARGEST_COUNT = 128 << 20;

  private static final int SMALLEST = 1 << 16;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final ShardMemory memory;
  private byte[] bytes = ShardMemory.EMPTY;
  private int position;
  private int size;

  Block(ShardMemory memory) {
    this.memory = memory;
  }

  static int checkSize(long size) {
    if (size < 0) {
      throw AvroFormat.corrupt("is damaged: it has a negative length");
    }
    if (size > LARGEST) {
      throw AvroFormat.corrupt(
          "is damaged, or has a block over the limit of "
              + (LARGEST >> 20)
              + " MB, which is an eighth of the heap or 128 MB if that is less. Write smaller"
              + " blocks, or raise -Xmx if the limit is under 128 MB");
    }
    return (int) size;
  }

  /**
   * Replaces the content with up to {@code limit} bytes. It grows only as they arrive, so that a
   * damaged length costs no memory.
   */
  void readFrom(InputStream in, int limit) throws IOException {
    position = 0;
    size = in.readNBytes(bytes, 0, Math.min(limit, bytes.length));
    while (size == bytes.length && size < limit) {
      byte[] previous = bytes;
      bytes = memory.atLeast(previous, Math.min(limit, Math.max(SMALLEST, size * 2)));
      System.arraycopy(previous, 0, bytes, 0, size);
      size += in.readNBytes(bytes, size, bytes.length - size);
    }
  }

  /** Makes the content {@code length} bytes, for the caller to write into {@link #bytes}. */
  void resize(int length) {
    bytes = memory.atLeast(bytes, length);
    position = 0;
    size = length;
  }

  byte[] bytes() {
    return bytes;
  }

  int remaining() {
    return size - position;
  }

  /** Goes back to the place where {@link #remaining} returned this count. */
  void rewindTo(int remaining) {
    position = size - remaining;
  }

  /** Consumes bytes and returns their offset in {@link #bytes}. */
  int take(int length) {
    if (length > size - position) {
      throw overrun();
    }
    position += length;
    return position - length;
  }

  /** A number has seven bits in each byte, and ends with the first byte whose high bit is clear. */
  long readLong() {
    long eight = remaining() < Long.BYTES ? -1 : (long) LONGS.get(bytes, position);
    long ends = ~eight & 0x8080_8080_8080_8080L;
    if (ends == 0) {
      return readLongByBytes();
    }
    position += (Long.numberOfTrailingZeros(ends) + 1) / Byte.SIZE;
    // This drops the later bytes, and then closes the gaps between pairs, fours and eights of
    // bytes.
    long zigzag = eight & (ends ^ (ends - 1));
    zigzag = (zigzag & 0x007f_007f_007f_007fL) | (zigzag & 0x7f00_7f00_7f00_7f00L) >>> 1;
    zigzag = (zigzag & 0x0000_3fff_0000_3fffL) | (zigzag & 0x3fff_0000_3fff_0000L) >>> 2;
    zigzag = (zigzag & 0x0000_0000_0fff_ffffL) | (zigzag & 0x0fff_ffff_0000_0000L) >>> 4;
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private long readLongByBytes() {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[take(1)];
      zigzag |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        if (shift == Long.SIZE - 1 && next > 1) {
          break;
        }
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw AvroFormat.corrupt("is damaged: a number has more than 64 bits");
  }

  int readInt() {
    long value = readLong();
    if ((int) value != value) {
      throw AvroFormat.corrupt("is damaged: an int has more than 32 bits");
    }
    return (int) value;
  }

  /** Reads the length of a string or of bytes. */
  int readLength() {
    long length = readLong();
    if (length < 0) {
      throw AvroFormat.corrupt("is damaged: a value has a negative length");
    }
    if (length > remaining()) {
      throw overrun();
    }
    return (int) length;
  }

  /** Reads which of a union's branches or an enum's symbols follows. */
  int readIndex(int choices) {
    // The index is nearly always one byte, which is even unless the number is negative.
    long index =
        position < size && (bytes[position] & 0x81) == 0 ? bytes[position++] >> 1 : readLong();
    if (index < 0 || index >= choices) {
      throw AvroFormat.corrupt("is damaged: a union or an enum has no such member");
    }
    return (int) index;
  }

  /** Reads how many items of an array or a map follow; zero ends it. */
  long readItemCount() {
    long count = readLong();
    if (count > LARGEST_COUNT || count < -LARGEST_COUNT) {
      throw overrun();
    }
    if (count >= 0) {
      return count;
    }
    // A negative count is followed by the items' size in bytes.
    readLength();
    return -count;
  }

  boolean readBoolean() {
    byte value = bytes[take(1)];
    if (value != 0 && value != 1) {
      throw AvroFormat.corrupt("is damaged: a boolean is neither 0 nor 1");
    }
    return value == 1;
  }

  float readFloat() {
    return Float.intBitsToFloat((int) INTS.get(bytes, take(Float.BYTES)));
  }

  double readDouble() {
    return Double.longBitsToDouble((long) LONGS.get(bytes, take(Double.BYTES)));
  }

  private static SwaploadException overrun() {
    return AvroFormat.corrupt("is damaged: a value runs past the end of its block");
  }
}
