package dev.swapload.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.swapload.error.ErrorCode;
import dev.swapload.util.MemoryBudget;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growable, reusable byte buffer. Numbers are big-endian. */
public final class WireBuffer {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);
  private static final int LONGEST_NUMBER = Long.toString(Long.MIN_VALUE).length();

  private byte[] bytes = new byte[4096];
  private int size;

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.BIG_ENDIAN);
  }

  /** Returns the backing array, which is valid up to {@link #size} until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void putByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void putShort(int value) {
    reserve(Short.BYTES);
    SHORTS.set(bytes, size, (short) value);
    size += Short.BYTES;
  }

  public void putInt(int value) {
    reserve(Integer.BYTES);
    INTS.set(bytes, size, value);
    size += Integer.BYTES;
  }

  public void putLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
  }

  public void putBytes(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** Writes a number as ASCII digits. */
  void putDigits(long value) {
    reserve(LONGEST_NUMBER);
    size = NumberOutput.outputLong(value, bytes, size);
  }

  /** Writes a number that is not negative as exactly {@code width} ASCII digits. */
  void putDigits(long value, int width) {
    reserve(width);
    long rest = value;
    for (int at = size + width - 1; at >= size; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += width;
  }

  public void putAscii(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      bytes[size++] = (byte) text.charAt(i);
    }
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      grow((long) size + more);
    }
  }

  private void grow(long needed) {
    int largest = MemoryBudget.WIRE_ROW_MEGABYTES << 20;
    if (needed > largest) {
      throw ErrorCode.VALUE_REJECTED.exception(
          "the encoded row is larger than %,d MB, which is the most that this"
              + " heap allows. Raise -Xmx.",
          MemoryBudget.WIRE_ROW_MEGABYTES);
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(largest, Math.max(needed, bytes.length * 3L / 2)));
  }
}
