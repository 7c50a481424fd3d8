package dev.swapload.source;

import org.jspecify.annotations.Nullable;

/**
 * What to export, and where the source runs it.
 *
 * @param readsSnapshot false where the source may give newer rows than the run's instant
 */
public record ExportQuery(
    String project, @Nullable String location, String sql, boolean readsSnapshot) {}
