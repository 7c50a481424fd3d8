package dev.swapload.plan;

import dev.swapload.format.FormatOptions;
import dev.swapload.job.ColumnRules;
import dev.swapload.row.SourceColumn;
import dev.swapload.source.ExportQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a run. It has either an export or files.
 *
 * @param sourceColumns empty for files that each declare their own
 * @param files patterns with their placeholders filled
 * @param addedColumns those that a table which exists gains from its source
 * @param version of its source and options; null unless a later run may skip it
 */
public record TablePlan(
    TableDefinition definition,
    @Nullable ExportQuery export,
    List<SourceColumn> sourceColumns,
    List<String> files,
    FormatOptions format,
    ColumnRules columns,
    List<String> addedColumns,
    @Nullable Long expectedRows,
    @Nullable String version) {

  public String name() {
    return definition.name();
  }
}
