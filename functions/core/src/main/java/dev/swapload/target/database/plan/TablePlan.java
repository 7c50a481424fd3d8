package dev.swapload.target.database.plan;

import dev.swapload.format.FormatOptions;
import dev.swapload.job.Checks;
import dev.swapload.job.ColumnRules;
import dev.swapload.job.FileRules;
import dev.swapload.job.Mode;
import dev.swapload.source.ExportQuery;
import dev.swapload.value.SourceColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a run.
 *
 * @param export null for files, and for a batch that has been appended already
 * @param sourceColumns empty for files that each declare their own
 * @param files patterns with their placeholders filled
 * @param addedColumns the columns that an existing table gains from its source
 * @param version identifies its source and options; null unless a later run may skip the table
 * @param coverage null for a helper table, and in a plan of format 1
 */
public record TablePlan(
    TableDefinition definition,
    @Nullable ExportQuery export,
    List<SourceColumn> sourceColumns,
    List<String> files,
    FormatOptions format,
    ColumnRules columns,
    List<String> addedColumns,
    Checks checks,
    @Nullable String version,
    @Nullable TransformStep transformStep,
    PublishMethod method,
    FileRules fileRules,
    @Nullable ColumnCoverage coverage) {
  /** Plans a table of exported keys, which serves another table's publish and never goes live. */
  public static TablePlan helper(
      TableDefinition definition,
      ExportQuery export,
      List<SourceColumn> sourceColumns,
      FormatOptions format,
      ColumnRules columns) {
    return new TablePlan(
        definition,
        export,
        sourceColumns,
        List.of(),
        format,
        columns,
        List.of(),
        Checks.expecting(null),
        null,
        null,
        new PublishMethod.Helper(),
        FileRules.DEFAULTS,
        null);
  }

  public String name() {
    return definition.name();
  }

  /** Returns the table of the import schema that the shards load into. */
  public String loadedName() {
    return transformStep == null ? name() : transformStep.incoming().name();
  }

  public boolean goesLive() {
    return !(method instanceof PublishMethod.Helper);
  }

  public boolean swaps() {
    return method instanceof PublishMethod.Swap;
  }

  public boolean changesInPlace() {
    return method instanceof PublishMethod.InPlace;
  }

  /** The table must go live. */
  public Change change() {
    return method instanceof PublishMethod.Swap swap
        ? swap.change()
        : ((PublishMethod.InPlace) method).change();
  }

  /** The table must be changed in place. */
  public InPlaceChange inPlace() {
    return ((PublishMethod.InPlace) method).inPlace();
  }

  public Change.@Nullable Window window() {
    return goesLive() ? change().window() : null;
  }

  /** Returns null unless the table is changed in place, and its earlier rows are kept. */
  public @Nullable String undoTable() {
    return changesInPlace() ? inPlace().undoTable() : null;
  }

  /**
   * Returns the helper table with every key of the source, if this one gets only the changed rows.
   */
  public @Nullable String keysTable() {
    return changesInPlace() ? inPlace().keysTable() : null;
  }

  /** Returns the helper table with the keys to delete, if a sync gets only the source's changes. */
  public @Nullable String goneTable() {
    return changesInPlace() ? inPlace().goneTable() : null;
  }

  public boolean syncsOnlyChanges() {
    return goneTable() != null;
  }

  public boolean appends() {
    return goesLive() && change().mode() == Mode.APPEND;
  }

  /** Returns the columns that the run loads. A plan of format 1 lists none for most files. */
  public List<String> loadedColumns() {
    if (coverage != null) {
      return coverage.loaded();
    }
    if (changesInPlace()) {
      return inPlace().loaded();
    }
    return transformStep != null
        ? transformStep.columns()
        : sourceColumns.stream().map(column -> columns.nameOf(column.name())).toList();
  }

  /** Returns the loaded columns in which a difference counts. Those of the key always do. */
  public List<String> comparedColumns() {
    return (changesInPlace() ? inPlace().loaded() : loadedColumns())
        .stream()
            .filter(
                column ->
                    !change().mode().merges()
                        || columns.ruleOf(column).compare()
                        || (changesInPlace() && inPlace().key().contains(column)))
            .toList();
  }

  /**
   * Returns whether live rows are found by their key and updated. The table must be changed in
   * place.
   */
  public boolean updatesByKey() {
    return change().mode().merges() && !inPlace().key().isEmpty();
  }

  /**
   * Returns whether this is a sync with no key, which deletes and inserts. The table must be
   * changed in place.
   */
  public boolean syncsWholeRows() {
    return change().mode() == Mode.SYNC && inPlace().key().isEmpty();
  }

  /**
   * Returns whether this is a window with a key, by which the live version of a rejected row can be
   * found and kept.
   */
  public boolean sparesRejectsInWindow() {
    return changesInPlace() && window() != null && !inPlace().key().isEmpty();
  }

  public List<String> unseenColumns() {
    return coverage == null ? List.of() : coverage.unseen();
  }

  /**
   * Returns the plan of a rollback, which brings back this many rows and may be allowed to cascade.
   */
  public TablePlan restoring(long rows, boolean cascades) {
    return new TablePlan(
        definition,
        null,
        List.of(),
        List.of(),
        format,
        columns,
        List.of(),
        Checks.expecting(rows),
        null,
        null,
        cascades && changesInPlace()
            ? new PublishMethod.InPlace(change(), inPlace().allowingCascades())
            : method,
        FileRules.DEFAULTS,
        coverage);
  }

  /** Returns the plan of a sync whose import table has only the new and changed rows. */
  public TablePlan withOnlyChanges() {
    return new TablePlan(
        definition,
        export,
        sourceColumns,
        files,
        format,
        columns,
        addedColumns,
        checks,
        version,
        transformStep,
        new PublishMethod.InPlace(change(), inPlace().deletingOnly(SideTables.gone(name()))),
        fileRules,
        coverage);
  }

  /** Returns the plan of an append whose batch is live already, so that it adds no row. */
  public TablePlan withoutExport() {
    return new TablePlan(
        definition,
        null,
        sourceColumns,
        files,
        format,
        columns,
        addedColumns,
        Checks.expecting(null),
        version,
        transformStep,
        changesInPlace()
            ? new PublishMethod.InPlace(new Change(change().mode(), null, null, null), inPlace())
            : method,
        fileRules,
        coverage);
  }

  /**
   * Returns the column of {@code latest_by} if the publish updates live rows, and otherwise null.
   */
  public @Nullable String mergesLatestBy() {
    return transformStep != null && changesInPlace() && updatesByKey()
        ? transformStep.latestBy()
        : null;
  }
}
