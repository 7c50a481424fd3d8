package dev.swapload.target.database.load;

import dev.swapload.error.ErrorCode;
import dev.swapload.report.Event;
import dev.swapload.run.Limits;
import dev.swapload.source.Export;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.Exports;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.Shards;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.util.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Starts and follows a table's export, and records its shards as they appear. */
public final class ExportStage {
  private ExportStage() {}

  /**
   * Moves the table on if its export has ended. The caller holds the control lock.
   *
   * @param recordedUris gathers the shards that need no second look in the ledger, by the id of
   *     their export
   */
  static void poll(
      RunContext context,
      Exports exports,
      TableStatus table,
      Map<String, Set<String>> recordedUris) {
    Export export = ShardLocation.export(context.run(), table);
    ExportStatus status = exports.ensureStarted(export);
    if (status instanceof ExportStatus.Failed failed) {
      retryOrFail(context, table, export, failed);
      return;
    }
    // Notifications only make loading start sooner. A lost one costs nothing but this listing.
    Set<String> recorded = recordedUris.computeIfAbsent(export.id(), id -> new HashSet<>());
    List<StoredObject> added =
        listShards(context.store(), export).stream()
            .filter(object -> !recorded.contains(object.uri()))
            .toList();
    if (!added.isEmpty()) {
      record(context, table.number(), added);
      added.forEach(object -> recorded.add(object.uri()));
    }
    if (status instanceof ExportStatus.Done done) {
      if (done.caveat() != null) {
        context.runRow().warn(done.caveat());
      }
      context.tables().finishExport(table.number(), done.files(), done.rows());
      context.report(
          Event.Level.INFO,
          table.number(),
          "exported %s in %s"
              .formatted(
                  Spelling.counted(done.rows(), "row"), Spelling.counted(done.files(), "shard")));
    }
  }

  /**
   * Adds new shards to the ledger. A shard that BigQuery rewrote keeps its first generation for
   * now, since only the listing of the finished export shows which is the last.
   */
  public static void record(RunContext context, int table, List<StoredObject> objects) {
    Run run = context.run();
    Shards shards = context.shards();
    context.inTransaction(
        () -> {
          TableStatus status = context.tables().lock(table);
          if (status.stage() != TableState.EXPORTING) {
            return;
          }
          Export current = ShardLocation.export(run, status);

          shards.insert(
              status,
              shards.unknownAmong(table, objects).stream()
                  .filter(object -> ShardLocation.isShardOf(current, object.uri()))
                  .toList(),
              object -> 1);
        });
  }

  private static void retryOrFail(
      RunContext context, TableStatus table, Export export, ExportStatus.Failed failed) {
    // The table is reset even after the last attempt, so that a resumed run exports afresh.
    TableReset.forNewExport(context, table.number());
    String message = "export job %s failed: %s".formatted(export.id(), failed.cause());
    if (!failed.retryable() || table.exportAttempt() % Limits.EXPORT_ATTEMPTS == 0) {
      throw ErrorCode.EXPORT_FAILED.exception(message);
    }
    context.report(Event.Level.WARNING, table.number(), message + " Exporting again.");
  }

  static List<StoredObject> listShards(Store store, Export export) {
    return store.list(new Glob(export.pattern())).stream()
        .filter(object -> ShardLocation.isShardOf(export, object.uri()))
        .toList();
  }
}
