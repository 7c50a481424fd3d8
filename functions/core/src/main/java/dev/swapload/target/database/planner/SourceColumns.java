package dev.swapload.target.database.planner;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.columns.ColumnPlan;
import dev.swapload.columns.FixedColumns;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.ColumnRules;
import dev.swapload.job.TableSpec;
import dev.swapload.job.Transform;
import dev.swapload.source.SourceDefinition;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Says which columns a table takes from its source, directly or through its transform.
 *
 * @param declared the columns of the shards that do not state their own
 * @param added the columns to create: of a new table, of a table that gains them, or of {@code
 *     incoming}
 * @param kinds the loaded columns in the table, each with the kind of its source's values
 * @param namesColumns false for files with no content, which are taken to have every column
 * @param unseen the loaded columns that are NULL in every row, as no row of JSON has their key
 * @param rules the job's rules, which also skip each column that both sides generate
 * @param origins the source's column for each added one
 */
record SourceColumns(
    List<SourceColumn> declared,
    List<SourceColumn> added,
    Map<String, Kind> kinds,
    boolean namesColumns,
    List<String> unseen,
    ColumnRules rules,
    Map<String, SourceColumn> origins) {
  /** Matches the source's columns to the table's, which are none if it does not exist. */
  static SourceColumns of(TableInput input, List<TargetColumn> table, Planning planning) {
    TableSpec spec = input.spec();
    Transform transform = spec.transform();
    if (transform != null && table.isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "it does not exist, and a table with a transform cannot be created from its source's"
              + " columns. Create it first.");
    }
    ColumnRules rules =
        transform == null ? skippingGenerated(input, table, planning) : spec.columns();
    ColumnMapping mapping = new ColumnMapping(rules, transform == null ? table : List.of());
    TableInput.Columns source = input.columns(planning.store(), mapping);
    Map<String, Kind> kinds = new LinkedHashMap<>();
    if (source.found().isEmpty()) {
      if (transform != null) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "its files have no column names for its transform to use.");
      }
      table.stream()
          .filter(column -> column.fill() != TargetColumn.Fill.GENERATED)
          .forEach(column -> kinds.put(column.name(), Kind.UNTYPED));
      return new SourceColumns(
          source.declared(), List.of(), kinds, false, List.of(), rules, Map.of());
    }
    if (spec.mode().mode().merges()
        && !source.unseen().isEmpty()
        && !spec.columns().missingAsNull()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "no JSON row has a field for %s, so a %s would set the live values to NULL. To keep the"
              + " table's values, skip the column; otherwise set missing_columns: null.",
          String.join(", ", source.unseen()), spec.mode().mode().word());
    }
    if (transform != null) {
      mapping =
          new ColumnMapping(rulesOfIncoming(spec.columns(), source.found(), table), List.of());
    }
    List<SourceColumn> found = FixedColumns.after(source.found(), mapping);
    ColumnPlan plan =
        new ColumnPlan(mapping, found, input.source() == null ? null : input.source().query());
    new FixedColumns(mapping, planning.request().parameters()).check();
    warn(spec, plan, input.source() == null ? List.of() : input.source().leftOut(), planning);
    warnOfShifts(spec, found, mapping, planning);
    if (transform != null) {
      return new SourceColumns(
          source.declared(),
          plan.added(),
          transformed(
              spec,
              planning.checkQueries().resultColumns(transform, plan.added()),
              plan.added(),
              table),
          true,
          List.of(),
          rules,
          plan.origins());
    }
    for (SourceColumn from : found) {
      mapping
          .destination(from.name())
          .ifPresent(
              to ->
                  kinds.put(
                      to.column().name(), to.dates(from.type()).resultOf(from.type()).kind()));
    }
    plan.added().forEach(column -> kinds.put(column.name(), column.type().kind()));
    List<String> unseen = new ArrayList<>();
    for (String name : source.unseen()) {
      mapping.destination(name).ifPresent(to -> unseen.add(to.column().name()));
    }
    return new SourceColumns(
        source.declared(), plan.added(), kinds, true, unseen, rules, plan.origins());
  }

  List<String> loaded() {
    return List.copyOf(kinds.keySet());
  }

  /**
   * Leaves out the rules that are meant for a column of the transform's result, which only allow a
   * loss or skip it. A value in {@code defaults} is left out unless the table has its column.
   */
  private static ColumnRules rulesOfIncoming(
      ColumnRules rules, List<SourceColumn> source, List<TargetColumn> table) {
    List<String> inSource = source.stream().map(SourceColumn::name).toList();
    List<String> inTable = table.stream().map(TargetColumn::name).toList();
    return rules.withColumns(
        rules.columns().stream()
            .filter(
                rule ->
                    rule.value() == null
                        || !rule.inherited()
                        || ColumnNames.position(rule.name(), inTable) >= 0)
            .filter(
                rule ->
                    rule.saysHowToRead()
                        || ColumnNames.position(rule.name(), inSource) >= 0
                        || ColumnNames.position(rule.name(), inTable) < 0)
            .toList());
  }

  /** Skips each column that is generated on both sides, since the other columns determine it. */
  private static ColumnRules skippingGenerated(
      TableInput input, List<TargetColumn> table, Planning planning) {
    ColumnRules rules = input.spec().columns();
    if (input.source() == null
        || table.stream().noneMatch(column -> column.fill() == TargetColumn.Fill.GENERATED)) {
      return rules;
    }
    ColumnMapping mapping = new ColumnMapping(rules, table);
    List<ColumnRule> all = new ArrayList<>(rules.columns());
    for (SourceDefinition.Column from : input.definition(planning).columns()) {
      mapping
          .destination(from.name())
          .filter(to -> from.generated() && to.column().fill() == TargetColumn.Fill.GENERATED)
          .ifPresent(
              to -> {
                all.remove(to.rule());
                all.add(ColumnRule.skipping(from.name()));
              });
    }
    return rules.withColumns(all);
  }

  /**
   * A user who sets {@code source_timezone} for the columns that hold instants may not expect it to
   * reach the others.
   */
  private static void warnOfShifts(
      TableSpec spec, List<SourceColumn> source, ColumnMapping mapping, Planning planning) {
    List<String> shifted =
        source.stream()
            .flatMap(
                from ->
                    mapping
                        .destination(from.name())
                        .filter(
                            to ->
                                to.column().type() instanceof TargetType.DateTime
                                    && to.rule().timezone() == null
                                    && to.dates(from.type()).zone() != null)
                        .stream())
            .map(to -> to.column().name())
            .toList();
    ZoneId zone = spec.columns().sourceTimezone();
    if (planning.isCheck()
        && !shifted.isEmpty()
        && zone != null
        && !zone.normalized().equals(ZoneOffset.UTC)) {
      planning.warn(
          "Table %s: source_timezone turns the times of %s into UTC, since those columns have no zone. To keep a column's times as they are, give it timezone: UTC."
              .formatted(spec.name(), String.join(", ", shifted)));
    }
  }

  private static Map<String, Kind> transformed(
      TableSpec spec, List<String> result, List<SourceColumn> incoming, List<TargetColumn> table) {
    List<String> names = table.stream().map(TargetColumn::name).toList();
    List<String> differences = new ArrayList<>();
    Map<String, Kind> kinds = new LinkedHashMap<>();
    for (String name : result) {
      if (!names.contains(name)
          || table.get(names.indexOf(name)).fill() == TargetColumn.Fill.GENERATED
          || kinds.containsKey(name)) {
        differences.add("gives column \"%s\", which the table does not take".formatted(name));
      }
      kinds.put(
          name,
          incoming.stream()
              .filter(from -> from.name().equals(name))
              .map(from -> from.type().kind())
              .findFirst()
              .orElse(Kind.UNTYPED));
    }
    for (TargetColumn column : table) {
      if (column.fill() == TargetColumn.Fill.NONE
          && !kinds.containsKey(column.name())
          && !(column.nullable() && spec.columns().missingAsNull())) {
        differences.add("lacks column \"%s\", which has no default".formatted(column.name()));
      }
    }
    if (!differences.isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "its transform " + String.join("; ", differences) + ".");
    }
    return kinds;
  }

  private static void warn(
      TableSpec spec, ColumnPlan plan, List<String> leftOut, Planning planning) {
    for (String name : plan.skippedInVain(leftOut)) {
      planning.warn(
          "Table %s: the job skips column \"%s\", which neither the source nor the table has."
              .formatted(spec.name(), name));
    }
    List<String> untyped =
        plan.added().stream()
            .filter(column -> column.type().kind() == Kind.UNTYPED)
            .map(SourceColumn::name)
            .toList();
    if (!untyped.isEmpty() && spec.transform() == null) {
      planning.warn(
          "Table %s gets text columns where its files give no type: %s. For other types, create the columns first."
              .formatted(spec.name(), String.join(", ", untyped)));
    }
  }
}
