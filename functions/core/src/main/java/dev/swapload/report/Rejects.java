package dev.swapload.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code rejects} shows, which is public as JSON: docs/guides/checks-and-rejects.md describes
 * it.
 *
 * @param rejected counts all bad rows of the chosen tables, of which {@code rows} may be only a
 *     part
 */
public record Rejects(
    String job, String run, long rejected, List<Row> rows, List<String> warnings) {

  /**
   * One bad row.
   *
   * @param row counts from 1 in its shard, without a header
   * @param column null if the cause is not one column's value
   * @param text its loaded columns as a JSON object, or a malformed line as it is; null if not kept
   */
  public record Row(
      String table,
      String shard,
      long row,
      @Nullable String column,
      String cause,
      @Nullable String text) {}

  /**
   * Chooses the rows to show.
   *
   * @param run null for the newest
   * @param tables empty for all
   */
  public record Query(@Nullable String run, List<String> tables, int limit) {}
}
