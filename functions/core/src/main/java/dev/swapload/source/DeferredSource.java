package dev.swapload.source;

import dev.swapload.job.RunParameters;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.util.Lazy;
import dev.swapload.value.SourceColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Connects to a source only when it is asked something, so a job of files makes no client. */
public record DeferredSource(Supplier<Source> source) implements Source {
  @Override
  public List<Listed> tables(SourceSpec spec, RunParameters parameters) {
    return source.get().tables(spec, parameters);
  }

  @Override
  public SourceTable describe(SourceRequest request) {
    return source.get().describe(request);
  }

  @Override
  public SourceDefinition definition(SourceRequest request) {
    return source.get().definition(request);
  }

  @Override
  public @Nullable String version(TableSpec table) {
    return source.get().version(table);
  }

  @Override
  public Exports open(List<ExportQuery> queries) {
    return new DeferredExports(new Lazy<>(() -> source.get().open(queries)));
  }

  @Override
  public void cancel(Export export) {
    source.get().cancel(export);
  }

  @Override
  public Optional<Baselines> baselines() {
    return source.get().baselines();
  }

  @Override
  public Optional<ExportTasks> tasks() {
    return source.get().tasks();
  }

  /** Opens the exports on first use, so a run whose exports are done resumes without its source. */
  private record DeferredExports(Lazy<Exports> exports) implements Exports {
    @Override
    public ExportStatus ensureStarted(Export export) {
      return exports.get().ensureStarted(export);
    }

    @Override
    public List<NativeColumn> nativeColumns(Export export, List<SourceColumn> exported) {
      return exports.get().nativeColumns(export, exported);
    }

    @Override
    public List<@Nullable String> aggregates(
        Export export,
        List<SourceColumn> columns,
        List<ColumnAggregate> aggregates,
        Runnable stillWaiting) {
      return exports.get().aggregates(export, columns, aggregates, stillWaiting);
    }

    @Override
    public void close() {
      exports.ifMade(Exports::close);
    }
  }
}
