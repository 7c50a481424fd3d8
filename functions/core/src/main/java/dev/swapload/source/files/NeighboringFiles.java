package dev.swapload.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Compression;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.util.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Finds the markers and logs beside and above the files of a pattern. One listing covers all that
 * the pattern can reach, so the number of requests does not grow with the number of folders.
 */
public final class NeighboringFiles {
  /** This many objects fit one page of a bucket's listing. */
  private static final int FEW = 400;

  private final Store store;
  private final Glob pattern;
  private final Lazy<NavigableMap<String, StoredObject>> reachable =
      new Lazy<>(this::listReachable);
  private final Map<String, Lazy<List<StoredObject>>> probed = new ConcurrentHashMap<>();

  public NeighboringFiles(Store store, Glob pattern) {
    this.store = store;
    this.pattern = pattern;
  }

  /**
   * Asks these questions about the neighbors at the same time as the listing that every caller
   * needs, since a bucket takes as long for one request as for a dozen.
   */
  List<Boolean> askTogether(List<Supplier<Boolean>> questions) {
    // A disk answers sooner than a thread starts.
    if (Uris.isLocal(pattern.literalPrefix())) {
      return questions.stream().map(Supplier::get).toList();
    }
    List<Supplier<Boolean>> requests = new ArrayList<>(questions);
    requests.add(() -> reachable().isEmpty());
    return InParallel.all(requests).subList(0, questions.size());
  }

  public Glob pattern() {
    return pattern;
  }

  /** Returns every file and folder that starts as the pattern does, whether or not it matches. */
  public Set<String> reachable() {
    return reachable.get().keySet();
  }

  /** Returns the files and folders of this folder whose path from there starts with this text. */
  public List<StoredObject> in(String folder, String start) {
    String prefix = folder + start;
    if (prefix.startsWith(pattern.literalPrefix())) {
      return List.copyOf(reachable.get().subMap(prefix, prefix + Character.MAX_VALUE).values());
    }
    // Most markers start with an underscore, so one request usually answers for them all.
    if (start.startsWith("_")) {
      List<StoredObject> marked = probe(folder + "_", FEW);
      if (marked.size() < FEW) {
        return marked.stream().filter(found -> found.uri().startsWith(prefix)).toList();
      }
    }
    return probe(prefix, Integer.MAX_VALUE);
  }

  /** In a bucket, Hadoop marks an empty folder with an object beside it. */
  public boolean hasFolder(String parent, String name) {
    return in(parent, name).stream()
        .map(found -> found.uri().substring(parent.length() + name.length()))
        .anyMatch(rest -> rest.startsWith("/") || rest.equals("_$folder$"));
  }

  public boolean hasSuccessMarker(String folder) {
    return !in(folder, "_SUCCESS").isEmpty();
  }

  /** Reads a marker or a log whole. */
  public String textOf(StoredObject file) {
    try (InputStream stored = store.open(file);
        InputStream in = Compression.content(stored)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading " + file.uri() + " failed: " + e);
    }
  }

  private NavigableMap<String, StoredObject> listReachable() {
    // A table's log lies one level below its files.
    Glob.Probe probe = new Glob.Probe(pattern.depth() + 1, Integer.MAX_VALUE);
    NavigableMap<String, StoredObject> found = new TreeMap<>();
    store
        .list(Glob.startingWith(pattern.literalPrefix(), probe))
        .forEach(object -> found.put(object.uri(), object));
    return found;
  }

  private List<StoredObject> probe(String prefix, int limit) {
    return probed
        .computeIfAbsent(prefix, unused -> new Lazy<>(() -> listIfAllowed(prefix, limit)))
        .get();
  }

  private List<StoredObject> listIfAllowed(String prefix, int limit) {
    try {
      return store.list(Glob.startingWith(prefix, new Glob.Probe(2, limit)));
    } catch (SwaploadException e) {
      if (e.code().isTransient()) {
        throw e;
      }
      // An account may be allowed to list only its own prefix.
      return List.of();
    }
  }
}
