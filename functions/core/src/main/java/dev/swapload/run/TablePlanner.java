package dev.swapload.run;

import dev.swapload.engine.Inspector;
import dev.swapload.engine.LiveTable;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Schemas;
import dev.swapload.job.TableSpec;
import dev.swapload.plan.TableDefinition;
import dev.swapload.plan.TablePlan;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.SourceType;
import dev.swapload.source.SourceTable;
import dev.swapload.store.Store;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fits one table's source to the live table, or to a new one. */
record TablePlanner(Store store, Inspector inspector, Schemas schemas, Consumer<String> warnings) {
  TablePlan plan(TableInput input, @Nullable LiveTable live, @Nullable String version) {
    if (live != null && !live.obstacles().isEmpty()) {
      throw new SwaploadException(
          ErrorCode.TABLE_UNSUPPORTED,
          "it cannot be swapped safely: " + String.join("; ", live.obstacles()) + ".");
    }
    TableSpec spec = input.spec();
    ColumnMapping mapping =
        new ColumnMapping(
            spec.columns(),
            live == null ? List.of() : inspector.columns(schemas.live(), live.definition().name()));
    TableInput.Columns columns = input.columns(store, mapping);
    List<SourceColumn> added =
        columns.found().isEmpty() ? List.of() : added(spec, mapping, columns.found());
    SourceTable source = input.source();
    return new TablePlan(
        define(spec, live, added),
        source == null ? null : source.query(),
        columns.declared(),
        input.patterns(),
        spec.format(),
        spec.columns(),
        live == null ? List.of() : added.stream().map(SourceColumn::name).toList(),
        spec.expectedRows(),
        version);
  }

  private TableDefinition define(
      TableSpec spec, @Nullable LiveTable live, List<SourceColumn> added) {
    if (live == null) {
      return inspector.define(NewTables.of(spec, added));
    }
    return added.isEmpty() ? live.definition() : inspector.extend(live.definition(), added);
  }

  private List<SourceColumn> added(
      TableSpec spec, ColumnMapping mapping, List<SourceColumn> source) {
    ColumnPlan plan = new ColumnPlan(mapping, source);
    for (String name : plan.skippedInVain()) {
      warnings.accept(
          "Table %s: the job skips column \"%s\", which neither the source nor the table has."
              .formatted(spec.name(), name));
    }
    List<String> untyped =
        plan.added().stream()
            .filter(column -> column.type().kind() == SourceType.Kind.UNTYPED)
            .map(SourceColumn::name)
            .toList();
    if (!untyped.isEmpty()) {
      warnings.accept(
          "Table %s gets text columns where its files give no type: %s. For other types, create the columns first."
              .formatted(spec.name(), String.join(", ", untyped)));
    }
    return plan.added();
  }
}
