package dev.swapload.target.database.publish;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.RowChanges;
import dev.swapload.source.Baselines;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.SumQueries;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.Baseline;
import dev.swapload.target.database.plan.Comparison;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.TableSums;
import dev.swapload.util.Spelling;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes sure that the tables of which a run has loaded only the changes end up equal to their
 * sources. A source cannot see an edit of a live table, so the ledger keeps a checksum of its rows.
 */
final class ChangesOnly {
  private static final String EDITED = "something else has written to the live table";

  private final RunContext context;
  private final Map<Integer, Comparison> comparisons = new TreeMap<>();

  ChangesOnly(RunContext context) {
    this.context = context;
    if (!context.plan().baselines().isEmpty()) {
      for (TableStatus table : context.tables().all()) {
        Comparison comparison = table.comparison();
        if (comparison != null && comparison.onlyChanges()) {
          comparisons.put(table.number(), comparison);
        }
      }
    }
  }

  /** Returns the run's tables, with each of these planned to delete only its gone keys. */
  List<TablePlan> plans() {
    return IntStream.range(0, context.plan().tables().size()).mapToObj(this::plan).toList();
  }

  /** Throws for the live tables that have been edited, which may be why a check has failed. */
  void requireUnedited() {
    Map<Integer, String> reasons = new TreeMap<>();
    for (int number : comparisons.keySet()) {
      TablePlan table = plan(number);
      if (!sums()
          .ofLive(table, SummedColumns.ofImportTable(context, table).hashed())
          .hasRowsOf(context.plan().publishedSums(number))) {
        reasons.put(number, EDITED);
      }
    }
    requireNone(reasons);
  }

  /**
   * Changes the live tables through the function, in the caller's transaction. Throws unless each
   * then has the rows of its last publish with the changes applied, and the source's totals.
   */
  Map<String, RowChanges> apply(Function<List<TablePlan>, Map<String, RowChanges>> change) {
    Map<Integer, SummedColumns> columns = new HashMap<>();
    Map<Integer, TableSums> untouched = new HashMap<>();
    Duration budget = context.plan().publish().lockBudget();
    Map<String, RowChanges> changes;
    try {
      for (int number : comparisons.keySet()) {
        SummedColumns summed = SummedColumns.ofImportTable(context, plan(number));
        columns.put(number, summed);
        untouched.put(
            number,
            context
                .plan()
                .publishedSums(number)
                .minus(sums().ofTouched(plan(number), summed.hashed(), summed.inTarget(), budget)));
      }
      changes = change.apply(plans().stream().filter(TablePlan::changesInPlace).toList());
    } catch (SwaploadException e) {
      // An edited live row can make a constraint or a trigger fail, and only a full comparison
      // would correct that row.
      if (!e.code().isTransient() && e.code() != ErrorCode.DEFINITION_CHANGED) {
        String reason = "applying only the changes failed with " + e.code();
        requireNone(
            comparisons.keySet().stream().collect(toMap(number -> number, number -> reason)));
      }
      throw e;
    }
    Map<Integer, String> reasons = new TreeMap<>();
    comparisons.forEach(
        (number, comparison) -> {
          Baseline next = requireNonNull(comparison.next());
          TableSums expected = requireNonNull(untouched.get(number)).plus(next.sums());
          difference(
                  number,
                  expected,
                  requireNonNull(columns.get(number)),
                  requireNonNull(comparison.found()))
              .ifPresent(reason -> reasons.put(number, reason));
          context.tables().setComparison(number, comparison.withNext(next.withSums(expected)));
        });
    requireNone(reasons);
    return changes;
  }

  /** The scan comes after all changes, so it also sees what triggers and cascades have written. */
  private Optional<String> difference(
      int number, TableSums expected, SummedColumns columns, Baselines.Found source) {
    if (!sums().ofLive(plan(number), columns.hashed()).hasRowsOf(expected)) {
      return Optional.of(EDITED);
    }
    // Keys that differ in the source can be equal here, under a collation or after a conversion.
    if (expected.rows() != source.keys()) {
      return Optional.of(
          "the changes would leave %s, and the source has %s"
              .formatted(
                  Spelling.counted(expected.rows(), "row"),
                  Spelling.counted(source.keys(), "key")));
    }
    return IntStream.range(0, expected.aggregates().size())
        .filter(at -> expected.aggregates().get(at).compareTo(source.aggregate(at)) != 0)
        .mapToObj(columns.inTarget()::get)
        .map(
            aggregate ->
                "the changes would leave column \"%s\" with a different %s than the source has"
                    .formatted(aggregate.column(), ContentCheck.word(aggregate)))
        .findFirst();
  }

  private TablePlan plan(int number) {
    TablePlan table = context.table(number);
    return comparisons.containsKey(number) ? table.withOnlyChanges() : table;
  }

  private SumQueries sums() {
    return context.session().sumQueries(context.schemas());
  }

  private static void requireNone(Map<Integer, String> reasons) {
    if (!reasons.isEmpty()) {
      throw new BaselineDoubt(reasons);
    }
  }
}
