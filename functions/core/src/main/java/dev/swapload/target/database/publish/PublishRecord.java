package dev.swapload.target.database.publish;

import static java.util.stream.Collectors.toMap;

import dev.swapload.job.Schemas;
import dev.swapload.run.RunState;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.ledger.AppendedBatches;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.ledger.Generations;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.ShardTotals;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.UnchangedTable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes to the ledger that a run has published, and which generation is where now. */
record PublishRecord(RunContext context) {
  /** Records the publish. The map gives the {@code skip_unchanged} versions by table number. */
  void write(Map<Integer, String> versions) {
    Run run = context.run();
    Generations generations = context.generations();
    Schemas schemas = context.schemas();
    context.inTransaction(
        () -> {
          if (!context.runRow().move(RunState.PUBLISHING, RunState.PUBLISHED)) {
            throw new IllegalStateException(
                "Run " + run.id() + " changed state under the control lock");
          }
          Instant now = generations.now();
          Map<String, Generation> live =
              run.plan().isRollback()
                  ? moved(schemas.importing(), Generation.Kind.LIVE, Map.of(), now)
                  : loaded(versions, now);
          // The tables that a rollback displaces are recorded as staged, so that the tidy stage
          // deals with them.
          generations.record(
              schemas.old(),
              moved(
                  schemas.live(),
                  run.plan().isRollback() ? Generation.Kind.IMPORT : Generation.Kind.OLD,
                  context.catalog().identities(schemas.old(), replaced()),
                  now));
          if (!run.plan().isRollback()) {
            discardUndoTables(List.copyOf(live.keySet()));
          }
          generations.record(schemas.live(), live);
          generations.forget(schemas.importing(), List.copyOf(live.keySet()));
          generations.confirm(
              schemas.live(),
              run.plan().unchanged().stream()
                  .filter(table -> !table.movingPath())
                  .map(UnchangedTable::name)
                  .toList(),
              run);
        });
  }

  /**
   * Returns the record of a table with the rows that this run loaded, and records the batches of an
   * append.
   */
  Generation published(int number, long rows, @Nullable String version, Instant now) {
    Instant checkedAt =
        new Freshness(context).ofRepeatedFiles(List.of(number)).getOrDefault(number, now);
    return published(number, rows, context.shards().badRows(number), version, now, checkedAt);
  }

  private Generation published(
      int number,
      long rows,
      long rejected,
      @Nullable String version,
      Instant now,
      Instant checkedAt) {
    Run run = context.run();
    TablePlan table = run.table(number);
    if (table.appends()) {
      AppendedBatches.of(context.ledger(), context.schemas(), table.name()).record(run, number);
    }

    RejectWarnings.record(context, number, rejected);
    // A table that lacks rejected rows must not be skipped as unchanged, and its watermark must not
    // pass them.
    boolean rejects = rejected > 0;
    return new Generation(
        Generation.Kind.LIVE,
        run.id(),
        now,
        rows,
        rejects ? null : version,
        checkedAt,
        null,
        PublishedWatermarks.next(context, table, rejects),
        run.plan().baselineOf(number) == null ? null : context.tables().get(number).nextBaseline());
  }

  /**
   * Hands the undo tables of these tables' last publish to the tidy stage. Call it before the
   * tables get new records.
   */
  void discardUndoTables(List<String> tables) {
    Generations generations = context.generations();
    Schemas schemas = context.schemas();
    List<String> names =
        generations.findAll(schemas.live(), tables).entrySet().stream()
            .map(live -> SideTables.undo(live.getKey(), live.getValue().run()))
            .toList();
    generations.record(
        schemas.old(),
        generations.findAll(schemas.old(), names).entrySet().stream()
            .collect(
                toMap(
                    Map.Entry::getKey,
                    undo -> undo.getValue().passedTo(context.run(), Generation.Kind.IMPORT))));
  }

  private Map<String, Generation> loaded(Map<Integer, String> versions, Instant now) {
    Run run = context.run();
    Map<Integer, ShardTotals> totals = context.shards().totals();
    List<Integer> swapped =
        IntStream.range(0, run.plan().tables().size())
            .filter(number -> run.table(number).swaps())
            .boxed()
            .toList();
    Map<Integer, Instant> ages = new Freshness(context).ofRepeatedFiles(swapped);
    return swapped.stream()
        .collect(
            toMap(
                number -> run.table(number).name(),
                number ->
                    published(
                        number,
                        rowsGiven(number, totals.getOrDefault(number, ShardTotals.NONE).rows()),
                        totals.getOrDefault(number, ShardTotals.NONE).badRows(),
                        versions.get(number),
                        now,
                        ages.getOrDefault(number, now))));
  }

  /** A transform or latest_by may give another count than the shards have. */
  private long rowsGiven(int number, long loaded) {
    Run run = context.run();
    return run.table(number).transformStep() == null
        ? loaded
        : context.tables().get(number).rowsGiven(loaded);
  }

  /**
   * Returns the records of tables that the swap moved. Each keeps its age and rows, but not its
   * source's version.
   */
  private Map<String, Generation> moved(
      String from, Generation.Kind kind, Map<String, String> identities, Instant now) {
    Map<String, Generation> before = context.generations().findAll(from, replaced());
    Map<String, Generation> after = new HashMap<>();
    for (String table : replaced()) {
      Generation was = before.getOrDefault(table, Generation.unpublished(kind, context.run(), now));
      // A table that is gone already gets an identity that no later table of its name can match.
      String identity =
          kind == Generation.Kind.LIVE ? null : identities.getOrDefault(table, "gone");
      after.put(
          table,
          new Generation(
              kind,
              context.run().id(),
              was.since(),
              was.rows(),
              null,
              was.checkedAt(),
              identity,
              was.watermark(),
              was.baseline()));
    }
    return after;
  }

  private List<String> replaced() {
    return context.plan().definitions().stream()
        .filter(TableDefinition::exists)
        .map(TableDefinition::name)
        .toList();
  }
}
