package dev.swapload.source;

import dev.swapload.row.SourceColumn;
import java.time.Instant;
import java.util.List;

/**
 * What a source says of a table before it is exported.
 *
 * @param bytes an estimate, to start the largest tables first
 * @param describedAt on the source's own clock
 */
public record SourceTable(
    List<SourceColumn> columns, long bytes, Instant describedAt, ExportQuery query) {}
