package dev.swapload.target.database.inplace;

import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.BulkLoader;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.RowJudge;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.util.MemoryBudget;
import dev.swapload.value.TargetColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Implements the parts of a {@link RowJudge} that are the same on every engine. */
public abstract class SqlRowJudge implements RowJudge {

  private final StatementScope scope;

  protected SqlRowJudge(StatementScope scope) {
    this.scope = scope;
  }

  protected final Sql sql() {
    return scope.sql();
  }

  protected final Schemas schemas() {
    return scope.schemas();
  }

  /** Returns whether a rule was refused since the table lacks something that the rule needs. */
  protected abstract boolean isInapplicable(SqlFailure failure);

  /**
   * Prepares the schema for the trial table, and returns the job's schemas with it in place of the
   * import schema.
   */
  protected abstract Schemas trialSchemas();

  protected abstract Importer importer(Schemas schemas);

  @Override
  public final void addRules(String table, List<String> clauses) {
    add(scope.imported(table), clauses);
  }

  private void add(String quotedTable, List<String> clauses) {
    for (String clause : clauses) {
      try {
        sql().execute("ALTER TABLE " + quotedTable + " " + clause);
      } catch (SqlFailure e) {
        // The publish still applies such a rule, to the whole row.
        if (!isInapplicable(e)) {
          throw e;
        }
      }
    }
  }

  @Override
  public final TableDefinition defineKeys(String name, String liveTable, List<String> key) {
    String quoted = scope.imported(name);
    List<String> create =
        new ArrayList<>(
            scope.engine().createLike(quoted, liveTable, key, List.of(), /* domains= */ false));
    create.add(scope.engine().addKey(quoted, name, key, /* unique= */ false));
    create.addAll(scope.engine().restrictToOwner(quoted));
    return new TableDefinition(name, false, TableDefinition.ABSENT, create, List.of(), List.of());
  }

  @Override
  public final Trial openTrial(TableDefinition staged, List<String> loaded, List<String> rules) {
    Schemas schemas = trialSchemas();
    String name = "trial";
    String quoted = scope.dialect().quote(schemas.importing(), name);
    Runnable drop = () -> sql().execute("DROP TABLE IF EXISTS " + quoted);
    drop.run();
    List<String> create =
        staged.create().stream()
            .map(each -> each.replace(scope.imported(staged.name()), quoted))
            .toList();
    List<TargetColumn> live = staged.exists() ? scope.liveColumns(staged.name()) : List.of();
    if (staged.exists()) {
      // The real definition has partitions and sequences, whose names a run may be using.
      scope
          .engine()
          .createLike(quoted, staged.name(), loaded, List.of(), /* domains= */ true)
          .forEach(sql()::execute);
      create.stream()
          .filter(each -> each.startsWith("ALTER TABLE " + quoted + " ADD COLUMN "))
          .forEach(sql()::execute);
    } else {
      create.forEach(sql()::execute);
    }
    add(quoted, rules);
    // A later file may have a column that the first lacks. Such columns are added after the rules,
    // so that no rule judges their NULLs.
    add(
        quoted,
        live.stream()
            .filter(
                column ->
                    !loaded.contains(column.name()) && column.fill() == TargetColumn.Fill.NONE)
            .map(column -> "ADD COLUMN " + scope.quote(column.name()) + " " + column.declaredType())
            .toList());
    Map<String, TargetColumn> columns = new LinkedHashMap<>();
    live.forEach(column -> columns.put(column.name(), column));
    scope
        .catalog()
        .columns(schemas.importing(), name)
        .forEach(column -> columns.putIfAbsent(column.name(), column));
    return new Trial() {
      @Override
      public List<TargetColumn> columns() {
        return List.copyOf(columns.values());
      }

      @Override
      public BulkLoader loader(List<TargetColumn> sent) {
        return importer(schemas).loaders(name).open(sent, MemoryBudget.SORT_BYTES);
      }

      @Override
      public void empty() {
        sql().execute("TRUNCATE TABLE " + quoted);
      }

      @Override
      public void close() {
        drop.run();
      }
    };
  }
}
