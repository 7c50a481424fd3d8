package dev.swapload.target.database.planner;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.columns.PartitionColumns;
import dev.swapload.error.ErrorCode;
import dev.swapload.format.ColumnDiscovery;
import dev.swapload.format.Expected;
import dev.swapload.job.ColumnRules.NewColumns;
import dev.swapload.job.FileRules;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.RunParameters;
import dev.swapload.job.TableSpec;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceDefinition;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.source.Watermark;
import dev.swapload.source.files.FileReading;
import dev.swapload.source.files.FileSelection;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.stored.Digests;
import dev.swapload.target.database.context.Services;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.TargetColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table's input before it is planned: either its source's description, or its
 * files.
 *
 * @param filter null if all rows are taken
 * @param watermark the live table's watermark, whether or not the filter could use it
 */
public record TableInput(
    TableSpec spec,
    @Nullable SourceTable source,
    List<String> patterns,
    List<StoredObject> files,
    @Nullable RowFilter filter,
    @Nullable Watermark watermark,
    FileRules fileRules) {

  /**
   * The input's columns.
   *
   * @param found empty if the files have no content
   * @param declared the columns of the shards that do not state their own
   */
  record Columns(List<SourceColumn> found, List<SourceColumn> declared, List<String> unseen) {}

  static TableInput describe(
      Services services, SourceRequest request, @Nullable Watermark watermark) {
    SourceTable source = services.source().describe(request);
    // A finished export never changes, so only another one brings newer rows.
    FileRules rules =
        new FileRules(source.query().origin() != null, FileRules.DEFAULTS.repeatedRows());
    return new TableInput(
        request.table(), source, List.of(), List.of(), request.filter(), watermark, rules);
  }

  static TableInput list(
      Store store, TableSpec spec, RunParameters parameters, @Nullable RowFilter filter) {
    FileSelection selection = FileSelection.of(store, spec, parameters);
    boolean appends = spec.mode().mode() == Mode.APPEND;
    List<StoredObject> files = selection.files(store, spec.format(), appends).files();
    return new TableInput(
        spec,
        null,
        selection.patterns(),
        files,
        filter,
        null,
        new FileRules(selection.movingPath(), spec.readiness().repeatedRows()));
  }

  /**
   * Under {@code check}, reads as much of the files as it takes to find what a run would refuse.
   */
  void previewFiles(Planning planning, List<TargetColumn> liveColumns) {
    if (source == null && planning.isCheck()) {
      new FilePreview(planning, this, liveColumns).run();
    }
  }

  /**
   * Returns what the source's catalog says of the table, which is nothing for files and for a
   * query.
   */
  SourceDefinition definition(Planning planning) {
    return source == null || spec.from() == null
        ? SourceDefinition.UNKNOWN
        : planning
            .services()
            .source()
            .definition(planning.request().ofSource(planning.runId(), spec, null));
  }

  TableInput withFiles(List<StoredObject> some) {
    return new TableInput(spec, source, patterns, some, filter, watermark, fileRules);
  }

  /** Returns whether the export leaves out the rows that have not changed. */
  boolean isPartial() {
    return filter instanceof RowFilter.Since;
  }

  String name() {
    return spec.name();
  }

  long bytes() {
    return source != null ? source.bytes() : files.stream().mapToLong(StoredObject::size).sum();
  }

  /**
   * Returns the version for {@code skip_unchanged}, or null if the table must be loaded. Call it
   * once the run's instant is fixed: a version that is equal before and after that instant is the
   * version as of it.
   */
  @Nullable String version(Services services, Job job) {
    if (!spec.skipUnchanged()) {
      return null;
    }
    if (source == null) {
      return Digests.plannedVersion(job, spec, null);
    }
    String before = source.version();
    return before != null && before.equals(services.source().version(spec))
        ? Digests.plannedVersion(job, spec, before)
        : null;
  }

  /**
   * Reads the columns from the source or the first files. Each shard is matched again when it
   * loads.
   */
  Columns columns(Store store, ColumnMapping mapping) {
    if (source != null) {
      return new Columns(source.columns(), source.columns(), List.of());
    }
    Expected expected = mapping.expected(List.of());
    FileReading reading = new FileReading(store, spec.format(), expected);
    ColumnDiscovery found =
        mapping.rules().newColumns() == NewColumns.ADD
            ? reading.discoverAllColumns(files)
            : reading.discoverColumns(
                files, mapping.takesNewColumns() || spec.mode().mode().merges());
    PartitionColumns partitions = new PartitionColumns(files, mapping, expected);
    partitions.requireInEveryFile(
        file ->
            reading.discoverColumns(List.of(file), false).columns().stream()
                .map(SourceColumn::name)
                .toList());
    found.notePartitions(partitions.columns());
    return new Columns(found.columns(), found.declared(), found.unseen());
  }

  void requireAffordable() {
    if (source == null) {
      return;
    }
    Long limit = source.query().maxBytesBilled();
    if (limit != null && source.billedBytes() > limit) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "its export would be billed for %,d bytes, and source.max_bytes_billed is %,d. Nothing"
              + " has been billed. Raise the limit, or read less.",
          source.billedBytes(), limit);
    }
  }
}
