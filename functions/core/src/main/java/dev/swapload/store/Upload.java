package dev.swapload.store;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * A new object, which appears whole at {@link #commit} or not at all. Closing it before that
 * discards it. Failures are STORE_UNAVAILABLE or STORE_ERROR.
 */
public abstract class Upload extends OutputStream {
  private final String uri;
  private final CRC32C crc = new CRC32C();

  /** An object of that name is there already, and stays as it is. */
  public static final class Taken extends SwaploadException {
    private static final long serialVersionUID = 1L;

    public Taken(String uri) {
      super(ErrorCode.STORE_ERROR, uri + " exists already.");
    }
  }

  protected Upload(String uri) {
    this.uri = uri;
  }

  @Override
  public final void write(int one) {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public final void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public final void write(byte[] bytes, int offset, int length) {
    crc.update(bytes, offset, length);
    try {
      send(ByteBuffer.wrap(bytes, offset, length));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns the object with the checksum of what was written, which the store has confirmed. */
  public final StoredObject commit() {
    try {
      return finish(crc.getValue());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public abstract void close();

  protected abstract void send(ByteBuffer bytes) throws IOException;

  protected abstract StoredObject finish(long crc32c) throws IOException;

  protected abstract SwaploadException failure(IOException cause);

  protected final String uri() {
    return uri;
  }

  protected final SwaploadException damaged() {
    return ErrorCode.STORE_UNAVAILABLE.exception(
        uri
            + " was damaged on its way: the store's checksum (CRC32C) differs from that of the"
            + " bytes that were sent.");
  }
}
