package dev.swapload.target.database.load;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.RowValues;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Event;
import dev.swapload.run.RunState;
import dev.swapload.source.Baselines;
import dev.swapload.source.ChangeQuery;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.Baseline;
import dev.swapload.target.database.plan.BaselinePlan;
import dev.swapload.target.database.plan.Comparison;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.TableSums;
import dev.swapload.target.database.publish.SummedColumns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Has the source compare a table with its baseline before the export, and falls back on a full
 * comparison when anything about that goes wrong. The caller holds the control lock.
 */
public final class ComparisonStage {
  private final RunContext context;

  public ComparisonStage(RunContext context) {
    this.context = context;
  }

  /**
   * Sends tables back to their export, unless another process has done so or has ended the run. The
   * map gives the reasons by table number.
   */
  public void compareInFull(Map<Integer, String> reasons) {
    List<TableStatus> tables = context.tables().all();
    if (context.state().isActive() && tables.stream().allMatch(table -> table.changes() == null)) {
      context.runRow().move(RunState.PUBLISHING, RunState.RUNNING);
      reasons.forEach(
          (number, reason) -> {
            TableStatus table = tables.get(number);
            if (table.stage() == TableState.VERIFIED && table.changeQuery(context.plan()) != null) {
              fallBack(table, reason);
            }
          });
    }
  }

  /**
   * Notes the work tables in the ledger first, so that they are dropped whatever comes of the run.
   */
  void prepare(TableStatus table) {
    ChangeQuery query = table.changeQuery(context.plan());
    if (query != null) {
      context.inTransaction(
          () ->
              context
                  .ledger()
                  .workTables(context.schemas().live())
                  .record(
                      context.table(table.number()).name(),
                      List.of(query.scratch(), query.baseline())));
    }
  }

  /** Follows any comparison that a table's export has to wait for, and then the export itself. */
  void poll(TableStatus table, Runnable pollExport) {
    OptionalInt owner = context.plan().ownerOfGoneKeys(table.number());
    ChangeQuery query = table.changeQuery(context.plan());
    if (owner.isPresent()) {
      pollGoneKeys(table, context.tables().get(owner.getAsInt()), pollExport);
    } else if (query == null) {
      pollExport.run();
    } else {
      try {
        if (isCompared(table, query)) {
          pollExport.run();
        }
      } catch (SwaploadException e) {
        fallBackAfter(e, table);
      }
    }
  }

  /**
   * Follows a table's load, and returns its failure if it has too many bad rows. A gone key is no
   * row of the source, so one that its column no longer takes must not fail the run.
   */
  Optional<Failure> reconcile(TableStatus table) {
    OptionalInt ownerNumber = context.plan().ownerOfGoneKeys(table.number());
    if (ownerNumber.isEmpty()) {
      return new ReconcileStage(context, table).run();
    }
    TableStatus owner = context.tables().get(ownerNumber.getAsInt());
    if (!owner.onlyChanges()) {
      discard(table);
    } else if (new ReconcileStage(context, table).run().isPresent() && canBeEmptied(owner)) {
      fallBack(owner, "it no longer takes a key that the source has lost");
    }
    return Optional.empty();
  }

  /** Sums up a finished import table, and records the baseline that its publish may name. */
  void finish(int number) {
    BaselinePlan plan = context.plan().baselineOf(number);
    if (plan == null) {
      return;
    }
    Comparison comparison = requireNonNull(context.tables().get(number).comparison());
    ChangeQuery query = plan.queryOf(comparison);
    // A baseline would list the rejected rows, and no later run would export them again.
    if (query == null || context.shards().badRows(number) > 0) {
      return;
    }
    TablePlan table = context.table(number);
    SummedColumns columns = SummedColumns.ofImportTable(context, table);
    TableSums sums =
        context
            .session()
            .sumQueries(context.schemas())
            .ofImported(table, columns.hashed(), columns.inTarget());
    Baselines.Found found = requireNonNull(comparison.found());
    // Where latest_by has made one row of two keys, neither key could be deleted by itself.
    if (comparison.onlyChanges() || sums.rows() == found.keys()) {
      Baseline.Origin origin = new Baseline.Origin(plan.options(), plan.source(), columns.digest());
      context
          .tables()
          .setComparison(
              number,
              comparison.withNext(new Baseline(query.baseline(), found.version(), origin, sums)));
    }
  }

  /** Empties the table, and has it exported again with the next {@link Comparison.Kind}. */
  void fallBack(TableStatus table, String reason) {
    Comparison comparison = requireNonNull(table.comparison());
    if (comparison.onlyChanges()) {
      context.report(Event.Level.INFO, table.number(), "comparing in full, since " + reason);
    }
    TableReset.forComparison(
        context, context.tables().get(table.number()), comparison.fallBack(reason));
  }

  private boolean isCompared(TableStatus table, ChangeQuery query) {
    Comparison comparison = requireNonNull(table.comparison());
    if (comparison.found() != null) {
      return true;
    }
    Optional<Baselines.Found> found =
        context
            .services()
            .source()
            .baselines()
            .orElseThrow()
            .ensureCompared(
                ShardLocation.export(context.run(), table.number(), table.exportAttempt()), query);
    found.ifPresent(
        result -> context.tables().setComparison(table.number(), comparison.withFound(result)));

    return found.isPresent();
  }

  private void pollGoneKeys(TableStatus keys, TableStatus owner, Runnable pollExport) {
    if (!owner.onlyChanges()) {
      discard(keys);
    } else if (owner.wholeSource() != null) {
      try {
        pollExport.run();
      } catch (SwaploadException e) {
        if (canBeEmptied(owner)) {
          fallBackAfter(e, owner);
        }
      }
    }
  }

  /**
   * A table cannot be emptied while its indexes are being built, so its fall-back waits for a later
   * poll.
   */
  private static boolean canBeEmptied(TableStatus table) {
    return table.stage() != TableState.INDEXING;
  }

  private void discard(TableStatus goneKeys) {
    TableReset.forNewExport(context, goneKeys.number());
    context.tables().setStage(goneKeys.number(), TableState.VERIFIED);
  }

  /** Throws the failure again unless the source has refused or failed a job. */
  private void fallBackAfter(SwaploadException failure, TableStatus table) {
    if (failure.code() != ErrorCode.EXPORT_FAILED && failure.code() != ErrorCode.SOURCE_ERROR) {
      throw failure;
    }
    context
        .runRow()
        .warn(
            "Table %s %s: %s"
                .formatted(
                    context.table(table.number()).name(),
                    table.onlyChanges() ? "is compared in full" : "gets no baseline",
                    RowValues.withhold(failure.getMessage())));
    fallBack(table, "BigQuery could not export its changes");
  }
}
