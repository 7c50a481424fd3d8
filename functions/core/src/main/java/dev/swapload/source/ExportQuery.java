package dev.swapload.source;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to export, and where and how the source runs it.
 *
 * @param sql selects the rows, or only counts them if they are extracted
 * @param rowsSql selects them in either case
 * @param bounds the parameters that limit the rows, by name
 * @param extractedTable null unless the rows are written by an extract of this table
 * @param readsSnapshot false where the source may give newer rows than the run's instant
 */
public record ExportQuery(
    String project,
    @Nullable String location,
    String sql,
    String rowsSql,
    Map<String, Bound> bounds,
    @Nullable String extractedTable,
    boolean readsSnapshot,
    @Nullable Long maxBytesBilled,
    Map<String, String> labels) {
  public record Bound(String type, String value) {}
}
