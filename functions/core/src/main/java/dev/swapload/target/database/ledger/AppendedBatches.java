package dev.swapload.target.database.ledger;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.run.append.Batch;
import dev.swapload.run.append.BatchIndex;
import dev.swapload.source.files.Fingerprint;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.target.database.plan.TablePlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Keeps a batch from being appended twice. A batch is a file with its content, or an export. */
public record AppendedBatches(Ledger ledger, String schema, String table) {
  public static AppendedBatches of(Ledger ledger, Schemas schemas, String table) {
    return new AppendedBatches(ledger, schemas.live(), table);
  }

  public Optional<String> runThatAdded(String export) {
    return batches().find(export).map(Batch::run);
  }

  public BatchIndex index() {
    List<Batch> recorded = batches().all();
    return new BatchIndex(recorded.isEmpty() ? ofLastReplace() : recorded);
  }

  /** Leaves out the files whose name and bytes are those of a batch. */
  public List<StoredObject> newAmong(List<StoredObject> files, Store store) {
    return index().newAmong(files, store);
  }

  /** Call it in the transaction that publishes, before the table's generation is recorded. */
  public void record(Run run, int number) {
    TablePlan plan = run.table(number);
    Batches batches = batches();
    if (plan.swaps()) {
      batches.forgetAll();
    } else if (batches.isEmpty()) {
      ofLastReplace().forEach(batches::add);
    }
    String export = plan.change().batch();
    if (export == null) {
      Map<String, Fingerprint> rows = ledger.shards(run).fingerprints(number);
      for (Shard shard : ledger.shards(run).firstParts(number)) {
        batches.add(
            Batch.ofFile(
                run.id(), shard.object(), shard.checkpoint().crc32c(), rows.get(shard.uri())));
      }
    } else if (runThatAdded(export).isPresent()) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "Another run has appended the same export to %s since this run began, so it is not added"
              + " again.",
          table);
    } else {
      batches.add(Batch.ofExport(run.id(), export));
    }
  }

  /** A table that goes from mode replace to mode append holds the files of its last run already. */
  private List<Batch> ofLastReplace() {
    return ledger
        .generations()
        .find(schema, table)
        .flatMap(live -> ledger.runs().find(live.run()))
        .stream()
        .flatMap(
            run ->
                IntStream.range(0, run.plan().tables().size())
                    .filter(number -> replacedFromFiles(run.table(number)))
                    .boxed()
                    .flatMap(number -> ledger.shards(run).firstParts(number).stream())
                    .map(
                        shard ->
                            Batch.ofFile(
                                run.id(), shard.object(), shard.checkpoint().crc32c(), null)))
        .toList();
  }

  private boolean replacedFromFiles(TablePlan plan) {
    return plan.name().equals(table) && plan.swaps() && plan.export() == null;
  }

  private Batches batches() {
    return ledger.batches(schema, table);
  }
}
