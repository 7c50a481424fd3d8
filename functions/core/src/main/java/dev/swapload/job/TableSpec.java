package dev.swapload.job;

import dev.swapload.format.FormatOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a job. Exactly one of {@code from}, {@code query} and {@code files} is set.
 *
 * @param from a BigQuery table or view, as {@code project.dataset.table}
 * @param key the primary key of a table that swapload creates
 * @param indexes the column lists of its secondary indexes
 */
public record TableSpec(
    String name,
    @Nullable String from,
    @Nullable String query,
    List<PathTemplate> files,
    FormatOptions format,
    ColumnRules columns,
    @Nullable Long expectedRows,
    List<String> key,
    List<List<String>> indexes,
    ExportMethod export,
    boolean skipUnchanged) {}
