package dev.swapload.run;

import dev.swapload.job.Schemas;
import dev.swapload.ledger.Generation;
import dev.swapload.ledger.Generations;
import dev.swapload.ledger.Run;
import dev.swapload.ledger.RunState;
import dev.swapload.ledger.ShardTotals;
import dev.swapload.plan.TableDefinition;
import java.util.Map;

/** Writes to the ledger that a run has published, and which generation is where now. */
record PublishRecord(RunContext context) {
  /** The versions are by table number. */
  void write(Map<Integer, String> versions) {
    Run run = context.run();
    Generations generations = context.ledger().generations();
    String live = context.schemas().live();
    context
        .session()
        .inTransaction(
            () -> {
              if (!context.ledger().runs().move(run, RunState.PUBLISHING, RunState.PUBLISHED)) {
                throw new IllegalStateException(
                    "Run " + run.id() + " changed state under the control lock");
              }
              Map<Integer, ShardTotals> totals = context.ledger().shards().totals(run);
              for (int number = 0; number < run.plan().tables().size(); number++) {
                if (run.plan().isRollback()) {
                  restored(run.table(number).name());
                } else {
                  replaced(
                      run.table(number).definition(),
                      totals.getOrDefault(number, ShardTotals.NONE).rows());
                }
              }
              versions.forEach(
                  (number, version) ->
                      generations.setSourceVersion(live, run.table(number).name(), version));
              run.plan().unchanged().forEach(table -> generations.confirm(live, table.name(), run));
            });
  }

  private void replaced(TableDefinition table, long rows) {
    Generations generations = context.ledger().generations();
    Schemas schemas = context.schemas();
    if (table.exists()) {
      generations.move(
          table.name(),
          schemas.live(),
          schemas.old(),
          Generation.Kind.OLD,
          context.run(),
          identityOfDisplaced(table.name()));
    }
    generations.forget(schemas.importing(), table.name());
    generations.record(schemas.live(), table.name(), Generation.Kind.LIVE, context.run(), rows);
  }

  /** The table keeps its age. What it displaces counts as staged, and so is dropped. */
  private void restored(String table) {
    Generations generations = context.ledger().generations();
    Schemas schemas = context.schemas();
    generations.move(
        table,
        schemas.live(),
        schemas.old(),
        Generation.Kind.IMPORT,
        context.run(),
        identityOfDisplaced(table));
    generations.move(
        table, schemas.importing(), schemas.live(), Generation.Kind.LIVE, context.run(), null);
  }

  private String identityOfDisplaced(String table) {
    return context.inspector().identity(context.schemas().old(), table).orElse("gone");
  }
}
