package dev.swapload.columns;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.job.ColumnRule;
import dev.swapload.source.ExportQuery;
import dev.swapload.value.BytesForm;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.Loss;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.sink.DateReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides, when a run begins, which columns a table gains, and checks that the rest fit. */
public final class ColumnPlan {
  private final ColumnMapping mapping;
  private final List<SourceColumn> source;
  private final List<SourceColumn> added = new ArrayList<>();
  private final Map<String, SourceColumn> origins = new HashMap<>();
  private final List<ColumnRule> unused;
  private final ColumnDifferences differences;

  /** Throws if anything does not fit. A table that does not exist gains every column. */
  public ColumnPlan(
      ColumnMapping mapping, List<SourceColumn> source, @Nullable ExportQuery export) {
    this.mapping = mapping;
    this.source = source;
    unused = new ArrayList<>(mapping.unplacedRules());
    boolean adding = mapping.takesNewColumns();
    differences = new ColumnDifferences(mapping, source, adding, export);
    if (adding) {
      addNewColumns();
    }
    for (ColumnRule rule : unused) {
      if (!rule.inherited() && !rule.skip()) {
        differences.add(
            adding
                ? "columns names \"%s\", and the source has no column \"%s\""
                    .formatted(rule.name(), requireNonNullElse(rule.from(), rule.name()))
                : "columns names \"%s\", which the table does not have".formatted(rule.name()));
      }
    }
    differences.requireNone();
  }

  /** Returns the columns that the table gains, under their names in the table. */
  public List<SourceColumn> added() {
    return added;
  }

  /** Returns the source's column for each added one, by the name in the table. */
  public Map<String, SourceColumn> origins() {
    return origins;
  }

  /**
   * Returns the skipped names that match no column. That is allowed, as columns come and go.
   *
   * @param leftOut the source's columns that are left out of its export
   */
  public List<String> skippedInVain(List<String> leftOut) {
    List<String> names =
        Stream.concat(source.stream().map(SourceColumn::name), leftOut.stream()).toList();
    return unused.stream()
        .filter(rule -> rule.skip() && !rule.inherited())
        .map(ColumnRule::name)
        .filter(
            name ->
                names.stream().noneMatch(from -> ColumnNames.position(from, List.of(name)) == 0))
        .toList();
  }

  private boolean creates() {
    return mapping.destinations().isEmpty();
  }

  private void addNewColumns() {
    List<String> names = source.stream().map(SourceColumn::name).toList();
    Map<String, ColumnRule> bySource = new HashMap<>();
    for (ColumnRule rule : mapping.unplacedRules()) {
      int position = ColumnNames.position(rule.sourceName(), names);
      if (!rule.skip() && position >= 0) {
        bySource.merge(names.get(position), rule, (one, other) -> one.from() != null ? one : other);
      }
    }
    unused.removeAll(bySource.values());
    List<String> renamed = bySource.values().stream().map(ColumnRule::name).toList();
    for (SourceColumn from : source) {
      ColumnRule rule = bySource.get(from.name());
      if (rule != null) {
        add(from, rule);
      } else if (mapping.isNew(from.name())
          && (creates() || !from.surrogate())
          && renamed.stream().noneMatch(from.name()::equalsIgnoreCase)) {
        add(from, ColumnRule.plain(from.name()));
      }
    }
  }

  private void add(SourceColumn from, ColumnRule rule) {
    DateReading dates = rule.dates();
    String subject = "column \"" + rule.name() + "\" ";
    dates.mismatch(from).ifPresent(predicate -> differences.add(subject + predicate));
    // The application's own inserts know nothing of a column that is added to its table.
    boolean nullable =
        from.nullable() || !creates() || rule.allow().stream().anyMatch(Loss::givesNull);
    String name = rule.hasOtherSource() ? rule.name() : from.name();
    SourceType type =
        rule.bytes() == null ? dates.resultOf(from.type()) : BytesForm.converted(from.type());
    if (type.kind() == SourceType.Kind.DATETIME && mapping.rules().sourceTimezone() != null) {
      type = SourceType.of(SourceType.Kind.TIMESTAMP);
    }
    added.add(new SourceColumn(name, type, nullable, from.surrogate() && creates()));
    origins.put(name, from);
  }
}
