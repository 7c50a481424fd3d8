package dev.swapload.target.database.inplace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import dev.swapload.error.ErrorCode;
import dev.swapload.report.RowChanges;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.InPlaceTable;
import dev.swapload.target.database.engine.InPlaceWriter;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Json;
import dev.swapload.value.TargetColumn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Changes tables in place on any engine, through its {@link InPlaceDialect}. */
public record SqlInPlaceWriter(StatementScope scope) implements InPlaceWriter {
  @Override
  public Optional<InPlaceTable> describe(String table) {
    return scope.constraints().describe(table);
  }

  @Override
  public TableDefinition defineImportTable(
      String name, String liveTable, List<String> columns, List<String> key, boolean unique) {
    // With NOT NULL here, a NULL is refused during the load, when its shard and row are known.
    List<String> required =
        scope.liveColumns(liveTable).stream()
            .filter(column -> !column.nullable() || key.contains(column.name()))
            .map(TargetColumn::name)
            .filter(columns::contains)
            .toList();
    String staged = scope.imported(name);
    return restrictToOwner(
        new TableDefinition(
            name,
            false,
            TableDefinition.ABSENT,
            scope.engine().createLike(staged, liveTable, columns, required, /* domains= */ true),
            key.isEmpty() ? List.of() : List.of(scope.engine().addKey(staged, name, key, unique)),
            List.of(scope.engine().analyze(staged))));
  }

  @Override
  public TableDefinition restrictToOwner(TableDefinition table) {
    TableDefinition closed = table;
    for (String statement : scope.engine().restrictToOwner(scope.imported(table.name()))) {
      closed = closed.thenCreating(statement);
    }
    return closed;
  }

  @Override
  public List<String> dryRun(TablePlan table) {
    StatementScope scope = this.scope.forTable(table.name());
    Change change = table.change();
    InPlaceChange inPlace = table.inPlace();
    String live = scope.live(table.name());
    Change.Window window = change.window();
    LiveRows rows = new LiveRows(scope, table.name());
    List<String> settable = rows.settable(inPlace.loaded());
    List<String> statements = new ArrayList<>();
    statements.add(rows.insertion(live, inPlace.loaded(), "false"));
    statements.add(scope.engine().delete(live, window == null ? "false" : scope.inWindow(window)));
    if (!settable.isEmpty()) {
      statements.add(scope.engine().update(live, live, settable, "false"));
    }
    Supplier<Boolean> explain =
        () -> {
          statements.forEach(statement -> scope.sql().execute("EXPLAIN " + statement));
          return true;
        };
    try {
      scope.sql().transaction(() -> scope.engine().changingAsUser(inPlace.key(), explain));
    } catch (SqlFailure e) {
      throw e.at(
          "mode "
              + change.mode().word()
              + " needs SELECT, INSERT, UPDATE and DELETE on it"
              + scope.engine().missingGrant(e).map(" (%s)"::formatted).orElse("")
              + (window == null || window.where() == null ? "" : ", and a valid window.where"));
    }
    return change.mode().merges() ? new Cascades(scope, table.name(), inPlace).atRisk() : List.of();
  }

  @Override
  public void createUndoTable(TablePlan table) {
    UndoTable undo = new UndoTable(scope, scope.schemas().old(), table.inPlace());
    scope
        .sql()
        .inTransaction(
            () -> {
              scope.sql().execute("DROP TABLE IF EXISTS " + undo.name());
              undo.definition(table.name()).forEach(scope.sql()::execute);
              scope.dialect().restrictToGrantees(scope.sql(), undo.name());
            });
  }

  @Override
  public Optional<SwapOutcome.Blocked> attempt(List<String> tables, Runnable work) {
    return scope.engine().attempt(tables, () -> scope.sql().inTransaction(work));
  }

  @Override
  public Map<String, RowChanges> apply(
      List<TablePlan> tables, Duration lockBudget, Consumer<String> warnings) {
    Map<String, TableApply> steps =
        begin(tables, lockBudget, table -> new TableApply(scope, table));
    Set<String> withTriggers = withTriggers(steps.keySet());
    if (withTriggers.isEmpty() && steps.values().stream().noneMatch(TableApply::reachesOtherRows)) {
      steps.values().forEach(TableApply::expectNoSideEffects);
    }
    Map<String, RowChanges> changes = change(steps, withTriggers);
    steps.forEach(
        (name, step) -> {
          RowChanges rows = requireNonNull(changes.get(name));
          if (step.change.mode().merges()
              && withTriggers.contains(name)
              && rows.inserted() + rows.updated() > 0) {
            step.asUser(step::unsettledColumns)
                .forEach(column -> warnings.accept(unsettledWarning(name, column)));
          }
          step.runAsUser(() -> step.digests.record(rows.inserted()));
        });
    return changes;
  }

  private static String unsettledWarning(String table, String column) {
    return "Table %s: column \"%s\" never settles. A trigger sets it to a value that differs from the source's, so each run writes the same rows again. To leave it out of the comparison, set columns: {%s: {compare: false}}."
        .formatted(table, column, Json.write(column));
  }

  @Override
  public Map<String, RowChanges> undo(List<TablePlan> tables, Duration lockBudget, boolean forced) {
    Map<String, TableUndo> steps =
        begin(tables, lockBudget, table -> new TableUndo(scope, table, forced));
    steps.values().forEach(step -> step.runAsUser(step::requireNoLaterWrites));
    return change(steps, withTriggers(steps.keySet()));
  }

  /**
   * Tables with triggers go first, since a trigger may write to another table of the run, which
   * then still ends up like its source.
   */
  private Map<String, RowChanges> change(
      Map<String, ? extends TableChange> steps, Set<String> withTriggers) {
    Map<Boolean, List<ForeignKeyOrder>> hasTriggers =
        ForeignKeyOrder.groups(steps.keySet(), name -> describe(name).orElseThrow().references())
            .stream()
            .collect(partitioningBy(group -> !Collections.disjoint(group.tables(), withTriggers)));
    Map<String, RowChanges> changes = new HashMap<>();
    for (boolean triggers : List.of(true, false)) {
      List<GroupChange> groups =
          requireNonNull(hasTriggers.get(triggers)).stream()
              .map(group -> new GroupChange(scope, group, steps))
              .toList();
      groups.forEach(group -> changes.putAll(group.run()));
      boolean fired =
          triggers
              && withTriggers.stream().anyMatch(name -> !RowChanges.NONE.equals(changes.get(name)));
      groups.forEach(group -> group.mendSideEffects(fired));
    }
    scope.changingAsUser(
        List.of(),
        () -> {
          scope.constraints().checkDeferredConstraints();
          return true;
        });
    return changes;
  }

  private Set<String> withTriggers(Set<String> tables) {
    return tables.stream().filter(scope.constraints()::hasTriggers).collect(toSet());
  }

  private <S extends TableChange> Map<String, S> begin(
      List<TablePlan> tables, Duration lockBudget, Function<TablePlan, S> stepsOf) {
    scope.engine().beginChanges(lockBudget);
    tables.forEach(this::lockDefinition);
    Map<String, S> steps = new TreeMap<>();
    tables.forEach(table -> steps.put(table.name(), stepsOf.apply(table)));
    return steps;
  }

  /**
   * Reads the table, which locks out migrations until the commit, and throws if a column's type has
   * changed. The new type could round a value silently.
   */
  private void lockDefinition(TablePlan table) {
    Map<String, String> now = new HashMap<>();
    if (describe(table.name()).isPresent()) {
      scope.count(scope.live(table.name()) + " WHERE false");
      scope
          .liveColumns(table.name())
          .forEach(column -> now.put(column.name(), column.declaredType()));
    }
    if (!now.entrySet().containsAll(table.inPlace().stored().entrySet())) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "A column of %s was dropped or got another type after its rows were loaded. Start a new"
              + " run.",
          table.name());
    }
  }
}
