package dev.swapload.source;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to export, and where and how the source runs it.
 *
 * @param sql selects the rows, or only counts them if they are extracted
 * @param extractedTable null unless the rows are written by an extract of this table
 * @param readsSnapshot false where the source may give newer rows than the run's instant
 */
public record ExportQuery(
    String project,
    @Nullable String location,
    String sql,
    @Nullable String extractedTable,
    boolean readsSnapshot,
    @Nullable Long maxBytesBilled,
    Map<String, String> labels) {}
