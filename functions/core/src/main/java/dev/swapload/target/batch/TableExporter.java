package dev.swapload.target.batch;

import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.report.Event;
import dev.swapload.report.Progress;
import dev.swapload.run.Watermarks;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.Exports;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceTable;
import dev.swapload.source.Watermark;
import dev.swapload.stored.Digests;
import dev.swapload.util.Deadline;
import dev.swapload.util.Spelling;
import dev.swapload.value.SourceColumn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the files of a run. It exports the source's tables, and lists the user's own files. */
final class TableExporter {
  private static final Duration POLL = Duration.ofMillis(50);

  private final BatchServices services;
  private final Job job;
  private final ExportedRun run;
  private final Journal journal;
  private final List<RunningExport> rowExports = new ArrayList<>();
  private final List<RunningExport> all = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final TableInputs inputs;

  TableExporter(BatchServices services, Job job, ExportedRun run, Journal journal) {
    this.services = services;
    this.job = job;
    this.run = run;
    this.journal = journal;
    inputs = new TableInputs(services, job, run, journal.state(), warnings::add);
  }

  /** Describes every table before it exports any, and then has all exports under way at once. */
  List<ExportedTable> export(List<TableSpec> specs) {
    Map<String, Function<Exports, ExportedTable>> tables = new LinkedHashMap<>();
    for (TableSpec spec : specs) {
      tables.put(spec.name(), SwaploadException.inTable(spec.name(), () -> describe(spec)));
    }
    try (Exports exports =
        services.source().open(all.stream().map(export -> export.described().query()).toList())) {
      all.forEach(export -> export.poll(exports));
      List<ExportedTable> done = new ArrayList<>();
      tables.forEach(
          (name, step) -> done.add(SwaploadException.inTable(name, () -> step.apply(exports))));
      return done;
    }
  }

  /**
   * Returns the run's tables with the files that their patterns match now. Exports stay as they
   * are.
   */
  List<ExportedTable> listFilesAgain(List<TableSpec> specs) {
    Map<String, ExportedTable> listed = new HashMap<>();
    for (TableSpec spec : specs) {
      if (!spec.files().isEmpty()) {
        SwaploadException.inTable(spec.name(), () -> inputs.withoutExport(spec))
            .ifPresent(table -> listed.put(spec.name(), table));
      }
    }
    return run.tables().stream().map(table -> listed.getOrDefault(table.name(), table)).toList();
  }

  Set<String> warnings() {
    return warnings;
  }

  /** Returns the step that waits for the table's files. */
  private Function<Exports, ExportedTable> describe(TableSpec spec) {
    Optional<ExportedTable> ready = inputs.withoutExport(spec);
    if (ready.isPresent()) {
      return exports -> ready.get();
    }
    Watermark mark = inputs.usableWatermark(spec);
    RowFilter filter = inputs.filter(spec, mark);
    RunningExport rows = add(spec, filter);
    rowExports.add(rows);
    Watermark next = nextWatermark(spec, mark, rows.described());
    List<String> key = spec.columns().sourceNames(spec.key());
    RunningExport keys =
        filter instanceof RowFilter.Since && spec.mode().deleteMissing()
            ? add(spec, new RowFilter.Only(key))
            : null;
    return exports -> {
      ExportedFiles files = await(spec, rows, exports);
      return inputs.table(
          spec, filter, files, keys == null ? null : await(spec, keys, exports), next);
    };
  }

  private RunningExport add(TableSpec spec, @Nullable RowFilter filter) {
    SourceTable described = inputs.describe(spec, filter);
    boolean keys = filter instanceof RowFilter.Only;
    RunningExport export =
        new RunningExport(
            spec,
            described,
            keys ? described.columns() : inputs.exportedColumns(spec, described),
            services.writer().patternOf(run.id(), spec.name(), keys),
            run.parameters());
    all.add(export);
    return export;
  }

  private ExportedFiles await(TableSpec spec, RunningExport export, Exports exports) {
    while (true) {
      ExportStatus status = export.poll(exports);
      if (status instanceof ExportStatus.Done done) {
        Optional.ofNullable(done.caveat()).ifPresent(warnings::add);
        List<ExportedFiles.File> files =
            done.written().stream()
                .map(shard -> new ExportedFiles.File(shard.object(), shard.rows(), shard.losses()))
                .toList();
        String summary =
            "exported %s in %s"
                .formatted(
                    Spelling.counted(done.rows(), "row"), Spelling.counted(files.size(), "shard"));
        report(Event.Level.INFO, export, summary);
        return inputs.exported(
            spec, export.described().query(), export.columns(), files, done.rows());
      }
      if (status instanceof ExportStatus.Failed failed) {
        export.requireRetry(failed);
        report(Event.Level.WARNING, export, failed.cause() + " Exporting again.");
        // The files may belong to a process that has taken the run over. This write throws if so.
        journal.write(journal.state());
        export.reset(services.store());
      }
      journal.requireHeld();
      services.reporter().offer(() -> progress(exports));
      Deadline.sleep(POLL);
    }
  }

  private List<Progress> progress(Exports exports) {
    for (RunningExport export : rowExports) {
      try {
        export.poll(exports);
      } catch (SwaploadException e) {
        // The table's own wait meets the failure again, and reports it under that table's name.
      }
    }
    return rowExports.stream()
        .map(export -> export.progress(inputs.previousRows(export.table())))
        .toList();
  }

  private @Nullable Watermark nextWatermark(
      TableSpec spec, @Nullable Watermark previous, SourceTable source) {
    ModeSpec.Since since = spec.mode().since();
    if (since == null) {
      return null;
    }
    SourceColumn column =
        Bounds.named(spec.columns().ruleOf(since.column()).sourceName(), "since", source.columns());
    return Watermarks.after(
        Digests.watermarkOrigin(job, spec, run.parameters()),
        previous,
        source,
        since,
        Watermarks.limit(column.type().kind(), source.describedAt(), job.timezone()));
  }

  private void report(Event.Level level, RunningExport export, String message) {
    services
        .reporter()
        .report(new Event(level, job.name(), run.id(), export.table(), null, message));
  }
}
