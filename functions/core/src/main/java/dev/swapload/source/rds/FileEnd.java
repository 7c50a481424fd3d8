package dev.swapload.source.rds;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardFile;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;

/**
 * A file whose last bytes were fetched with one request. Ranges before them cost further requests.
 */
final class FileEnd implements ShardFile {
  private final Store store;
  private final StoredObject file;
  private final byte[] end;

  private FileEnd(Store store, StoredObject file, int length) {
    this.store = store;
    this.file = file;
    end = new byte[(int) Math.min(length, file.size())];
  }

  static FileEnd ofLength(Store store, StoredObject file, int length) {
    FileEnd fetched = new FileEnd(store, file, length);
    if (file.size() > 0) {
      fetched.fetch(fetched.start(), fetched.end, 0, fetched.end.length);
    }
    return fetched;
  }

  /** Fetches a small file as a stream, since a store verifies only what is read to its end. */
  static FileEnd whole(Store store, StoredObject file) {
    FileEnd fetched = new FileEnd(store, file, Math.toIntExact(file.size()));
    try (InputStream in = store.open(file)) {
      if (in.readNBytes(fetched.end, 0, fetched.end.length) < fetched.end.length
          || in.read() >= 0) {
        throw wrongLength();
      }
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading failed: " + e);
    }
    Long listed = file.crc32c();
    if (listed != null) {
      CRC32C crc = new CRC32C();
      crc.update(fetched.end);
      if (crc.getValue() != listed) {
        throw ErrorCode.STORE_UNAVAILABLE.exception(
            "its bytes do not have the CRC32C that the store lists.");
      }
    }
    return fetched;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public InputStream range(long offset, long length, byte[] window) {
    return offset >= start()
        ? new ByteArrayInputStream(end, (int) (offset - start()), (int) length)
        : new BufferedInputStream(new Range(offset, offset + length), window.length);
  }

  private long start() {
    return file.size() - end.length;
  }

  private void fetch(long offset, byte[] into, int at, int length) {
    if (store.read(file, offset, into, at, length) < length) {
      throw wrongLength();
    }
  }

  private static SwaploadException wrongLength() {
    return ErrorCode.STORE_UNAVAILABLE.exception(
        "the number of bytes that the store sent differs from the file's listed size.");
  }

  private final class Range extends InputStream {
    private final long limit;
    private long position;

    Range(long position, long limit) {
      this.position = position;
      this.limit = limit;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) {
      if (position == limit) {
        return -1;
      }
      int count = (int) Math.min(length, limit - position);
      fetch(position, into, at, count);
      position += count;
      return count;
    }
  }
}
