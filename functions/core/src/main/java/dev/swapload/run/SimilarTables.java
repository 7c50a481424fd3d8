package dev.swapload.run;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.TableSpec;
import java.util.List;
import java.util.Locale;

/**
 * Keeps a run from creating {@code Album} where {@code album} was meant, which would leave that
 * table stale with no error.
 *
 * @param existing the names of the target's tables and views
 * @param inJob the job's tables, which may have similar names on purpose
 */
public record SimilarTables(List<String> existing, List<String> inJob) {
  /**
   * Throws if a table that is about to be created differs from an existing one only in case or in
   * how its words are joined.
   */
  public void requireNone(TableSpec created) {
    for (String other : existing) {
      if (letters(other).equals(letters(created.name())) && !inJob.contains(other)) {
        throw ErrorCode.INVALID_JOB.exception(
            "it does not exist, but \"%s\" does. To load that table, use its name%s. To have both,"
                + " create \"%s\" first.",
            other, created.from() == null ? "" : ", with from: " + created.from(), created.name());
      }
    }
  }

  /** A leading underscore stays, since it often marks a table as another kind. */
  private static String letters(String name) {
    return name.replaceAll("(?<=[^_])[ _-]", "").toLowerCase(Locale.ROOT);
  }
}
