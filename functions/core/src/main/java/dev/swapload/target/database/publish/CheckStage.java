package dev.swapload.target.database.publish;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Checks;
import dev.swapload.run.CountChecks;
import dev.swapload.run.SqlChecks;
import dev.swapload.source.Baselines;
import dev.swapload.source.ChangeQuery;
import dev.swapload.source.Exports;
import dev.swapload.target.database.context.ImportCount;
import dev.swapload.target.database.context.KeylessWindow;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.CheckQueries;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.ShardTotals;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TablePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the job's checks on the loaded rows, and reports all that fail together. */
public final class CheckStage {
  public static final Set<ErrorCode> CODES =
      Set.of(ErrorCode.CHECK_FAILED, ErrorCode.EMPTY_SOURCE, ErrorCode.COUNT_MISMATCH);

  private final RunContext context;
  private final Exports exports;
  private final CheckQueries checkQueries;
  private final List<Failure> failures = new ArrayList<>();

  public CheckStage(RunContext context, Exports exports) {
    this.context = context;
    this.exports = exports;
    checkQueries = context.checkQueries();
  }

  /** The caller holds the control lock. */
  public void run() {
    Run run = context.run();
    Plan plan = run.plan();
    if (plan.isRollback() || new InPlacePublish(context).isDone()) {
      return;
    }
    if (context.runRow().status().forced()) {
      // --force skips the content check, but not the row count that is otherwise part of it.
      for (int number = 0; number < plan.tables().size(); number++) {
        if (ImportCount.isLeftToChecks(run.table(number))) {
          SwaploadException.inTable(
              run.table(number).name(), new ImportCount(context, number)::verify);
        }
      }
      return;
    }
    Map<Integer, ShardTotals> totals = context.shards().totals();
    List<Checks> judged = new ArrayList<>();
    for (TableStatus status : context.tables().all()) {
      TablePlan table = run.table(status.number());
      ShardTotals shards = totals.getOrDefault(status.number(), ShardTotals.NONE);
      // An append that has nothing new to add has no rows to judge.
      if (table.goesLive()
          && !(table.appends() && table.export() == null && shards.shards() == 0)) {
        Baselines.Found whole = status.wholeSource();
        if (whole == null) {
          checkCounts(table, shards.rows(), shards.badRows());
        } else {
          checkCountsOfSource(status, whole);
        }
        checkLostKeys(table, shards.rows());
        KeylessWindow.failure(checkQueries, table, shards.badRows())
            .ifPresent(failure -> failures.add(failure.inTable(table.name())));
        // A database's snapshot is gone once the run has been held, so an earlier comparison
        // stands.
        if (table.checks().content()
            && !(status.compared() && requireNonNull(table.export()).endsWithProcess())) {
          compareContent(table, status);
        }
        judged.add(table.checks());
      }
    }
    ChangesOnly changesOnly = new ChangesOnly(context);
    failures.addAll(
        SqlChecks.of(plan.assertions(), judged)
            .failures(query -> checkQueries.findsRows(query, changesOnly.plans())));
    if (!failures.isEmpty()) {
      changesOnly.requireUnedited();
      throw Failure.joined(
              failures,
              context
                  .run()
                  .ifResumable(
                      "\nThe loaded rows are in %s. `swapload resume --force` publishes them."
                          .formatted(context.schemas().importing())))
          .toException();
    }
  }

  private void compareContent(TablePlan table, TableStatus status) {
    List<String> differences;
    try {
      differences = new ContentCheck(context, exports, status).differences();
    } catch (SwaploadException e) {
      if (e.code() == ErrorCode.SOURCE_ERROR && hasLostScratchTable(status)) {
        throw new BaselineDoubt(
            Map.of(status.number(), "its scratch table has expired or was dropped"));
      }
      throw e;
    }
    differences.forEach(
        difference ->
            failures.add(
                new CountChecks(table.name(), table.checks())
                    .failure(ErrorCode.CHECK_FAILED, difference)));
    if (differences.isEmpty()) {
      context.tables().noteCompared(status.number());
    }
  }

  /** The source's scratch table can expire while a run is held. */
  private boolean hasLostScratchTable(TableStatus status) {
    ChangeQuery query = status.changeQuery(context.plan());
    return query != null
        && context.services().source().baselines().orElseThrow().version(query.scratch()).isEmpty();
  }

  /** The live table is not counted, since the publish compares it with its baseline anyway. */
  private void checkCountsOfSource(TableStatus status, Baselines.Found whole) {
    TablePlan table = context.table(status.number());
    CountChecks checks = new CountChecks(table.name(), table.checks());
    failures.addAll(checks.ofRows(whole.rows(), List.of()));
    if (checks.limitsShrink()) {
      long before = context.plan().publishedSums(status.number()).rows();
      checks
          .ofShrink(before, whole.keys(), before > 0 && whole.keys() == 0)
          .ifPresent(failures::add);
    }
  }

  private void checkCounts(TablePlan table, long rows, long rejected) {
    CountChecks checks = new CountChecks(table.name(), table.checks());
    failures.addAll(checks.ofRows(rows, rejected, table.files()));
    if (!checks.limitsShrink()) {
      return;
    }
    // The shards' count has been verified, but a transform may give another.
    long imported = table.transformStep() == null ? rows : context.importer().count(table.name());
    CheckQueries.RowCounts counts = checkQueries.rowCounts(table, imported);
    long before = counts.before();
    // Forced row security can hide every row from a count.
    boolean hadRows =
        before > 0
            || (table.swaps()
                && table.definition().exists()
                && context.catalog().hasRows(context.schemas().live(), table.name()));
    checks
        .ofShrink(
            before, counts.after(), hadRows && counts.after() == 0 && isEmpty(table, imported))
        .ifPresent(failures::add);
  }

  /**
   * A JSON row leaves out the key of a NULL. So a column that the files have lost looks like one
   * that is NULL in every row, and only the job can say which it is.
   */
  private void checkLostKeys(TablePlan table, long rows) {
    if (rows == 0 || !table.swaps() || table.unseenColumns().isEmpty()) {
      return;
    }
    List<String> emptied = checkQueries.emptiedColumns(table.name(), table.unseenColumns());
    if (!emptied.isEmpty()) {
      failures.add(
          new CountChecks(table.name(), table.checks())
              .failure(
                  ErrorCode.CHECK_FAILED,
                  "no row has a value for %s, and the live table has some. If the JSON files may leave that field out of every row, set missing_columns: null"
                      .formatted(String.join(", ", emptied))));
    }
  }

  /**
   * Returns whether the source is empty. With {@code since}, no rows may only mean that none
   * changed, so the keys count too.
   */
  private boolean isEmpty(TablePlan table, long rows) {
    String keys = table.keysTable();
    return rows == 0 && (keys == null || context.importer().count(keys) == 0);
  }
}
