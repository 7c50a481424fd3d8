package dev.swapload.columns;

import static java.util.stream.Collectors.joining;

import dev.swapload.columns.ColumnMapping.Destination;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.ColumnRules.NewColumns;
import dev.swapload.source.ExportQuery;
import dev.swapload.value.BytesForm;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.sink.Conversions;
import dev.swapload.value.sink.DateReading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects every reason why a source's columns do not fit a table, to report them at once. */
public final class ColumnDifferences {
  private static final String GIVE_A_VALUE =
      "To give a column a constant or the run's time, set columns: {NAME: {value: ...}}.";

  private final ColumnMapping mapping;
  private final Predicate<String> optional;

  /** BigQuery itself writes BYTES as base64 wherever it gives them as text. */
  private final boolean fromBigQuery;

  private final String castIn;
  private final Set<Destination> matched = new HashSet<>();
  private final List<String> differences = new ArrayList<>();
  private final Set<String> remedies = new LinkedHashSet<>();

  /** With {@code adding}, new source columns are accepted. The export is null for files. */
  public ColumnDifferences(
      ColumnMapping mapping,
      List<SourceColumn> source,
      boolean adding,
      @Nullable ExportQuery export) {
    this(mapping, source, adding, export, column -> false);
  }

  /** The predicate names the table's columns that are NULL if this source lacks them. */
  public ColumnDifferences(
      ColumnMapping mapping,
      List<SourceColumn> source,
      boolean adding,
      @Nullable ExportQuery export,
      Predicate<String> optional) {
    this.optional = optional;
    fromBigQuery = export instanceof ExportQuery.Billed;
    castIn = export == null ? "a transform" : export.castIn();
    this.mapping = mapping;
    for (SourceColumn from : source) {
      if (!mapping.isNew(from.name())) {
        mapping.destination(from.name()).ifPresent(to -> compare(from, to));
      } else if (!adding
          && !from.surrogate()
          && mapping.rules().newColumns() != NewColumns.IGNORE) {
        differences.add(
            "the source has column \"%s\" and the table does not".formatted(from.name()));
        remedies.add(
            mapping.rules().newColumns() == NewColumns.ADD
                ? "No file had the new column when the run began, so start a new run."
                : "For a new column, set new_columns: add or ignore. Only mode replace can add"
                    + " one.");
      }
    }
    mapping.destinations().stream().filter(to -> !matched.contains(to)).forEach(this::noteMissing);
    if (matched.stream().allMatch(to -> to.rule().value() != null)
        && differences.isEmpty()
        && !mapping.destinations().isEmpty()) {
      differences.add("the source and the table have no column in common");
    }
  }

  void add(String difference) {
    differences.add(difference);
  }

  public void requireNone() {
    if (!differences.isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          Stream.concat(Stream.of(String.join("; ", differences) + "."), remedies.stream())
              .collect(joining(" ")));
    }
  }

  private void compare(SourceColumn from, Destination to) {
    String name = to.column().name();
    DateReading dates = to.dates(from.type());
    if (!matched.add(to)) {
      differences.add("two source columns match column \"%s\"".formatted(name));
    } else if (to.column().fill() == TargetColumn.Fill.GENERATED) {
      differences.add(
          "column \"%s\" is generated, so the source's values cannot be loaded".formatted(name));
      remedies.add(
          to.rule().value() == null
              ? "To leave a column out, set columns: {NAME: {skip: true}}."
              : "Remove value from that column's entry under columns.");
    } else {
      dates
          .mismatch(from)
          .map(predicate -> "column \"%s\" %s".formatted(name, predicate))
          .or(
              () ->
                  Conversions.mismatch(
                      from.convertedTo(dates.resultOf(from.type())), to.column(), castIn))
          .or(() -> fromBigQuery ? Optional.empty() : BytesForm.neededFor(from, to.column()))
          .ifPresent(sentence -> differences.add(sentence.replaceFirst("\\.$", "")));
    }
  }

  private void noteMissing(Destination to) {
    TargetColumn column = to.column();
    ColumnRule rule = to.rule();
    if (rule.value() != null
        || (column.nullable()
            && column.fill() == TargetColumn.Fill.NONE
            && optional.test(column.name()))) {
      return;
    }
    if (rule.from() != null) {
      differences.add(
          "column \"%s\" is to come from \"%s\", which the source lacks"
              .formatted(column.name(), rule.from()));
    } else if (column.fill() != TargetColumn.Fill.NONE) {
      return;
    } else if (!column.nullable()) {
      differences.add(
          "%s column \"%s\", which has no default and is NOT NULL"
              .formatted(rule.skip() ? "the job skips" : "the source lacks", column.name()));
      remedies.add(GIVE_A_VALUE);
    } else if (!rule.skip() && !mapping.rules().missingAsNull()) {
      differences.add(
          "the source lacks column \"%s\", which has no default".formatted(column.name()));
      remedies.add(
          "To load without it, set missing_columns: null. New rows then get NULL, and a sync or a"
              + " merge keeps the values in existing rows.");
      remedies.add(GIVE_A_VALUE);
    }
  }
}
