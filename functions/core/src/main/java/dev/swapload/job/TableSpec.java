package dev.swapload.job;

import dev.swapload.format.FormatOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a job. Exactly one of {@code from}, {@code query} and {@code files} is set.
 *
 * @param from a BigQuery table or view, as {@code project.dataset.table}, or one of a database
 * @param key the primary key of a table that swapload creates, and the columns that a merge matches
 *     rows on
 * @param indexes the column lists of its secondary indexes
 */
public record TableSpec(
    String name,
    @Nullable String from,
    @Nullable String query,
    List<PathTemplate> files,
    FormatOptions format,
    ColumnRules columns,
    ModeSpec mode,
    @Nullable Transform transform,
    Checks checks,
    Readiness readiness,
    List<String> key,
    List<List<String>> indexes,
    @Nullable Split split,
    ExportMethod export,
    boolean skipUnchanged) {

  /**
   * Returns whether the key holds the run's date or time in a merge with {@code since} and {@code
   * delete_missing}. Every key then changes with each run, so the merge would delete all the rows
   * that {@code since} does not export again.
   */
  public boolean losesUnchangedRows(List<String> mergeKey) {
    return mode.since() != null
        && mode.deleteMissing()
        && mergeKey.stream().anyMatch(columns::followsTheRun);
  }
}
