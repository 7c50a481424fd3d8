package dev.swapload.run;

import dev.swapload.ledger.Generation;
import dev.swapload.ledger.Generations;
import dev.swapload.ledger.Run;
import dev.swapload.ledger.Stage;
import dev.swapload.ledger.TableStatus;
import dev.swapload.plan.TablePlan;
import dev.swapload.report.Event;
import java.util.Map;

/** Makes a table's empty import table. The caller holds the control lock. */
final class PrepareStage {
  private PrepareStage() {}

  static void run(RunContext context, TableStatus status) {
    Run run = context.run();
    TablePlan table = run.table(status.number());
    Ownership.requireImportName(context.session(), context.schemas(), table.definition());
    // The intent comes first, so that a table made just before a crash is still known to be ours.
    Generations generations = context.ledger().generations();
    Generation intent = Generation.unpublished(Generation.Kind.IMPORT, run, generations.now());
    context
        .session()
        .inTransaction(
            () -> generations.record(context.schemas().importing(), Map.of(table.name(), intent)));
    context.importer().createSchemas();
    context
        .importer()
        .create(table.definition())
        .ifPresent(
            identity ->
                generations.identify(context.schemas().importing(), table.name(), identity));
    boolean needsExport = table.export() != null && status.sourceRows() == null;
    context
        .ledger()
        .tables()
        .setStage(run, status.number(), needsExport ? Stage.EXPORTING : Stage.LOADING);
    context.report(Event.Level.INFO, status.number(), needsExport ? "exporting" : "loading");
  }
}
