package dev.swapload.target.database.load;

import static java.util.stream.Collectors.toSet;

import dev.swapload.columns.ColumnDifferences;
import dev.swapload.columns.ColumnMapping;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.ColumnRules.NewColumns;
import dev.swapload.target.database.plan.ColumnCoverage;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.TargetColumn;
import java.util.List;
import java.util.Set;

/** Checks that each file of a table has the columns that the run found when it began. */
public final class LoadedColumns {
  private LoadedColumns() {}

  /** Throws if a shard's columns do not fit the table that it loads into. */
  public static void requireFit(TablePlan table, ColumnMapping mapping, List<SourceColumn> source) {
    requireSameInShard(table, mapping, source);
    new ColumnDifferences(
            mapping, source, /* adding= */ false, table.export(), column -> mayLack(table, column))
        .requireNone();
  }

  private static void requireSameInShard(
      TablePlan table, ColumnMapping mapping, List<SourceColumn> source) {
    if (hasTransform(table)) {
      return;
    }
    List<String> names = source.stream().map(SourceColumn::name).toList();
    Set<String> present =
        names.stream()
            .flatMap(name -> mapping.destination(name).stream())
            .map(to -> to.column().name())
            .collect(toSet());
    if (table.changesInPlace()) {
      requireStaged(table, present, names.stream().filter(mapping::isNew).toList());
    } else {
      requireSameDefaults(table, mapping, present);
    }
  }

  /**
   * Returns whether a file may lack a column that another file of the run has. When a source gains
   * a column, its older files lack it, also in the runs after the one that added it.
   */
  private static boolean mayLack(TablePlan table, String column) {
    if (table.export() != null || table.columns().newColumns() != NewColumns.ADD) {
      return false;
    }
    ColumnCoverage coverage = table.coverage();
    return hasTransform(table)
        || (coverage != null && ColumnNames.position(column, coverage.loaded()) >= 0);
  }

  private static boolean hasTransform(TablePlan table) {
    return table.transformStep() != null && table.transformStep().transform() != null;
  }

  /** The import table of a change in place has just the columns of the first file. */
  private static void requireStaged(TablePlan table, Set<String> present, List<String> others) {
    InPlaceChange edit = table.inPlace();
    for (String column : edit.stored().keySet()) {
      boolean staged = edit.loaded().contains(column);
      if (staged
          ? !present.contains(column)
          : others.stream().anyMatch(name -> ColumnNames.position(name, List.of(column)) == 0)) {
        throw differs(
            !staged,
            column,
            "In mode %s, load such files in separate runs."
                .formatted(table.change().mode().word()));
      }
    }
    if (!others.isEmpty()
        && table.export() == null
        && table.columns().newColumns() == NewColumns.FAIL) {
      throw differs(
          true,
          others.get(0),
          "Set new_columns: ignore, or add the column to the table and load such files in separate"
              + " runs.");
    }
  }

  /**
   * Refuses files that differ in a column with a default, since some rows would silently get that
   * default.
   */
  private static void requireSameDefaults(
      TablePlan table, ColumnMapping mapping, Set<String> present) {
    ColumnCoverage coverage = table.coverage();
    if (coverage == null || coverage.loaded().isEmpty()) {
      return;
    }
    for (ColumnMapping.Destination to : mapping.destinations()) {
      String column = to.column().name();
      if (to.column().fill() == TargetColumn.Fill.DEFAULT
          && present.contains(column) != coverage.loaded().contains(column)) {
        throw differs(
            present.contains(column),
            column,
            "Give all files the column, or set columns: {NAME: {skip: true}} and start a new run.");
      }
    }
  }

  private static SwaploadException differs(boolean has, String column, String remedy) {
    return ErrorCode.SCHEMA_MISMATCH.exception(
        "it %s column \"%s\", unlike another file of the run. %s",
        has ? "has" : "lacks", column, remedy);
  }
}
