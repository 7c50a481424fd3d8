package dev.swapload.target.database.planner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.Schemas;
import dev.swapload.job.TableSpec;
import dev.swapload.report.Event;
import dev.swapload.report.Preview;
import dev.swapload.run.Findings;
import dev.swapload.run.RowFilters;
import dev.swapload.run.RunRequest;
import dev.swapload.run.SimilarTables;
import dev.swapload.run.SqlChecks;
import dev.swapload.run.Watermarks;
import dev.swapload.source.RowFilter;
import dev.swapload.source.Watermark;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.engine.InPlaceTable;
import dev.swapload.target.database.engine.LiveTable;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.plan.BaselinePlan;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.UnchangedTable;
import dev.swapload.target.database.publish.PublishedWatermarks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves a job into a plan, and refuses what could not be published, before any export. */
public final class Planner {
  /** {@code check} plans under this run id, since it begins no run. */
  public static final String CHECK_RUN_ID = "check";

  private final Services services;
  private final Job job;
  private final RunRequest request;
  private final String runId;
  private final Findings findings;
  private final Schemas schemas;
  private final List<TableInput> inputs = new ArrayList<>();
  private final Map<String, @Nullable String> versions = new HashMap<>();

  private final Map<String, Long> billedBeyondExport = new HashMap<>();
  private final List<TablePlan> loaded = new ArrayList<>();
  private final List<UnchangedTable> unchanged = new ArrayList<>();
  private final Map<String, BaselinePlan> baselines = new TreeMap<>();
  private Optional<SwaploadException> syncAdvice = Optional.empty();

  public Planner(Services services, RunRequest request, String runId, Findings findings) {
    this.services = services;
    job = request.job();
    this.request = request;
    this.runId = runId;
    this.findings = findings;
    schemas = job.database().schemas();
  }

  public Plan plan() {
    describe();
    findings.requireNoRefusal();
    // The connection is taken only now, since describing many tables can outlast an idle timeout.
    services
        .database()
        .withSession(
            session -> {
              checkServer(session);
              planTables(session);
              checkDownstream(session);
              return true;
            });
    findings.requireNoRefusal();
    for (UnchangedTable table : unchanged) {
      services
          .reporter()
          .report(
              new Event(
                  Event.Level.INFO,
                  job.name(),
                  runId,
                  table.name(),
                  null,
                  "unchanged since run " + table.publishedBy()));
    }
    return new Plan(
        schemas,
        job.workers(),
        job.pace(),
        job.publish(),
        request.parameters(),
        staged(),
        List.copyOf(loaded),
        List.copyOf(unchanged),
        job.assertions(),
        null,
        baselines);
  }

  /** Describes each table for {@code check}, whether or not it would be refused. */
  public List<Preview.Table> previews(Session session) {
    TablePreviews previews = new TablePreviews(services.store(), session, schemas);
    List<Preview.Table> tables = new ArrayList<>();
    findings.checkEachTable(
        inputs,
        TableInput::name,
        input -> tables.add(previews.of(input, skips(input.name()), billedBytes(input))));
    baselines.entrySet().stream()
        .filter(table -> table.getValue().reason() != null)
        .collect(
            groupingBy(
                table -> requireNonNull(table.getValue().reason()),
                TreeMap::new,
                Collectors.mapping(Map.Entry::getKey, joining(", "))))
        .forEach(
            (reason, names) ->
                findings.warn(
                    "A run would compare %s in full, since %s.".formatted(names, reason)));
    return tables;
  }

  public List<TablePlan> loaded() {
    return loaded;
  }

  private boolean skips(String table) {
    return unchanged.stream().anyMatch(skipped -> skipped.name().equals(table));
  }

  /** Returns zero for a table that turns out to need no export. */
  private long billedBytes(TableInput input) {
    return input.source() == null
            || skips(input.name())
            || loaded.stream()
                .anyMatch(table -> table.name().equals(input.name()) && table.export() == null)
        ? 0
        : input.source().billedBytes() + billedBeyondExport.getOrDefault(input.name(), 0L);
  }

  public void describe() {
    Map<String, Watermark> watermarks = new HashMap<>();
    Set<String> usable = readWatermarks(watermarks);
    RowFilters filters = new RowFilters(job, request.parameters());
    findings.checkEachTable(
        request.tables().stream().filter(spec -> !request.awaitsTask(spec)).toList(),
        TableSpec::name,
        spec -> {
          Watermark watermark = watermarks.get(spec.name());
          RowFilter filter = filters.of(spec, usable.contains(spec.name()) ? watermark : null);
          inputs.add(
              spec.files().isEmpty()
                  ? TableInput.describe(services, request.ofSource(runId, spec, filter), watermark)
                  : TableInput.list(services.store(), spec, request.parameters(), filter));
        });
    inputs.sort(Comparator.comparingLong(TableInput::bytes).reversed());
    findings.checkEachTable(
        inputs,
        TableInput::name,
        input -> versions.put(input.name(), input.version(services, job)));
  }

  public void checkServer(Session session) {
    session.catalog(schemas).checkServer(job.publish().waitForSnapshots()).forEach(findings::warn);
  }

  /** Call it once the tables are planned. */
  public void checkDownstream(Session session) {
    new Downstream(services, session, schemas, job.pace())
        .check(scope(), findings)
        .forEach(findings::warn);
    // The lines to paste come last, below all the reasons for them.
    syncAdvice.ifPresent(findings::refuse);
  }

  public PublishScope scope() {
    return PublishScope.of(loaded, job.publish());
  }

  /**
   * Reads the tables' watermarks into the map, and returns the tables whose export may start at
   * theirs.
   */
  private Set<String> readWatermarks(Map<String, Watermark> watermarks) {
    List<TableSpec> incremental =
        request.tables().stream().filter(spec -> spec.mode().since() != null).toList();
    Set<String> usable = new HashSet<>();
    if (incremental.isEmpty()) {
      return usable;
    }
    return services
        .database()
        .withSession(
            session -> {
              CatalogReader catalog = session.catalog(schemas);
              for (TableSpec spec : incremental) {
                Watermark watermark = PublishedWatermarks.ofLive(session, schemas, spec.name());
                if (watermark != null) {
                  watermarks.put(spec.name(), watermark);
                  if (Watermarks.holdsFor(watermark, job, spec, request.parameters())
                      && catalog.identity(schemas.live(), spec.name()).isPresent()
                      && catalog.hasRows(schemas.live(), spec.name())) {
                    usable.add(spec.name());
                  }
                }
              }
              return usable;
            });
  }

  public void planTables(Session session) {
    Planning planning =
        new Planning(
            services,
            session,
            request,
            runId,
            findings,
            billedBeyondExport,
            new HashMap<>(),
            new HashSet<>(request.tableNames()));
    Map<String, InPlaceTable> changedInPlace = new HashMap<>();
    List<TableSpec> unexported = request.tables().stream().filter(request::awaitsTask).toList();
    List<TableSpec> specs =
        Stream.concat(inputs.stream().map(TableInput::spec), unexported.stream()).toList();
    specs.stream()
        .filter(spec -> spec.mode().mode() != Mode.REPLACE)
        .forEach(
            spec ->
                session
                    .inPlaceWriter(schemas)
                    .describe(spec.name())
                    .ifPresent(table -> changedInPlace.put(spec.name(), table)));
    List<String> replaced =
        specs.stream()
            .filter(spec -> spec.mode().mode() == Mode.REPLACE)
            .map(TableSpec::name)
            .toList();
    if (job.publish().atomic()
        && !replaced.isEmpty()
        && replaced.size() < specs.size()
        && !session.publisher(schemas).swapsInTransaction()) {
      findings.refuse(
          ErrorCode.TABLE_UNSUPPORTED.exception(
              "This database cannot replace %s and change other tables in one step. Set atomic:"
                  + " false to publish in two steps, or give the replaced tables mode: sync.",
              String.join(", ", replaced)));
    }
    Map<String, LiveTable> live = session.catalog(schemas).liveTables(replaced);
    requireNoSimilarTables(
        session,
        specs.stream()
            .filter(
                spec -> !live.containsKey(spec.name()) && !changedInPlace.containsKey(spec.name()))
            .toList());
    syncAdvice = new SyncAdvice(planning, specs, live, changedInPlace).refusal();
    findings.checkEachTable(
        unexported,
        TableSpec::name,
        spec ->
            TablePlanner.checkWithoutColumns(
                request, spec, live.get(spec.name()), changedInPlace.get(spec.name()), replaced));
    findings.checkEachTable(
        List.copyOf(inputs),
        TableInput::name,
        input -> {
          InPlaceTable inPlace = changedInPlace.get(input.name());
          if (inPlace != null) {
            TableInput fresh = TablePlanner.withNewFiles(planning, input);
            inputs.replaceAll(each -> each.name().equals(input.name()) ? fresh : each);
            TablePlanner.inPlace(
                    planning,
                    fresh,
                    inPlace,
                    InPlaceObstacles.of(inPlace, input.spec().mode(), replaced, request),
                    versions.get(input.name()))
                .forEach(table -> add(planning, input, table));
            return;
          }
          LiveTable table = live.get(input.name());
          // Tables that foreign keys join are replaced together, so none of them is skipped as
          // unchanged.
          String version = table != null && table.linked() ? null : versions.get(input.name());
          add(planning, input, TablePlanner.swapped(planning, input, table, version));
        });
    List<String> names = loaded.stream().map(TablePlan::name).toList();
    findings.check(
        () ->
            SqlChecks.of(
                    planning.job().assertions(), loaded.stream().map(TablePlan::checks).toList())
                .refuseViews(
                    () -> session.checkQueries(schemas).viewsReading(names), schemas.live()));
  }

  private void requireNoSimilarTables(Session session, List<TableSpec> created) {
    if (!created.isEmpty()) {
      SimilarTables similar =
          new SimilarTables(session.catalog(schemas).tableNames(), request.jobsTableNames());
      findings.checkEachTable(created, TableSpec::name, similar::requireNone);
    }
  }

  private void add(Planning planning, TableInput input, TablePlan table) {
    Optional<UnchangedTable> same =
        TableVersions.findUnchanged(planning.session(), schemas, table, input.files());
    if (same.isPresent()) {
      unchanged.add(same.get());
    } else {
      input.requireAffordable();
      loaded.add(table);
      BaselinePlanner.of(planning, input, table)
          .ifPresent(
              planner -> {
                BaselinePlan baseline = planner.plan();
                baselines.put(table.name(), baseline);
                Optional.ofNullable(baseline.changes())
                    .map(planner::goneKeys)
                    .ifPresent(loaded::add);
              });
    }
  }

  private Plan.@Nullable Staged staged() {
    if (loaded.stream().allMatch(table -> table.export() == null)) {
      return null;
    }
    List<Instant> described = new ArrayList<>();
    List<String> unpinned = new ArrayList<>();
    for (TableInput input : inputs) {
      if (input.source() != null) {
        described.add(input.source().describedAt());
        if (!input.source().query().readsSnapshot()) {
          unpinned.add(input.name());
        }
      }
    }
    if (described.size() > 1 && !unpinned.isEmpty()) {
      findings.warn(
          "These tables are read when their export runs, and not as of the run's one instant: %s. That happens to a view, and to a table that has a streaming buffer, max_staleness or no time travel, which row-level access policies turn off. A query can read as of the instant with FOR SYSTEM_TIME AS OF @snapshot_time."
              .formatted(String.join(", ", unpinned)));
    }
    // The snapshot is the latest of these times, by when every table is known to have existed.
    return new Plan.Staged(ShardLocation.runFolder(job, runId), Collections.max(described));
  }
}
