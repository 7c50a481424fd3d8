package dev.swapload.gcp.storage;

import com.google.cloud.WriteChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageException;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Upload;
import dev.swapload.util.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A resumable upload. The client sends the CRC32C with the last request, and the service makes no
 * object if its own differs. One that is never finished makes none either.
 */
final class CloudUpload extends Upload {
  /** The service takes chunks in multiples of this size. */
  private static final int QUANTUM = 256 << 10;

  /** Counts the quanta that all open uploads together may hold. */
  private static final Semaphore BUDGET =
      new Semaphore((int) (MemoryBudget.UPLOAD_BYTES / QUANTUM));

  private final Storage storage;
  private final BlobId id;
  private final WriteChannel channel;
  private int reservedQuanta;

  CloudUpload(Storage storage, BlobId id) {
    super(id.toGsUtilUri());
    this.storage = storage;
    this.id = id;
    channel =
        storage.writer(BlobInfo.newBuilder(id).build(), Storage.BlobWriteOption.doesNotExist());
    // Once the budget is spent, an upload sends the smallest chunks, which only makes it slower.
    int wanted = MemoryBudget.READ_AHEAD_BYTES / QUANTUM;
    reservedQuanta = BUDGET.tryAcquire(wanted) ? wanted : 0;
    channel.setChunkSize(Math.max(1, reservedQuanta) * QUANTUM);
  }

  @Override
  protected void send(ByteBuffer bytes) throws IOException {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (StorageException e) {
      throw new IOException(e);
    }
  }

  @Override
  protected StoredObject finish(long crc32c) throws IOException {
    try {
      channel.close();
      Blob blob = storage.get(id);
      if (blob == null) {
        throw ErrorCode.STORE_UNAVAILABLE.exception(uri() + " was deleted as it was written.");
      }
      StoredObject written = CloudStore.describe(blob);
      // The client's checksum does not cover its own buffers.
      if (!Long.valueOf(crc32c).equals(written.crc32c())) {
        storage.delete(blob.getBlobId());
        throw damaged();
      }
      return written;
    } catch (StorageException e) {
      throw new IOException(e);
    }
  }

  @Override
  protected SwaploadException failure(IOException cause) {
    StorageException refusal = ExceptionUtils.throwableOfType(cause, StorageException.class);
    if (refusal == null) {
      return ErrorCode.STORE_UNAVAILABLE.exception(cause, "Cannot write " + uri() + ": " + cause);
    }
    return switch (refusal.getCode()) {
      case 412 -> new Taken(uri());
      // The client makes valid requests, so a bad one means that the checksum did not match.
      case 400 -> damaged();
      default -> CloudStore.translate("Cannot write " + uri(), refusal);
    };
  }

  @Override
  public void close() {
    // Closing the channel would finish the object.
    BUDGET.release(reservedQuanta);
    reservedQuanta = 0;
  }
}
