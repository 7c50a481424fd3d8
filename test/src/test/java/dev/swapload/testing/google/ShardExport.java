package dev.swapload.testing.google;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The work of one job: writing its shards, one by one. A plain query has none. */
final class ShardExport {
  private final SqlStatement statement;
  private final StorageStandIn storage;
  private final ExportFaults faults;
  private final ExportFaults.@Nullable Failure failure;

  ShardExport(SqlStatement statement, StorageStandIn storage, ExportFaults faults) {
    this.statement = statement;
    this.storage = storage;
    this.faults = faults;
    this.failure = faults.failingJobs.strikes() ? faults.failure : null;
  }

  /** Returns the job's exportDataStatistics, if it has any. */
  @Nullable ObjectNode run() throws InterruptedException {
    if (statement.destination() == null) {
      strikeAfter(0, 0);
      return null;
    }
    List<Supplier<byte[]>> shards = statement.data().shards(statement.select());
    List<Integer> rewrites = new ArrayList<>();
    for (int number = 0; number < shards.size(); number++) {
      strikeAfter(number, shards.size());
      List<? extends List<?>> firstRows = faults.firstVersions.get(number);
      if (firstRows == null) {
        write(number, transformed(number, shards));
      } else {
        write(number, statement.select().export(firstRows));
        rewrites.add(number);
      }
    }
    strikeAfter(shards.size(), shards.size());
    rewrites.forEach(number -> write(number, transformed(number, shards)));

    if (faults.countless) {
      return null;
    }
    ObjectNode statistics =
        Reply.object().put("fileCount", Long.toString(shards.size() + faults.fileCountError));
    long rows = statement.data().rowCount() + faults.rowCountError;
    return rows == 0 ? statistics : statistics.put("rowCount", Long.toString(rows));
  }

  private void strikeAfter(int written, int total) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Gate gate = faults.gates.get(written);
    if (gate != null) {
      gate.pass();
    }
    if (failure != null && written == Math.min(failure.afterShards(), total)) {
      throw new ApiError(400, failure.reason(), "The export stopped after " + written + " files.");
    }
  }

  private byte[] transformed(int number, List<Supplier<byte[]>> shards) {
    return faults
        .transforms
        .getOrDefault(number, UnaryOperator.identity())
        .apply(shards.get(number).get());
  }

  private void write(int number, byte[] bytes) {
    SqlStatement.Destination destination = statement.destination();
    storage.put(destination.bucket(), destination.shardName(number), bytes);
  }
}
