package dev.swapload.store;

import java.io.InputStream;
import java.util.List;

/** Lists, reads and deletes objects. Failures are STORE_UNAVAILABLE or STORE_ERROR. */
public interface Store {
  /** The objects that match, in name order. */
  List<StoredObject> list(Glob pattern);

  /**
   * Streams the stored bytes of exactly this generation. Opening or reading fails with
   * SHARD_CHANGED once the generation is gone.
   */
  InputStream open(StoredObject object);

  /** Deletes every object whose URI starts with {@code folder}, which ends in a slash. */
  void deleteFolder(String folder);
}
