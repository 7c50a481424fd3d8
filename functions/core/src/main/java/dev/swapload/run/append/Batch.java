package dev.swapload.run.append;

import dev.swapload.source.files.Fingerprint;
import dev.swapload.store.StoredObject;
import dev.swapload.util.Digest;
import org.jspecify.annotations.Nullable;

/**
 * A file or a whole export that a run has appended to a table.
 *
 * @param digest of the file's name, or of the export's date and parameters
 * @param uri null for an export, and for a file that release 0.1.0 appended
 * @param rows null in those cases too, and for a file that was loaded in another mode
 */
public record Batch(
    String digest,
    String run,
    long generation,
    long size,
    long crc32c,
    @Nullable String uri,
    @Nullable Fingerprint rows) {
  /**
   * Stands for the checksum of a file that BigQuery loaded in mode replace, if its listing had no
   * CRC32C. swapload does not read such a file.
   */
  public static final long UNKNOWN_CHECKSUM = 0;

  public static Batch ofFile(
      String run, StoredObject file, long crc32c, @Nullable Fingerprint rows) {
    return new Batch(
        Digest.hex(file.uri()), run, file.generation(), file.size(), crc32c, file.uri(), rows);
  }

  public static Batch ofExport(String run, String digest) {
    return new Batch(digest, run, 0, 0, 0, null, null);
  }

  public static String repeatedExportWarning(String table, String earlierRun) {
    return "Table %s gets no rows: run %s has already appended the batch for this date and these parameters, or from this finished export."
        .formatted(table, earlierRun);
  }

  public static String noNewFilesWarning(String table) {
    return "Table %s gets no rows: all of its files have been appended.".formatted(table);
  }
}
