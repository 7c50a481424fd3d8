package dev.swapload.gcp.storage;

import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.StorageException;
import com.google.cloud.storage.StorageOptions;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.gcp.Endpoints;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Upload;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.ProxyInputStream;

/** Cloud Storage. */
public final class CloudStore implements Store {
  private static final Pattern URI = Pattern.compile("gs://([^/]+)/(.*)", Pattern.DOTALL);
  private static final int DELETE_BATCH = 100;
  private static final int READ_BYTES = 1 << 16;

  private final Storage storage;

  CloudStore(Map<String, String> environment) {
    StorageOptions.Builder options = StorageOptions.http();
    Endpoints.configure(options, environment.get("STORAGE_EMULATOR_HOST"), ErrorCode.STORE_ERROR);
    storage = options.build().getService();
  }

  @Override
  public List<StoredObject> list(Glob pattern) {
    Glob.Probe probe = pattern.probe();
    return under(pattern.literalPrefix(), probe == null ? Integer.MAX_VALUE : probe.limit())
        .stream()
        .map(CloudStore::describe)
        // The console makes an empty object, whose name ends in a slash, for each folder.
        .filter(
            found -> pattern.matches(found.uri()) && (probe != null || !found.uri().endsWith("/")))
        .toList();
  }

  static StoredObject describe(Blob blob) {
    return CloudObjects.of(
        blob.getBucket(), blob.getName(), blob.getGeneration(), blob.getSize(), blob.getCrc32c());
  }

  @Override
  public InputStream open(StoredObject object) {
    if (object.size() == 0) {
      return InputStream.nullInputStream();
    }
    ReadChannel channel = channel(object);
    // The client verifies the checksum of a whole read, but not of a range. So this reads a range
    // where the loader has the checksum, since only the loader knows which rows a mismatch taints.
    if (object.crc32c() != null) {
      channel = channel.limit(object.size());
    }
    return new BufferedInputStream(stream(channel), READ_BYTES);
  }

  @Override
  public int read(StoredObject object, long offset, byte[] into, int at, int length) {
    try (InputStream in = openRange(object, offset, length)) {
      return in.readNBytes(into, at, length);
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading failed: " + e);
    }
  }

  @Override
  public InputStream openRange(StoredObject object, long offset, long length) {
    ReadChannel channel = channel(object).limit(offset + length);
    Uncheck.run(() -> channel.seek(offset));
    return stream(channel);
  }

  private ReadChannel channel(StoredObject object) {
    BlobId id = idOf(object.uri());
    // With Content-Encoding: gzip, the size and the checksum are those of the raw bytes.
    ReadChannel channel =
        storage.reader(
            BlobId.of(id.getBucket(), id.getName(), object.generation()),
            Storage.BlobSourceOption.shouldReturnRawInputStream(true));
    channel.setChunkSize(0);
    return channel;
  }

  private static InputStream stream(ReadChannel channel) {
    return new ProxyInputStream(Channels.newInputStream(channel)) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        for (Throwable cause : Throwables.getCausalChain(e)) {
          if (cause instanceof StorageException refusal) {
            throw refusal.getCode() == 404
                ? ErrorCode.SHARD_CHANGED.exception(e, "it was replaced or deleted during the run.")
                : translate("Cannot read it", refusal);
          }
        }
        throw e;
      }
    };
  }

  @Override
  public Upload create(String uri) {

    try {
      return new CloudUpload(storage, idOf(uri));
    } catch (StorageException e) {
      throw e.getCode() == 412 ? new Upload.Taken(uri) : translate("Cannot write " + uri, e);
    }
  }

  @Override
  public void delete(String uri) {

    try {
      storage.delete(idOf(uri));
    } catch (StorageException e) {
      throw translate("Cannot delete " + uri, e);
    }
  }

  @Override
  public void deleteFolder(String folder) {
    List<BlobId> objects = under(folder, Integer.MAX_VALUE).stream().map(Blob::getBlobId).toList();
    try {
      Lists.partition(objects, DELETE_BATCH).forEach(storage::delete);
    } catch (StorageException e) {
      throw translate("Cannot delete from " + folder, e);
    }
    // A batch reports a refused deletion just as it does an object that was already gone.
    int left = under(folder, Integer.MAX_VALUE).size();
    if (left > 0) {
      throw ErrorCode.STORE_ERROR.exception(
          "Cannot delete %,d of the objects in %s.", left, folder);
    }
  }

  private List<Blob> under(String prefix, int limit) {
    BlobId id = idOf(prefix);
    BlobListOption start = BlobListOption.prefix(id.getName());
    BlobListOption fields =
        BlobListOption.fields(BlobField.GENERATION, BlobField.SIZE, BlobField.CRC32C);
    try {
      return storage.list(id.getBucket(), start, fields).streamAll().limit(limit).toList();
    } catch (StorageException e) {
      throw translate("Cannot list " + prefix, e);
    }
  }

  static SwaploadException translate(String action, StorageException e) {
    int status = e.getCode();
    boolean refused = status >= 400 && status < 500 && status != 408 && status != 429;
    String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    return new SwaploadException(
        refused ? ErrorCode.STORE_ERROR : ErrorCode.STORE_UNAVAILABLE, action + ": " + reason, e);
  }

  private static BlobId idOf(String uri) {
    Matcher parts = URI.matcher(uri);
    if (!parts.matches()) {
      throw ErrorCode.INVALID_ARGUMENT.exception(uri + " does not have the form gs://bucket/name.");
    }
    return BlobId.of(parts.group(1), parts.group(2));
  }
}
