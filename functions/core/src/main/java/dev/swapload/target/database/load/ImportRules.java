package dev.swapload.target.database.load;

import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.RowJudge;
import dev.swapload.target.database.engine.RowRules;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.TransformStep;
import dev.swapload.util.Digest;
import dev.swapload.util.Json;
import java.util.List;

/**
 * Gives the bare import table of a change in place the rules of its live table, so that a row which
 * breaks one is found during the load, when its shard and row are known.
 */
public final class ImportRules {

  private ImportRules() {}

  /**
   * Returns the rules for the table that the shards load into.
   *
   * @param all whether to include the rules that slow down a load without bad rows, or that would
   *     apply to rows which latest_by drops
   */
  static List<String> of(RowJudge judge, TablePlan table, boolean all) {
    TransformStep step = table.transformStep();
    if (!table.changesInPlace() || (step != null && (!all || step.transform() != null))) {
      return List.of();
    }
    RowRules rules = judge.rulesOf(table.name());
    return rules.sparingTriggers(all ? rules.all() : rules.checks(), table.loadedColumns());
  }

  /** Call it once the table's import tables are created. */
  static void add(RunContext context, int table) {
    List<String> rules = of(context, table);
    context
        .session()
        .rowJudge(context.schemas())
        .addRules(context.table(table).loadedName(), rules);
    String digest = digest(context, table, rules);
    if (!digest.isEmpty()) {
      context.tables().setRowRules(table, digest);
    }
  }

  /**
   * Loads again each unfinished table whose import tables no longer fit its rules or its {@code
   * max_rejects}, which the user may have changed to let its rows in. The caller holds the control
   * lock.
   */
  public static void resetOutdated(RunContext context) {
    for (TableStatus status : context.tables().all()) {
      int table = status.number();
      if ((status.stage() == TableState.EXPORTING || status.stage() == TableState.LOADING)
          && !context.tables().hasRowRules(table, digest(context, table, of(context, table)))) {
        TableReset.forSameExport(context, table);
      }
    }
  }

  private static List<String> of(RunContext context, int table) {
    return of(
        context.session().rowJudge(context.schemas()),
        context.table(table),
        context.plan().maxRejects(table) != null);
  }

  /** Returns "" for a table that needs nothing besides its definition. */
  private static String digest(RunContext context, int table, List<String> rules) {
    boolean keys = context.plan().keepsRejectedKeys(table);
    return rules.isEmpty() && !keys ? "" : Digest.hex(Json.write(List.of(rules, keys)));
  }
}
