package dev.swapload.target.batch;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.DayRange;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.run.RowFilters;
import dev.swapload.run.Watermarks;
import dev.swapload.run.append.Batch;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.source.Watermark;
import dev.swapload.stored.Digests;
import dev.swapload.value.SourceColumn;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works out what a run takes from each table's source. {@code check} follows the same steps. */
record TableInputs(
    BatchServices services, Job job, ExportedRun run, JobState state, Consumer<String> warnings) {
  /**
   * Returns the table if it needs no export, because it has files or its batch is appended already.
   */
  Optional<ExportedTable> withoutExport(TableSpec spec) {
    boolean appends = spec.mode().mode() == Mode.APPEND;
    // The batches of a table that was dropped have gone with it.
    List<Batch> appended =
        appends && services.writer().liveRows(spec.name()).isPresent()
            ? live(spec.name()).map(JobState.Live::batches).orElse(List.of())
            : List.of();
    if (!spec.files().isEmpty()) {
      ExportedFiles files =
          new SourceFiles(services.store(), services.writer(), job, spec, run).list(appended);
      if (files.files().isEmpty()) {
        warnings.accept(Batch.noNewFilesWarning(spec.name()));
      }
      return Optional.of(
          table(spec, null, isUnchanged(spec, files) ? files.skipped() : files, null, null));
    }
    if (appended.isEmpty()) {
      return Optional.empty();
    }
    String digest = batchOf(spec, describe(spec, null).query());
    Optional<Batch> same =
        appended.stream().filter(batch -> batch.digest().equals(digest)).findFirst();
    same.ifPresent(batch -> warnings.accept(Batch.repeatedExportWarning(spec.name(), batch.run())));
    return same.map(batch -> table(spec, null, ExportedFiles.none(List.of()), null, null));
  }

  /** Returns the watermark that the table's export may start from, if there is one. */
  @Nullable Watermark usableWatermark(TableSpec spec) {
    return live(spec.name())
        .map(JobState.Live::mark)
        .filter(
            mark ->
                Watermarks.holdsFor(mark, job, spec, run.parameters())
                    && services.writer().liveRows(spec.name()).orElse(0L) > 0)
        .orElse(null);
  }

  @Nullable RowFilter filter(TableSpec spec, @Nullable Watermark mark) {
    return new RowFilters(job, run.parameters()).of(spec, mark);
  }

  SourceTable describe(TableSpec spec, @Nullable RowFilter filter) {
    SourceSpec source = requireNonNull(job.source());
    return services
        .source()
        .describe(
            new SourceRequest(
                source, job.name(), run.id(), job.staging(), spec, run.parameters(), filter));
  }

  /** Returns the columns of the exported files. Throws if a {@code from} names no source column. */
  List<SourceColumn> exportedColumns(TableSpec spec, SourceTable source) {
    for (ColumnRule rule : spec.columns().columns()) {
      if (rule.from() != null
          && !rule.inherited()
          && source.columns().stream()
              .noneMatch(column -> column.name().equalsIgnoreCase(rule.from()))) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "column \"%s\" is from \"%s\", which the source lacks.", rule.name(), rule.from());
      }
    }
    return services.writer().exportedColumns(spec, source.columns());
  }

  ExportedFiles exported(
      TableSpec spec,
      ExportQuery query,
      List<SourceColumn> columns,
      List<ExportedFiles.File> files,
      long rows) {
    List<Batch> batches =
        spec.mode().mode() == Mode.APPEND
            ? List.of(Batch.ofExport(run.id(), batchOf(spec, query)))
            : List.of();
    return new ExportedFiles(
        columns, files, rows, List.of(), query.origin(), batches, List.of(), null);
  }

  ExportedTable table(
      TableSpec spec,
      @Nullable RowFilter filter,
      ExportedFiles rows,
      @Nullable ExportedFiles keys,
      @Nullable Watermark mark) {
    ModeSpec mode = spec.mode();
    ModeSpec.Window window = mode.window();
    RowFilter.Window days = null;
    if (window != null) {
      DayRange range = new RowFilters(job, run.parameters()).days(window);
      days = new RowFilter.Window(window.column(), range, job.timezone(), null);
    }
    return new ExportedTable(
        spec.name(),
        new ExportedTable.Change(
            mode.mode(),
            spec.key(),
            mode.deleteMissing(),
            mode.latestBy(),
            days,
            window == null ? null : window.where(),
            spec.transform()),
        spec.columns(),
        spec.checks(),
        rows,
        filter instanceof RowFilter.Since,
        keys,
        mark,
        previousRows(spec.name()),
        Instant.now());
  }

  @Nullable Long previousRows(String table) {
    return live(table).map(JobState.Live::rows).orElse(null);
  }

  /**
   * Returns whether the files, the table's options and the live table are as at its last publish.
   */
  private boolean isUnchanged(TableSpec spec, ExportedFiles files) {
    JobState.Live last = state.live().get(spec.name());
    return last != null
        && last.version() != null
        && last.version().equals(files.versionIn(services.writer(), spec.name()))
        && services.writer().liveRows(spec.name()).equals(Optional.of(last.rows()));
  }

  private String batchOf(TableSpec spec, ExportQuery query) {
    return Digests.appendedExport(job.name(), spec, run.parameters(), query);
  }

  private Optional<JobState.Live> live(String table) {
    return Optional.ofNullable(state.live().get(table));
  }
}
