package dev.swapload.target.database.planner;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.source.SourceDefinition;
import dev.swapload.source.SourceDefinition.Column;
import dev.swapload.source.SourceDefinition.Feature;
import dev.swapload.source.SourceDefinition.Index;
import dev.swapload.source.SourceDefinition.Part;
import dev.swapload.source.SourceDefinition.Role;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.Loss;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Joins a source's columns and definition with a job's key and indexes, into a table to create. */
final class NewTables {
  private final Planning planning;
  private final TableSpec spec;
  private final SourceColumns columns;
  private final SourceDefinition source;
  private final Set<Feature> omitted = new LinkedHashSet<>();

  /** The keys are the source's names, and the values are the new table's columns. */
  private final Map<String, SourceColumn> bySourceName = new HashMap<>();

  NewTables(Planning planning, TableInput input, SourceColumns columns) {
    this.planning = planning;
    this.columns = columns;
    spec = input.spec();
    source = input.definition(planning);
    columns.added().forEach(column -> bySourceName.put(origin(column).name(), column));
    omitted.addAll(source.others());
  }

  NewTable table() {
    if (columns.added().isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "it does not exist, and its files have no column names to create it from.");
    }
    List<String> jobsKey = resolve(spec.key());
    List<List<String>> jobsIndexes = spec.indexes().stream().map(this::resolve).toList();
    List<Index> indexes =
        source.indexes().stream()
            .flatMap(index -> copy(index, jobsKey).stream())
            .filter(index -> index.role() != Role.PLAIN || !jobsIndexes.contains(index.columns()))
            .toList();
    SourceDefinition kept = kept(indexes);
    List<String> key = kept.primaryKey().map(Index::columns).orElse(jobsKey);
    return new NewTable(
        spec.name(),
        columns.added(),
        key,
        jobsIndexes,
        new NewTable.Original(kept, planning.takenNames(), omitted::add),
        spec.mode().mode().merges() && !key.isEmpty());
  }

  /** Returns the columns that an existing table gains, which get no key or index. */
  NewTable addedColumns() {
    return new NewTable(
        spec.name(),
        columns.added(),
        List.of(),
        List.of(),
        new NewTable.Original(kept(List.of()), planning.takenNames(), omitted::add),
        false);
  }

  private SourceDefinition kept(List<Index> indexes) {
    return new SourceDefinition(
        source.engine(),
        source.columns().stream().flatMap(column -> copy(column).stream()).toList(),
        indexes,
        List.of());
  }

  /**
   * Lists for {@code check} what the table will lack. Call it once the engine has defined the
   * table.
   */
  void reportOmissions() {
    if (planning.isCheck() && !omitted.isEmpty()) {
      Map<String, String> names =
          omitted.stream()
              .collect(
                  Collectors.groupingBy(
                      Feature::kind,
                      LinkedHashMap::new,
                      Collectors.mapping(Feature::name, Collectors.joining(", "))));
      planning.warn(
          names.entrySet().stream()
              .map(
                  kind ->
                      kind.getKey()
                          + (kind.getValue().isEmpty() ? "" : " (" + kind.getValue() + ")"))
              .collect(
                  Collectors.joining(
                      "; ",
                      "Table " + spec.name() + " is created without its source's ",
                      ". To have them, create it first.")));
    }
  }

  /**
   * Returns the source's definition of a column, unless the job converts it to another type. A
   * conversion of the time zone keeps the precision.
   */
  private Optional<Column> copy(Column column) {
    SourceColumn to = bySourceName.get(column.name());
    if (to == null) {
      return Optional.empty();
    }
    SourceType from = origin(to).type();
    if (from.equals(to.type())) {
      return Optional.of(column.named(to.name()));
    }
    return from.kind() == Kind.DATETIME
        ? Optional.of(Column.ofSize(to.name(), column.size(), false))
        : Optional.empty();
  }

  private Optional<Index> copy(Index index, List<String> jobsKey) {
    if (!bySourceName.keySet().containsAll(index.columns())) {
      omitted.add(new Feature("indexes on more than the loaded columns", index.name()));
      return Optional.empty();
    }
    List<SourceColumn> indexed =
        index.columns().stream().map(column -> requireNonNull(bySourceName.get(column))).toList();
    List<Part> parts =
        IntStream.range(0, indexed.size())
            .mapToObj(
                at ->
                    new Part(
                        indexed.get(at).name(),
                        index.parts().get(at).descending(),
                        index.parts().get(at).prefix()))
            .toList();
    boolean isJobsKey = jobsKey.equals(indexed.stream().map(SourceColumn::name).toList());
    if (isJobsKey && index.role() != Role.PRIMARY) {
      return Optional.empty();
    }
    Role role = isJobsKey ? Role.PRIMARY : role(index, indexed, jobsKey);
    if (role == Role.PLAIN && index.role() != Role.PLAIN) {
      omitted.add(
          new Feature("uniqueness, which the job's mode or formats could break", index.name()));
    }
    return Optional.of(
        new Index(
            index.role() == Role.PRIMARY ? spec.name() + "_source_key" : renamed(index.name()),
            role,
            parts));
  }

  /**
   * A table that keeps rows which the source has deleted or changed can come to hold a value twice,
   * unless it is merged by that value. So can a column whose format reads two texts as one date.
   */
  private Role role(Index index, List<SourceColumn> indexed, List<String> jobsKey) {
    if (index.role() == Role.PLAIN
        || indexed.stream()
            .anyMatch(column -> spec.columns().ruleOf(column.name()).format() != null)) {
      return Role.PLAIN;
    }
    ModeSpec mode = spec.mode();
    boolean mirrors = mode.mode() == Mode.REPLACE || mode.deleteMissing();
    if (index.role() == Role.PRIMARY
        && jobsKey.isEmpty()
        && (mirrors || mode.mode().merges())
        && indexed.stream()
            .flatMap(column -> spec.columns().ruleOf(column.name()).allow().stream())
            .noneMatch(Loss::givesNull)) {
      return Role.PRIMARY;
    }
    return mirrors ? Role.UNIQUE : Role.PLAIN;
  }

  /** An index that is named after the source's table is named after the new one. */
  private String renamed(String index) {
    String from = requireNonNull(spec.from());
    String prefix = from.substring(from.lastIndexOf('.') + 1) + "_";
    return index.startsWith(prefix) ? spec.name() + "_" + index.substring(prefix.length()) : index;
  }

  private SourceColumn origin(SourceColumn added) {
    return requireNonNull(columns.origins().get(added.name()));
  }

  private List<String> resolve(List<String> wanted) {
    List<String> names = columns.added().stream().map(SourceColumn::name).toList();
    List<String> resolved = new ArrayList<>();
    for (String name : wanted) {
      int position = ColumnNames.position(name, names);
      if (position < 0) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "its key or an index names column \"%s\", but the source has only %s.",
            name, String.join(", ", names));
      }
      resolved.add(names.get(position));
    }
    return resolved;
  }
}
