package dev.swapload.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swapload.engine.Inspector;
import dev.swapload.engine.LiveTable;
import dev.swapload.engine.Session;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Format;
import dev.swapload.format.Formats;
import dev.swapload.format.ShardReader;
import dev.swapload.job.Job;
import dev.swapload.job.RunParameters;
import dev.swapload.job.Schemas;
import dev.swapload.job.TableSpec;
import dev.swapload.ledger.Checkpoint;
import dev.swapload.plan.Plan;
import dev.swapload.plan.TableDefinition;
import dev.swapload.plan.TablePlan;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.TargetColumn;
import dev.swapload.source.SourceTable;
import dev.swapload.store.StoredObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Resolves a job into a plan, and refuses what could not be published, before any export. */
final class Planner {
  private final Services services;
  private final Job job;
  private final RunParameters parameters;
  private final List<String> warnings = new ArrayList<>();

  /** What the source or the store says of a table. Exactly one of them has said anything. */
  private record Input(
      TableSpec spec,
      @Nullable SourceTable source,
      List<String> patterns,
      List<StoredObject> files) {
    long bytes() {
      return source != null ? source.bytes() : files.stream().mapToLong(StoredObject::size).sum();
    }
  }

  Planner(Services services, Job job, RunParameters parameters) {
    this.services = services;
    this.job = job;
    this.parameters = parameters;
  }

  Plan plan(String runId, List<TableSpec> specs) {
    List<Input> inputs = new ArrayList<>(forEachTable(specs, TableSpec::name, this::describe));
    inputs.sort(Comparator.comparingLong(Input::bytes).reversed());
    Schemas schemas = job.target().schemas();
    // Connected only now: describing many tables can outlast an idle connection.
    try (Session session = services.database().connect()) {
      Inspector inspector = session.inspector(schemas);
      warnings.addAll(inspector.checkServer());
      Map<String, LiveTable> live =
          inspector.liveTables(specs.stream().map(TableSpec::name).toList());
      List<TablePlan> tables =
          forEachTable(
              inputs,
              input -> input.spec().name(),
              input -> planTable(inspector, input, live.get(input.spec().name())));
      return new Plan(
          schemas, job.workers(), job.publish(), parameters, staged(runId, inputs), tables);
    }
  }

  List<String> warnings() {
    return warnings;
  }

  /** Goes on past a refusal, so that one run reports every table that needs attention. */
  private static <T, R> List<R> forEachTable(
      List<T> tables, Function<T, String> name, Function<T, R> work) {
    List<R> results = new ArrayList<>();
    List<SwaploadException> refusals = new ArrayList<>();
    for (T table : tables) {
      try {
        results.add(work.apply(table));
      } catch (SwaploadException e) {
        SwaploadException located = e.at("Table " + name.apply(table));
        if (e.code().isTransient()) {
          throw located;
        }
        refusals.add(located);
      }
    }
    if (!refusals.isEmpty()) {
      String all = refusals.stream().map(SwaploadException::getMessage).collect(joining("\n"));
      throw new SwaploadException(refusals.get(0).code(), all, refusals.get(0));
    }
    return results;
  }

  private Input describe(TableSpec spec) {
    if (spec.files().isEmpty()) {
      SourceTable source =
          services.source().describe(requireNonNull(job.source()), spec, parameters);
      return new Input(spec, source, List.of(), List.of());
    }
    List<String> patterns =
        spec.files().stream().map(path -> path.render(spec.name(), parameters)).toList();
    List<StoredObject> files = ShardListing.ofFiles(services.store(), patterns);
    files.forEach(file -> Formats.choose(file.uri(), spec.format()));
    return new Input(spec, null, patterns, files);
  }

  private TablePlan planTable(Inspector inspector, Input input, @Nullable LiveTable live) {
    TableSpec spec = input.spec();
    TableDefinition definition;
    if (live == null) {
      definition = inspector.define(NewTables.of(spec, sourceColumns(input, List.of())));
    } else {
      if (!live.obstacles().isEmpty()) {
        throw new SwaploadException(
            ErrorCode.TABLE_UNSUPPORTED,
            "it cannot be swapped safely: " + String.join("; ", live.obstacles()) + ".");
      }
      definition = live.definition();
      List<TargetColumn> target =
          inspector.columns(job.target().schemas().live(), definition.name());
      List<SourceColumn> source = sourceColumns(input, target);
      if (!source.isEmpty()) {
        ColumnMapping.match(source, target);
      }
    }
    SourceTable source = input.source();
    return new TablePlan(
        definition,
        source == null ? null : source.query(),
        source == null ? List.of() : source.columns(),
        input.patterns(),
        spec.format(),
        spec.expectedRows());
  }

  /** For files, those of the first one that has any. Each shard is matched again when it loads. */
  private List<SourceColumn> sourceColumns(Input input, List<TargetColumn> target) {
    if (input.source() != null) {
      return input.source().columns();
    }
    for (StoredObject file : input.files()) {
      Format format = Formats.choose(file.uri(), input.spec().format());
      List<SourceColumn> declared =
          input.spec().format().header() ? List.of() : ColumnMapping.positional(target);
      try (ShardStream stream = new ShardStream(services.store(), file, new Checkpoint(0, 0, 0));
          ShardReader reader = format.open(stream, declared)) {
        if (!reader.columns().isEmpty()) {
          return reader.columns();
        }
      } catch (SwaploadException e) {
        throw e.at("shard " + file.uri());
      }
    }
    return List.of();
  }

  private Plan.@Nullable Staged staged(String runId, List<Input> inputs) {
    List<Instant> described = new ArrayList<>();
    List<String> unpinned = new ArrayList<>();
    for (Input input : inputs) {
      if (input.source() != null) {
        described.add(input.source().describedAt());
        if (!input.source().query().readsSnapshot()) {
          unpinned.add(input.spec().name());
        }
      }
    }
    if (described.isEmpty()) {
      return null;
    }
    if (described.size() > 1 && !unpinned.isEmpty()) {
      warnings.add(
          "Read when their export runs, and not as of the run's one instant: %s. A view cannot be read as of an instant; a query can, with @snapshot_time."
              .formatted(String.join(", ", unpinned)));
    }
    // The latest, by when every table is known to have existed.
    return new Plan.Staged(ShardLocation.runFolder(job, runId), Collections.max(described));
  }
}
