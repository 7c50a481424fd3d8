package dev.swapload.source.files;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.store.verified.Checksums;
import dev.swapload.util.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks the names, sizes, checksums and rows of swapload's own export against its manifest. */
public final class ManifestCheck {
  private final Map<String, Manifest.File> listed = new HashMap<>();

  /** Throws if a file is missing, is not in the manifest, or has another size or checksum. */
  void add(PublishedFolders runs, ShardListing.Matches matches) {
    Set<String> folders = runs.foldersOf(matches.files());
    Map<String, Manifest.File> expected = new TreeMap<>();
    for (String folder : folders) {
      if (runs.tablesOf(folder).isEmpty()) {
        throw PublishedFolders.unpublished(folder);
      }
      runs.tablesOf(folder).forEach(table -> expected.putAll(table.files()));
    }
    listed.putAll(expected);
    for (StoredObject file : matches.files()) {
      Manifest.File entry = expected.remove(file.uri());
      if (entry == null && folders.contains(Uris.parent(Uris.parent(file.uri())))) {
        throw ErrorCode.COUNT_MISMATCH.exception(
            file.uri()
                + " is not in its run's manifest. Delete the file, or export the table again.");
      }
      if (entry != null && entry.bytes() != file.size()) {
        String problem =
            "has %,d bytes, and its manifest says %,d".formatted(file.size(), entry.bytes());
        throw differs(ErrorCode.SHARD_CORRUPT, file.uri(), problem);
      }
      if (file.crc32c() != null) {
        requireChecksum(file.uri(), file.crc32c());
      }
    }
    for (String uri : expected.keySet()) {
      if (matches.pattern().matches(uri)) {
        throw differs(ErrorCode.NO_FILES, uri, "is missing, and its run's manifest lists it");
      }
    }
  }

  /** Returns null for a file that no manifest lists. */
  public @Nullable Long rowsOf(String uri) {
    Manifest.File entry = listed.get(uri);
    return entry == null ? null : entry.rows();
  }

  /** Reads each file whose store keeps no checksum. */
  public void requireChecksums(Store store, List<StoredObject> files) {
    files.stream()
        .filter(file -> listed.containsKey(file.uri()))
        .forEach(file -> requireChecksum(file.uri(), Checksums.of(store, file)));
  }

  public void requireChecksum(String uri, long crc32c) {
    Manifest.File entry = listed.get(uri);
    if (entry != null && !entry.crc32c().equalsIgnoreCase("%08x".formatted(crc32c))) {
      String problem =
          "has the checksum (CRC32C) %08x, and its manifest says %s"
              .formatted(crc32c, entry.crc32c());
      throw differs(ErrorCode.SHARD_CORRUPT, uri, problem);
    }
  }

  public void requireRows(String uri, long rows) {
    Long expected = rowsOf(uri);
    if (expected != null && expected != rows) {
      String problem =
          "has %s, and its manifest says %,d".formatted(Spelling.counted(rows, "row"), expected);
      throw differs(ErrorCode.COUNT_MISMATCH, uri, problem);
    }
  }

  private static SwaploadException differs(ErrorCode code, String uri, String predicate) {
    return code.exception("%s %s. Copy the file again, or export the table again.", uri, predicate);
  }
}
