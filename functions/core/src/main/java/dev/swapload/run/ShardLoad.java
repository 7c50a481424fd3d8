package dev.swapload.run;

import dev.swapload.engine.BulkLoader;
import dev.swapload.engine.Chunk;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.Formats;
import dev.swapload.format.ShardReader;
import dev.swapload.ledger.RunState;
import dev.swapload.ledger.Shard;
import dev.swapload.ledger.Shards;
import dev.swapload.plan.TablePlan;
import dev.swapload.row.Conversions;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.TargetColumn;
import dev.swapload.util.Deadline;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at one shard, from its checkpoint on. The caller holds a slot and the shard's lock.
 */
final class ShardLoad {
  private static final long SKIP_STEP = 1_000_000;

  private final RunContext context;
  private final Shard shard;
  private final TablePlan table;
  private final List<TargetColumn> tableColumns;
  private long committedRows;

  ShardLoad(RunContext context, Shard shard, List<TargetColumn> tableColumns) {
    this.context = context;
    this.shard = shard;
    this.tableColumns = tableColumns;
    table = context.run().table(shard.table());
    committedRows = shard.checkpoint().rows();
  }

  /** Stops between chunks at the deadline, or when the run no longer wants the shard. */
  void run(Deadline deadline) {
    try (ShardStream stream =
        new ShardStream(context.services().store(), shard.object(), shard.checkpoint())) {
      try {
        decode(stream, deadline);
      } catch (SwaploadException e) {
        if (mayComeFromDamage(e) && shard.object().crc32c() != null) {
          // Damage in transit looks like a bad value. Only the checksum tells them apart.
          stream.drain(this::showLife);
        }
        throw e;
      }
    }
  }

  private static boolean mayComeFromDamage(SwaploadException e) {
    return !e.code().isTransient()
        && e.code() != ErrorCode.SHARD_CHANGED
        && !(e instanceof ShardStream.Damaged);
  }

  private void decode(ShardStream stream, Deadline deadline) {
    Format format = Formats.choose(shard.uri(), table.format());
    Expected expected = ColumnMapping.expected(table.sourceColumns(), tableColumns);
    try (ShardReader reader = format.open(stream, expected)) {
      // A file of no bytes has no columns either.
      BulkLoader loader = reader.columns().isEmpty() ? null : bind(reader);
      for (long left = committedRows; left > 0; left -= SKIP_STEP) {
        reader.skip(Math.min(left, SKIP_STEP));
        showLife();
      }
      boolean more;
      do {
        more = context.session().transaction(() -> loadChunk(stream, reader, loader));
      } while (more && !deadline.hasPassed());
    }
  }

  private BulkLoader bind(ShardReader reader) {
    List<SourceColumn> source = reader.columns();
    List<TargetColumn> target = ColumnMapping.match(source, tableColumns);
    long memory = Runtime.getRuntime().maxMemory() / 2 / context.run().plan().workers();
    BulkLoader loader = context.importer().loader(table.name(), target, memory);
    reader.bind(
        IntStream.range(0, source.size())
            .mapToObj(i -> Conversions.sink(source.get(i), target.get(i), loader.writer()))
            .toList());
    return loader;
  }

  /** Returns whether to go on. */
  private boolean loadChunk(ShardStream stream, ShardReader reader, @Nullable BulkLoader loader) {
    Shards shards = context.ledger().shards();
    if (context.state() != RunState.RUNNING
        || !shards.holdAt(context.run(), shard, committedRows)) {
      return false;
    }
    long rows = committedRows;
    if (loader != null && reader.hasNext()) {
      Chunk chunk =
          new ShardChunk(
              reader, loader.writer(), stream, rows, context.services().limits().chunkRows());
      loader.load(chunk);
      rows += chunk.rows();
    }
    boolean done = !reader.hasNext();
    if (done) {
      stream.drain(() -> {});
    }
    shards.advance(context.run(), shard, stream.checkpointAt(rows), done);
    // If the commit fails, this attempt is over, and the next one reads the ledger.
    committedRows = rows;
    return !done;
  }

  private void showLife() {
    context.ledger().shards().holdAt(context.run(), shard, committedRows);
  }
}
