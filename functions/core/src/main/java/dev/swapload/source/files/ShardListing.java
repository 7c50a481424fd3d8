package dev.swapload.source.files;

import dev.swapload.error.ErrorCode;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Asks the store which shards a table has now. */
public final class ShardListing {
  /** The files of a pattern, and the pattern as it matched them. */
  record Matches(Glob pattern, List<StoredObject> files) {}

  private ShardListing() {}

  /** Each pattern must match something. A file that several of them match is loaded once. */
  public static List<StoredObject> ofFiles(Store store, List<String> patterns) {
    Map<String, StoredObject> byUri = new LinkedHashMap<>();
    for (String pattern : patterns) {
      Matches matches = match(store, pattern);
      ShardNumbers.requireNoGap(matches.pattern(), matches.files());
      matches.files().forEach(object -> byUri.put(object.uri(), object));
    }
    return List.copyOf(byUri.values());
  }

  static Matches match(Store store, String pattern) {
    Matches matches = list(store, normalize(pattern));
    if (matches.files().isEmpty()) {
      throw ErrorCode.NO_FILES.exception("no file matches " + pattern + ".");
    }
    return matches;
  }

  /** A folder stands for all the files under it. */
  private static Matches list(Store store, String pattern) {
    Glob glob = Glob.ofData(pattern.endsWith("/") ? pattern + "**" : pattern);
    List<StoredObject> files = store.list(glob);
    boolean endsInName = pattern.matches("(?s).*/[^/*?]+");
    return files.isEmpty() && endsInName ? list(store, pattern + "/") : new Matches(glob, files);
  }

  /** Spells a local folder as the listing spells its files, with no . or .. in it. */
  static String normalize(String pattern) {
    if (!Uris.isLocal(pattern)) {
      return pattern;
    }
    String folder = new Glob(pattern).folder();
    return StringUtils.stripEnd(Path.of(folder).normalize().toString(), "/")
        + "/"
        + pattern.substring(folder.length());
  }
}
