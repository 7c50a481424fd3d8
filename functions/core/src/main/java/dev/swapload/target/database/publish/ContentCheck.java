package dev.swapload.target.database.publish;

import static java.util.stream.Collectors.toSet;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.ColumnRules.NewColumns;
import dev.swapload.run.PrintedValues;
import dev.swapload.source.ColumnAggregate;
import dev.swapload.source.Export;
import dev.swapload.source.Exports;
import dev.swapload.source.Measure;
import dev.swapload.source.NativeColumn;
import dev.swapload.target.database.context.ImportCount;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.engine.CheckQueries;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.value.SourceColumn;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.LongRange;
import org.jspecify.annotations.Nullable;

/**
 * Compares the loaded rows with the source. The source says afresh which columns it has and what
 * they hold, so a column that the export missed or misread is a difference too.
 */
record ContentCheck(RunContext context, Exports exports, TableStatus status) {
  /** PostgreSQL takes at most 1,664 columns in a result. */
  private static final int AGGREGATES_PER_QUERY = 1_600;

  /**
   * Names the aggregates that differ. It leaves out their values, since a minimum or a maximum is a
   * user's data. It also verifies the table's count, and throws if that is wrong.
   */
  List<String> differences() {
    TablePlan table = context.table(status.number());
    ColumnMapping mapping =
        new ColumnMapping(
            table.columns(),
            context.catalog().columns(context.schemas().importing(), table.loadedName()));
    Export export = ShardLocation.export(context.run(), status);
    Set<String> exported = table.sourceColumns().stream().map(SourceColumn::name).collect(toSet());
    List<String> differences = new ArrayList<>();
    List<ComparedAggregates.Pair> pairs = new ArrayList<>();
    for (NativeColumn from : exports.nativeColumns(export, table.sourceColumns())) {
      if (exported.contains(from.name())) {
        mapping
            .destination(from.name())
            .ifPresent(to -> pairs.addAll(ComparedAggregates.of(from, to)));
      } else if (isWanted(from, mapping)) {
        differences.add("the source's column \"%s\" was not exported".formatted(from.name()));
      }
    }
    if (pairs.isEmpty()) {
      SwaploadException.inTable(table.name(), count()::verify);
    }
    for (int first = 0; first < pairs.size(); first += AGGREGATES_PER_QUERY) {
      int end = Math.min(pairs.size(), first + AGGREGATES_PER_QUERY);
      differences.addAll(compare(table, export, pairs.subList(first, end)));
    }
    return differences;
  }

  private ImportCount count() {
    return new ImportCount(context, status.number());
  }

  private static boolean isWanted(NativeColumn column, ColumnMapping mapping) {
    if (column.surrogate() || mapping.rules().leavesOut(column.name())) {
      return false;
    }
    return mapping.isNew(column.name())
        ? mapping.rules().newColumns() != NewColumns.IGNORE
        : mapping.destination(column.name()).isPresent();
  }

  private List<String> compare(
      TablePlan table, Export export, List<ComparedAggregates.Pair> pairs) {
    List<ColumnAggregate> inTarget = pairs.stream().map(ComparedAggregates.Pair::inTarget).toList();
    List<@Nullable String> expected =
        exports.aggregates(
            export,
            table.sourceColumns(),
            pairs.stream().map(ComparedAggregates.Pair::inSource).toList(),
            () -> context.runRow().noteProgress());
    CheckQueries.CountedAggregates loaded =
        context.checkQueries().countWithAggregates(table.loadedName(), inTarget);
    SwaploadException.inTable(table.name(), () -> count().verify(loaded.rows()));
    List<@Nullable String> found = loaded.values();
    String caveat =
        export.query().readsSnapshot() ? "" : ", which may have changed since the export";
    List<String> differences = new ArrayList<>();
    long rejected = context.shards().badRows(status.number());
    for (int i = 0; i < inTarget.size(); i++) {
      ColumnAggregate aggregate = inTarget.get(i);
      if (!same(aggregate.measure(), expected.get(i), found.get(i))
          && !(rejected > 0 && mayDiffer(aggregate, expected.get(i), found.get(i), rejected))) {
        differences.add(
            "column \"%s\" has a different %s than the source%s"
                .formatted(aggregate.column(), word(aggregate), caveat));
      }
    }
    return differences;
  }

  /** Returns whether leaving out this many of the source's rows could explain the difference. */
  private static boolean mayDiffer(
      ColumnAggregate aggregate, @Nullable String source, @Nullable String loaded, long rejected) {
    if (source == null || loaded == null) {
      return source != null;
    }
    return switch (aggregate.kind()) {
      case NULLS ->
          LongRange.of(0, rejected).contains(Long.parseLong(source) - Long.parseLong(loaded));
      case SUM -> true;
      case MIN -> !isBefore(aggregate.measure(), loaded, source);
      case MAX -> !isBefore(aggregate.measure(), source, loaded);
    };
  }

  /** Returns false for values that have no order here, such as an infinite date. */
  private static boolean isBefore(Measure measure, String one, String other) {
    if (measure == Measure.DOUBLE) {
      return Double.parseDouble(one) < Double.parseDouble(other);
    }
    Object first = PrintedValues.comparable(one);
    Object second = PrintedValues.comparable(other);
    return (first instanceof BigDecimal number
            && second instanceof BigDecimal bound
            && number.compareTo(bound) < 0)
        || (first instanceof LocalDateTime moment
            && second instanceof LocalDateTime limit
            && moment.isBefore(limit));
  }

  private static boolean same(Measure measure, @Nullable String one, @Nullable String other) {
    if (one == null || other == null || one.equals(other)) {
      return Objects.equals(one, other);
    }
    if (measure == Measure.DOUBLE) {
      return Double.parseDouble(one) == Double.parseDouble(other);
    }
    return PrintedValues.comparable(one).equals(PrintedValues.comparable(other));
  }

  static String word(ColumnAggregate aggregate) {
    boolean checksum =
        aggregate.measure() == Measure.TEXT_CHECKSUM
            || aggregate.measure() == Measure.BYTES_CHECKSUM;
    return switch (aggregate.kind()) {
      case NULLS -> "number of NULLs";
      case SUM -> checksum ? "checksum" : "sum";
      case MIN -> "minimum";
      case MAX -> "maximum";
    };
  }
}
