package dev.swapload.source.rds;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.TargetSpec;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.store.Store;
import dev.swapload.value.SourceColumn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's files, counts their rows and types their columns. It reads only the files'
 * footers.
 */
final class TableDescriber {
  /** An empty InnoDB table takes 16 KB for each index, which stays below this size. */
  private static final double EMPTY_TABLE_GIGABYTES = 0.001;

  private final Store store;
  private final FinishedExport export;
  private final ExportedDatabase.Table table;
  private final SourceRequest request;
  private final boolean canLoadAsFiles;
  private final Consumer<String> warn;

  TableDescriber(
      Store store,
      ExportedDatabase database,
      SourceRequest request,
      TargetSpec target,
      Consumer<String> warn) {
    this.store = store;
    this.request = request;
    this.warn = warn;
    export = database.export();
    table = database.table(requireNonNull(request.table().from()));
    // A job cannot name the folder of a task that it is yet to start, and a job whose target is a
    // folder cannot load files.
    canLoadAsFiles = !export.location().ownTask() && !(target instanceof TargetSpec.Folder);
  }

  SourceTable describe() {
    TableFiles files = TableFiles.list(store, table.folder());
    if (!export.location().ownTask()) {
      requireEveryBatch(files);
    }
    Map<String, TableEntry.Column> declared = new LinkedHashMap<>();
    table.entry().columns().stream()
        .filter(column -> !isSkipped(column.name()))
        .forEach(column -> declared.put(column.name(), column));
    Footers footers =
        files.files().isEmpty()
            ? ofEmptyTable(files, declared.values())
            : Footers.read(store, files.files(), this::isSkipped);
    requireSameNames(
        declared.keySet(), footers.columns().stream().map(SourceColumn::name).toList());
    List<SourceColumn> columns = new ArrayList<>();
    List<String> originalTypes = new ArrayList<>();
    List<String> unreadable = new ArrayList<>();
    for (SourceColumn exported : footers.columns()) {
      TableEntry.Column column = requireNonNull(declared.get(exported.name()));
      originalTypes.add(ColumnTypes.nameOf(column));
      ColumnTypes.of(column, exported.type(), table.mayBeMysql())
          .ifPresentOrElse(
              type ->
                  columns.add(
                      new SourceColumn(column.name(), type, true, false, column.originalType())),
              () ->
                  unreadable.add(
                      "\"%s\" (%s, exported as %s)"
                          .formatted(column.name(), column.originalType(), exported.type())));
    }
    if (!unreadable.isEmpty()) {
      throw mismatch(
          "swapload cannot read column "
              + String.join(", ", unreadable)
              + " exactly, because AWS does not document how it exports that type");
    }
    ExportQuery.Copy query =
        new ExportQuery.Copy(
            table.folder(),
            files.version(),
            files.origin(export.task(), request.table().name()),
            !export.location().ownTask(),
            footers.rows(),
            columns,
            originalTypes,
            days(columns));
    return new SourceTable(
        columns,
        files.bytes(),
        0,
        Instant.now(),
        null,
        query,
        null,
        table.entry().columns().stream()
            .map(TableEntry.Column::name)
            .filter(this::isSkipped)
            .toList());
  }

  private boolean isSkipped(String column) {
    return request.table().columns().leavesOut(column);
  }

  /** A copy of an export can lack a batch, whose rows would then pass for deleted. */
  private void requireEveryBatch(TableFiles files) {
    OptionalInt missing = files.missingBatch();
    if (missing.isPresent()) {
      throw ErrorCode.NO_FILES.exception(
          "%s%d/ has no file, although a later batch has. Copy the whole export, or if that batch"
              + " has no rows, put an empty file _SUCCESS there.",
          table.folder(), missing.getAsInt());
    }
  }

  /**
   * A copy of an export can lack a table's folder, so something else must show that the table had
   * no rows.
   */
  private Footers ofEmptyTable(TableFiles files, Collection<TableEntry.Column> columns) {
    if (files.successMarkers().isEmpty()) {
      double size = table.entry().gigabytes();
      if (export.location().ownTask() ? size > EMPTY_TABLE_GIGABYTES : size != 0) {
        throw ErrorCode.NO_FILES.exception(
            "%s has no file, and export_tables_info does not show that the table is empty. Copy the"
                + " whole export, or if the table has no rows, put an empty file _SUCCESS there.",
            table.folder());
      }
      // The parent of PostgreSQL's partitions has no size either.
      warn.accept(table.folder() + " has no file, so the table is taken to be empty");
    }
    return new Footers(
        columns.stream()
            .map(column -> new SourceColumn(column.name(), ColumnTypes.announced(column), true))
            .toList(),
        0);
  }

  private void requireSameNames(Set<String> declared, List<String> found) {
    for (String name : declared) {
      if (!found.contains(name)) {
        throw mismatch("export_tables_info has column \"" + name + "\", and the files do not");
      }
    }
    for (String name : found) {
      if (!declared.contains(name)) {
        throw mismatch(
            "the files have column \"" + name + "\", and export_tables_info gives it no type");
      }
    }
  }

  private ExportQuery.@Nullable Days days(List<SourceColumn> columns) {
    if (!(request.filter() instanceof RowFilter.Window window)) {
      return null;
    }
    SourceColumn column = Bounds.named(window.column(), "window", columns);
    if (!Bounds.isDated(column.type().kind())) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "window needs a date or timestamp column, and \"%s\" is %s in the export. Name another,"
              + " or use mode: replace.",
          column.name(), column.typeName());
    }
    return new ExportQuery.Days(
        column.name(),
        Bounds.startOf(window.days().from(), window, column.type().kind()),
        Bounds.startOf(window.days().end(), window, column.type().kind()));
  }

  private SwaploadException mismatch(String problem) {
    return ErrorCode.SCHEMA_MISMATCH.exception(
        "%s. Leave the column out with columns: {NAME: {skip: true}}%s.",
        problem,
        canLoadAsFiles
            ? ", or give the table its folder as files, which loads the values as they were"
                + " exported"
            : "");
  }
}
