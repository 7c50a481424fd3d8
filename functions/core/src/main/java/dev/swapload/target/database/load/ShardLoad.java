package dev.swapload.target.database.load;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.error.BadRow;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.PartReader;
import dev.swapload.format.RangedFormat;
import dev.swapload.format.ShardMemory;
import dev.swapload.format.ShardReader;
import dev.swapload.report.Event;
import dev.swapload.run.RunState;
import dev.swapload.run.append.BatchIndex;
import dev.swapload.run.append.RepeatFinder;
import dev.swapload.source.files.FileKinds;
import dev.swapload.source.files.FileReading;
import dev.swapload.source.files.Fingerprint;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.BulkLoader;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.ledger.Checkpoints;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.target.database.ledger.Shards;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Deadline;
import dev.swapload.util.MemoryBudget;
import dev.swapload.value.LossTally;
import dev.swapload.value.TargetColumn;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads one shard from its checkpoint on, a chunk per transaction. The caller holds a slot and the
 * shard's lock.
 */
final class ShardLoad {

  private final RunContext context;
  private final Shard shard;
  private final TablePlan table;
  private final ShardColumns columns;
  private final LossTally losses;
  private final Throttle throttle;
  private final ChunkSize size;
  private final Importer.Loaders loaders;
  private final Supplier<BatchIndex> batches;
  private long repeatedRows;
  private long committedRows;
  private long uncommittedRows;

  ShardLoad(
      RunContext context,
      Shard shard,
      List<TargetColumn> tableColumns,
      Importer.Loaders loaders,
      Supplier<BatchIndex> batches,
      Throttle throttle) {
    size = throttle.chunkSize(shard.table());
    this.loaders = loaders;
    this.batches = batches;
    this.throttle = throttle;
    this.context = context;
    this.shard = shard;

    table = context.table(shard.table());
    losses = new LossTally(shard.losses());
    columns = new ShardColumns(table, new ColumnMapping(table.columns(), tableColumns), losses);
    committedRows = shard.checkpoint().rows();
  }

  /**
   * Stops between chunks at the deadline, or when the run no longer wants the shard. Unless the
   * ledger says to expect bad rows, it throws the first one.
   */
  void run(Deadline deadline, RereadLimit rereadLimit, RejectBudget budget) {
    repeatedRows = findRepeatedRows(rereadLimit);
    Format format = FileKinds.formatOf(context.store(), shard.object(), table.format());
    try (ShardBytes stored =
        ShardBytes.open(context.store(), shard.object(), format, shard.checkpoint())) {
      try {
        loadChunks(stored, format, deadline, rereadLimit, budget);
      } catch (SwaploadException e) {
        if (e.code() == ErrorCode.DATABASE_ERROR && size.shrink()) {
          // The shard is still pending, so its next attempt goes on from the checkpoint.
          context.report(
              Event.Level.DETAIL, shard, "will be tried in shorter chunks: " + e.getMessage());
          return;
        }
        if (mayComeFromDamage(e) && shard.object().mayHaveChecksum()) {
          // Damage in transit looks like a bad value. Only the checksum tells them apart.
          stored.drain(this::keepAlive);
        }
        throw e;
      }
    }
  }

  private static boolean mayComeFromDamage(SwaploadException e) {
    return !e.code().isTransient()
        && e.code() != ErrorCode.SHARD_CHANGED
        && e.code() != ErrorCode.FUNCTION_TIME_LIMIT
        && !(e instanceof BadRow)
        && !(e instanceof ShardBytes.Damaged)
        && !(e instanceof ShardMemory.Crowded);
  }

  /** Returns how many of the file's first rows an earlier append has added. */
  private long findRepeatedRows(RereadLimit rereadLimit) {
    if (!table.appends() || table.export() != null || shard.parts() > 1) {
      return 0;
    }
    Shards shards = context.shards();
    Optional<Fingerprint> known = shards.fingerprint(shard);
    // A shard that release 0.1.0 began has no fingerprint, and was loaded from its first row.
    if (known.isPresent() || committedRows > 0) {
      return known.map(Fingerprint::repeated).orElse(0L);
    }
    FileReading reading =
        new FileReading(
            context.store(), table.format(), columns.expected(), /* takesBadRows= */ true);
    Runnable requireTime = rereadLimit.start(1);
    Fingerprint rows =
        new RepeatFinder(
                reading,
                batches.get(),
                table.fileRules().repeatedRows(),
                shard.object(),
                () -> {
                  keepAlive();
                  requireTime.run();
                })
            .examine();
    shards.setFingerprint(shard, rows);
    return rows.repeated();
  }

  /** Skips the committed rows, and then commits one chunk after another. */
  private void loadChunks(
      ShardBytes stored,
      Format format,
      Deadline deadline,
      RereadLimit rereadLimit,
      RejectBudget budget) {
    Expected expected = columns.expected().at(shard.uri());
    try (ShardReader reader =
        PartReader.of(
            columns.completed(stored.reader(expected), expected, context.plan().parameters()),
            shard.part(),
            shard.parts())) {
      // A file of no bytes has no columns either.
      ShardColumns.Binding binding =
          reader.columns().isEmpty()
              ? null
              : columns.connect(
                  reader.columns(), target -> loaders.open(target, sortBytes(format)));
      if (binding != null && shard.rejected() != null) {
        // Only a job that asks for rejects keeps a row's values.
        boolean keepsText = context.plan().maxRejects(shard.table()) != null;
        if (keepsText) {
          context.ledger().rejects(context.run()).prepareForText();
        }
        CarefulReader careful =
            new CarefulReader(reader, columns, binding, repeatedRows + committedRows, keepsText);
        skipLoadedRows(reader, rereadLimit);
        new CarefulLoad(context, shard, stored, careful, columns, throttle, budget).run(deadline);
        return;
      }
      if (binding != null) {
        reader.bind(binding.sinks());
      }
      skipLoadedRows(reader, rereadLimit);
      boolean more;
      do {
        long began = System.nanoTime();
        try {
          more = context.session().transaction(() -> loadChunk(stored, reader, binding));
        } finally {
          addUncommitted(-uncommittedRows);
        }
        if (binding != null && binding.loader().sorts()) {
          size.adaptTo(Duration.ofNanos(System.nanoTime() - began));
        }
        throttle.bookSentBytes();
      } while (more && !deadline.hasPassed() && throttle.awaitTurn(deadline, this::keepAlive));
    }
  }

  /**
   * Returns one worker's memory for sorting, after the buffers for downloads and uploads are set
   * aside.
   */
  private long sortBytes(Format format) {
    long others = 0;
    if (table.export() != null && table.export().origin() != null) {
      others = MemoryBudget.PREFETCH_BYTES + MemoryBudget.UPLOAD_BYTES;
    } else if (!shard.object().isLocal() && format instanceof RangedFormat) {
      others = MemoryBudget.PREFETCH_BYTES;
    }
    return (MemoryBudget.SORT_BYTES - others) / context.plan().workers();
  }

  private void skipLoadedRows(ShardReader reader, RereadLimit rereadLimit) {
    long bytes = shard.checkpoint().bytes();
    // Before the first chunk, nothing says how far into the file the repeated rows reach.
    Runnable requireTime =
        rereadLimit.start(bytes == 0 ? 1 : (double) bytes / shard.object().size());
    for (long left = repeatedRows + committedRows; left > 0; ) {
      long step = reader.skipStep(left);
      reader.skip(step);
      left -= step;
      keepAlive();
      requireTime.run();
    }
  }

  /**
   * Loads one chunk and moves the shard's checkpoint, in the caller's transaction, so that both
   * commit together. Returns whether more rows follow.
   */
  private boolean loadChunk(
      ShardBytes stored, ShardReader reader, ShardColumns.@Nullable Binding binding) {
    Checkpoints checkpoints = context.checkpoints();
    if (context.state() != RunState.RUNNING || !checkpoints.lockIfAt(shard, committedRows)) {
      return false;
    }
    long rows = committedRows;
    if (binding != null && reader.hasNext()) {
      BulkLoader loader = binding.loader();
      ShardChunk chunk =
          new ShardChunk(
              reader,
              loader.writer(),
              stored,
              losses,
              repeatedRows + rows,
              size,
              this::addUncommitted);
      try {
        loader.load(chunk);
      } finally {
        throttle.note(chunk.bytes());
        size.noteSent(chunk.rows(), chunk.bytes());
      }
      rows += chunk.rows();
      if (!reader.hasNext()) {
        ShardColumns.finish(binding.sinks());
      }
    }
    boolean done = !reader.hasNext();
    if (done) {
      stored.drain(this::keepAlive);
    }
    checkpoints.advance(shard, stored.checkpointAt(rows), losses.counts(), done);
    // If the commit fails, this attempt is over, and the next one reads the ledger.
    committedRows = rows;
    return !done;
  }

  private void addUncommitted(long rows) {
    uncommittedRows += rows;
    context.services().reporter().addUncommitted(table.name(), rows);
  }

  private void keepAlive() {
    context.checkpoints().heartbeat(shard);
  }
}
