package dev.swapload.target.database.planner;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Mode;
import dev.swapload.job.TableSpec;
import dev.swapload.run.RunRequest;
import dev.swapload.run.append.Batch;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceTable;
import dev.swapload.store.StoredObject;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.engine.InPlaceTable;
import dev.swapload.target.database.engine.InPlaceWriter;
import dev.swapload.target.database.engine.LiveTable;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.target.database.ledger.AppendedBatches;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.plan.ColumnCoverage;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.target.database.plan.PublishMethod;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.TransformStep;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans one table, as a swap or as a change in place. */
final class TablePlanner {
  private final Planning planning;
  private final TableInput input;
  private final TableSpec spec;
  private final CatalogReader catalog;
  private final List<TargetColumn> columns;
  private final SourceColumns sourceColumns;
  private final ColumnCoverage coverage;
  private final ChangePlanner changes;

  /** The live table's name is as the server spells it, or null if there is none. */
  private TablePlanner(
      Planning planning,
      TableInput input,
      @Nullable String live,
      List<String> obstacles,
      String verb) {
    requireNone(obstacles, verb);
    this.planning = planning;
    this.input = input;
    spec = input.spec();
    catalog = planning.session().catalog(planning.schemas());
    columns = live == null ? List.of() : catalog.columns(planning.schemas().live(), live);
    if (spec.checks().maxRejects() != null) {
      planning.session().rowJudge(planning.schemas()).requireRightsForRejects();
    }
    sourceColumns = SourceColumns.of(input, columns, planning);
    coverage = new LostColumns(planning, spec, columns).check(sourceColumns);
    input.previewFiles(planning, columns);
    Map<String, Kind> types = new LinkedHashMap<>(sourceColumns.kinds());
    columns.forEach(column -> types.replace(column.name(), ChangePlanner.kindOf(column.type())));
    changes =
        new ChangePlanner(
            planning.job(), planning.request().parameters(), input, types, sourceColumns.kinds());
  }

  /** Plans a table in mode replace, or one of any mode that does not exist yet. */
  static TablePlan swapped(
      Planning planning, TableInput input, @Nullable LiveTable live, @Nullable String version) {
    return new TablePlanner(
            planning,
            input,
            live == null ? null : live.definition().name(),
            live == null ? List.of() : live.obstacles(),
            "swapped")
        .swap(live, version);
  }

  /** Plans a table that is changed in place. The list has that table, and then any helper of it. */
  static List<TablePlan> inPlace(
      Planning planning,
      TableInput input,
      InPlaceTable live,
      List<String> obstacles,
      @Nullable String version) {
    return new TablePlanner(planning, input, live.name(), obstacles, "changed in place")
        .changeInPlace(live, version);
  }

  /** Makes the checks that do not depend on the source's columns, which are not known yet. */
  static void checkWithoutColumns(
      RunRequest request,
      TableSpec spec,
      @Nullable LiveTable live,
      @Nullable InPlaceTable inPlace,
      List<String> replaced) {
    if (inPlace != null) {
      requireNone(InPlaceObstacles.of(inPlace, spec.mode(), replaced, request), "changed in place");
      List<String> key = spec.key().isEmpty() ? inPlace.primaryKey() : spec.key();
      if (needsKey(spec)
          && inPlace.uniqueKeys().stream().noneMatch(unique -> unique.size() == key.size())) {
        throw noUniqueKey(spec, key);
      }
    } else if (live != null) {
      requireNone(live.obstacles(), "swapped");
    } else {
      requireKeyOfNewTable(spec, spec.key());
    }
  }

  private static void requireNone(List<String> obstacles, String verb) {
    if (!obstacles.isEmpty()) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(
          "it cannot be %s safely: %s.", verb, String.join("; ", obstacles));
    }
  }

  /**
   * A sync can do without a key, unless the job has named one or needs one for {@code latest_by}.
   */
  private static boolean needsKey(TableSpec spec) {
    Mode mode = spec.mode().mode();
    return mode == Mode.MERGE
        || (mode == Mode.SYNC && (!spec.key().isEmpty() || spec.mode().latestBy() != null));
  }

  private static void requireKeyOfNewTable(TableSpec spec, List<String> key) {
    if (needsKey(spec) && key.isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "it does not exist yet, and %s needs a key. Set key to the columns that identify a row.",
          optionNeedingKey(spec));
    }
  }

  private static String optionNeedingKey(TableSpec spec) {
    return spec.mode().mode() == Mode.MERGE ? "mode merge" : "latest_by";
  }

  private static SwaploadException noUniqueKey(TableSpec spec, List<String> key) {
    if (key.isEmpty()) {
      return ErrorCode.TABLE_UNSUPPORTED.exception(
          "it has no primary key, and %s needs a key. Set key to the columns of a unique index.",
          optionNeedingKey(spec));
    }
    return ErrorCode.TABLE_UNSUPPORTED.exception(
        "mode %s needs a primary key or a unique index on just (%s). Create one%s.",
        spec.mode().mode().word(),
        String.join(", ", key),
        spec.mode().mode() == Mode.SYNC && spec.mode().latestBy() == null
            ? ", or remove key from the job"
            : "");
  }

  /** Leaves out the files that were appended before, since they say nothing of today's columns. */
  static TableInput withNewFiles(Planning planning, TableInput input) {
    Ledger ledger = planning.session().ledger();
    if (input.spec().mode().mode() != Mode.APPEND
        || input.source() != null
        || !ledger.schema().exists()) {
      return input;
    }
    List<StoredObject> fresh =
        AppendedBatches.of(ledger, planning.schemas(), input.name())
            .newAmong(input.files(), planning.store());
    if (fresh.isEmpty()) {
      planning.warn(Batch.noNewFilesWarning(input.name()));
      return input;
    }
    return input.withFiles(fresh);
  }

  private TablePlan swap(@Nullable LiveTable live, @Nullable String version) {
    if (live == null) {
      NewTables created = new NewTables(planning, input, sourceColumns);
      NewTable table = created.table();
      requireKeyOfNewTable(spec, table.key());
      // MySQL's text types depend on the keys, so the incoming table gets those of the key as well.
      TransformStep transformStep =
          transformStep(table.key(), () -> catalog.define(table.withRepeatedKeys(incomingName())));
      TableDefinition definition = catalog.define(table);
      created.reportOmissions();
      return plan(definition, List.of(), version, transformStep, null);
    }
    List<SourceColumn> added = spec.transform() == null ? sourceColumns.added() : List.of();
    return plan(
        added.isEmpty()
            ? live.definition()
            : catalog.extend(
                live.definition(), new NewTables(planning, input, sourceColumns).addedColumns()),
        added.stream().map(SourceColumn::name).toList(),
        version,
        transformStep(List.of(), live::definition),
        null);
  }

  private List<TablePlan> changeInPlace(InPlaceTable live, @Nullable String version) {
    if (spec.transform() == null && !sourceColumns.added().isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "new_columns: add works only in mode replace. Add %s to the table first.",
          sourceColumns.added().stream().map(SourceColumn::name).collect(joining(", ")));
    }
    InPlaceWriter inPlaceWriter = planning.inPlaceWriter();
    boolean merges = spec.mode().mode().merges();
    List<String> rowKey = needsKey(spec) ? mergeKey(live) : loadedKey(live);
    List<String> key = merges ? rowKey : List.of();
    if (spec.losesUnchangedRows(key)) {
      throw ErrorCode.INVALID_JOB.exception(
          "its key holds the run's date or time, so delete_missing would delete the rows that since"
              + " does not export. Remove since.");
    }
    Map<String, String> stored = new LinkedHashMap<>();
    columns.stream()
        .filter(column -> column.fill() != TargetColumn.Fill.GENERATED)
        .forEach(column -> stored.put(column.name(), column.declaredType()));
    String latestBy = spec.mode().latestBy();
    boolean needsKeysTable = spec.mode().deleteMissing() && input.isPartial();
    InPlaceChange change =
        new InPlaceChange(
            sourceColumns.loaded(),
            stored,
            rowKey,
            spec.mode().deleteMissing(),
            input.isPartial() && latestBy != null ? changes.loaded(latestBy, "latest_by") : null,
            needsKeysTable ? SideTables.keys(spec.name()) : null,
            planning.job().publish().keepOld()
                ? SideTables.undo(spec.name(), planning.runId())
                : null,
            spec.mode().cascades(),
            InPlaceObstacles.loadsChildren(live, planning.request()),
            null);
    TablePlan table =
        plan(
            inPlaceWriter.defineImportTable(spec.name(), live.name(), change.loaded(), key, merges),
            List.of(),
            version,
            transformStep(
                key,
                () ->
                    inPlaceWriter.defineImportTable(
                        incomingName(), live.name(), change.loaded(), key, false)),
            change);
    if (table.comparedColumns().isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "it has no key, and every column has compare: false. A sync needs at least one column to"
              + " compare.");
    }
    List<String> cascadingKeys = inPlaceWriter.dryRun(table);
    if (planning.isCheck()) {
      if (table.syncsWholeRows()) {
        planning.warn(
            "Table %s has no unique key among its loaded columns, so a sync deletes a row that has changed and inserts it again."
                .formatted(spec.name()));
      }
      cascadingKeys.forEach(sentence -> planning.warn("Table " + spec.name() + ": " + sentence));
    }
    return needsKeysTable ? List.of(table, keysTable(inPlaceWriter, live, key)) : List.of(table);
  }

  private TablePlan keysTable(InPlaceWriter inPlaceWriter, InPlaceTable live, List<String> key) {
    RowFilter onlyKeys = new RowFilter.Only(spec.columns().sourceNames(key));
    SourceTable keys =
        planning
            .services()
            .source()
            .describe(planning.request().ofSource(planning.runId(), spec, onlyKeys));
    planning.billedBeyondExport().put(spec.name(), keys.billedBytes());
    return TablePlan.helper(
        inPlaceWriter.defineImportTable(
            SideTables.keys(spec.name()), live.name(), key, key, spec.mode().latestBy() == null),
        keys.query(),
        keys.columns(),
        spec.format(),
        spec.columns());
  }

  private List<String> mergeKey(InPlaceTable live) {
    List<String> key =
        (spec.key().isEmpty() ? live.primaryKey() : spec.key())
            .stream().map(column -> changes.loaded(column, "its key")).toList();
    if (live.uniqueKeys().stream()
        .noneMatch(unique -> Set.copyOf(unique).equals(Set.copyOf(key)))) {
      throw noUniqueKey(spec, key);
    }
    return key;
  }

  /**
   * Returns the unique key by which a sync, or the rollback of an append, finds rows. It is empty
   * if the table has none.
   */
  private List<String> loadedKey(InPlaceTable live) {
    List<String> required =
        columns.stream().filter(column -> !column.nullable()).map(TargetColumn::name).toList();
    return live.uniqueKeys().stream()
        .filter(key -> sourceColumns.loaded().containsAll(key) && required.containsAll(key))
        .findFirst()
        .orElse(List.of());
  }

  /** Returns null if the shards load straight into the import table. */
  private @Nullable TransformStep transformStep(
      List<String> key, Supplier<TableDefinition> likeTheTable) {
    String latestBy = spec.mode().latestBy();
    if (spec.transform() == null && latestBy == null) {
      return null;
    }
    TableDefinition incoming =
        spec.transform() == null
            ? likeTheTable.get()
            : planning
                .inPlaceWriter()
                .restrictToOwner(
                    catalog.define(
                        new NewTable(incomingName(), sourceColumns.added(), List.of(), List.of())));
    return new TransformStep(
        incoming,
        sourceColumns.loaded(),
        spec.transform(),
        key,
        latestBy == null ? null : changes.loaded(latestBy, "latest_by"),
        sourceColumns.added().stream()
            .filter(column -> column.type().kind() == Kind.TIMESTAMP)
            .map(SourceColumn::name)
            .toList());
  }

  private String incomingName() {
    return SideTables.incoming(spec.name());
  }

  private TablePlan plan(
      TableDefinition definition,
      List<String> added,
      @Nullable String version,
      @Nullable TransformStep transformStep,
      @Nullable InPlaceChange change) {
    SourceTable source = input.source();
    TablePlan table =
        new TablePlan(
            definition,
            source == null ? null : source.query(),
            sourceColumns.declared(),
            input.patterns(),
            spec.format(),
            sourceColumns.rules(),
            added,
            spec.checks(),
            version,
            transformStep,
            change == null
                ? new PublishMethod.Swap(changes.plan())
                : new PublishMethod.InPlace(changes.plan(), change),
            input.fileRules(),
            coverage);
    if (source == null && planning.isCheck()) {
      new FilePreview(planning, input, columns).compareEveryFile(table, sourceColumns.added());
    }
    return table.appends() && table.changesInPlace() ? withoutAppended(table) : table;
  }

  private TablePlan withoutAppended(TablePlan table) {
    Ledger ledger = planning.session().ledger();
    String batch = table.change().batch();
    if (batch == null || !ledger.schema().exists()) {
      return table;
    }
    Optional<String> earlier =
        AppendedBatches.of(ledger, planning.schemas(), spec.name()).runThatAdded(batch);
    earlier.ifPresent(run -> planning.warn(Batch.repeatedExportWarning(spec.name(), run)));
    return earlier.isPresent() ? table.withoutExport() : table;
  }
}
