package dev.swapload.run;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.source.Export;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Asks the store which shards a table has now. */
final class ShardListing {
  private ShardListing() {}

  static List<StoredObject> ofExport(Store store, Export export) {
    return store.list(new Glob(export.pattern())).stream()
        .filter(object -> ShardLocation.isShardOf(export, object.uri()))
        .toList();
  }

  /** Each pattern must match something. A file that several of them match is loaded once. */
  static List<StoredObject> ofFiles(Store store, List<String> patterns) {
    Map<String, StoredObject> byUri = new LinkedHashMap<>();
    for (String pattern : patterns) {
      List<StoredObject> matches = matching(store, pattern);
      ShardNumbers.requireNoGap(pattern, matches);
      matches.forEach(object -> byUri.put(object.uri(), object));
    }
    return List.copyOf(byUri.values());
  }

  static List<StoredObject> matching(Store store, String pattern) {
    List<StoredObject> matches = list(store, pattern);
    if (matches.isEmpty()) {
      throw new SwaploadException(ErrorCode.NO_FILES, "no file matches " + pattern + ".");
    }
    return matches;
  }

  /** A folder stands for all the files under it. */
  private static List<StoredObject> list(Store store, String pattern) {
    if (pattern.endsWith("/")) {
      return store.list(Glob.ofData(pattern + "**"));
    }
    List<StoredObject> files = store.list(Glob.ofData(pattern));
    boolean endsInName = pattern.matches("(?s).*/[^/*?]+");
    return files.isEmpty() && endsInName ? list(store, pattern + "/") : files;
  }
}
