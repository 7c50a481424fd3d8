package dev.swapload.target.database.load;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.run.Limits;
import dev.swapload.run.RunState;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.ledger.Checkpoints;
import dev.swapload.target.database.ledger.Reject;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.util.Deadline;
import dev.swapload.value.LossTally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a shard that has bad rows. A chunk commits its good rows, its rejects and the checkpoint
 * together. A chunk that would take the table past its limit rolls back, and the rest of the shard
 * is only surveyed.
 */
final class CarefulLoad {

  /** Each batch keeps one savepoint, and PostgreSQL tracks 64 of them cheaply. */
  private static final int CHUNK_BATCHES = 30;

  private static final int CHUNK_CHARACTERS = 2 << 20;

  /** Once a table has this many bad rows, a survey keeps only one row of each kind. */
  private static final int ENOUGH_EXAMPLES = 1_000;

  /** A survey that a loader has no time for is left to a later one, until this many have tried. */
  private static final int SURVEY_ATTEMPTS = 2;

  /**
   * No shard has this many rows, so a percentage never fails a table for rows that were not
   * counted.
   */
  private static final long UNCOUNTED = 1L << 40;

  private final RunContext context;
  private final Shard shard;
  private final ShardBytes stored;
  private final CarefulReader reader;
  private final LossTally losses;
  private final long repeatedRows;
  private final Throttle throttle;
  private final RejectBudget budget;
  private final RowSender sender;
  private final @Nullable RejectedKeys keys;

  private RejectTally tally = new RejectTally(0);
  private long committedRows;
  private long sentBytes;

  /** Rolls back a chunk that has too many bad rows. */
  private static final class OverLimit extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  CarefulLoad(
      RunContext context,
      Shard shard,
      ShardBytes stored,
      CarefulReader reader,
      ShardColumns columns,
      Throttle throttle,
      RejectBudget budget) {
    this.context = context;
    this.shard = shard;
    this.stored = stored;
    this.reader = reader;
    this.throttle = throttle;
    this.budget = budget;
    losses = columns.losses();
    committedRows = shard.checkpoint().rows();
    repeatedRows = reader.rows() - committedRows;
    sender =
        new RowSender(
            context.session(),
            reader.loader(),
            bytes -> {
              sentBytes += bytes;
              throttle.note(bytes);
            });
    keys = RejectedKeys.open(context, shard.table(), columns, reader.columns());
  }

  void run(Deadline deadline) {
    try {
      boolean more;
      do {
        budget.refresh();
        // A row that the table is published without must leave a record, however many there are.
        tally = new RejectTally(Long.MAX_VALUE);
        if (budget.isFarExceeded()) {
          throw new OverLimit();
        }
        more = context.session().transaction(this::loadChunk);
        budget.spend(tally.rows());
        throttle.bookSentBytes();
      } while (more && awaitTurn(deadline));
    } catch (OverLimit e) {
      survey(deadline);
    }
  }

  /** Returns whether more rows follow. */
  private boolean loadChunk() {
    Checkpoints checkpoints = context.checkpoints();
    if (context.state() != RunState.RUNNING || !checkpoints.lockIfAt(shard, committedRows)) {
      return false;
    }
    long before = reader.rows();
    Deadline end = Deadline.after(Limits.CHUNK_TIME);
    sentBytes = 0;
    boolean full = false;
    // A resumed chunk may exceed its size limits, since it must not commit before the checkpoint's
    // checksum is verified.
    for (int batches = 1; !(full && stored.hasPassedCheckpoint()) && reader.hasNext(); batches++) {
      loadBatch();
      full =
          batches >= CHUNK_BATCHES
              || reader.rows() - before >= context.limits().usualChunkRows()
              || sentBytes >= throttle.chunkBytes()
              || tally.characters() >= CHUNK_CHARACTERS
              || end.hasPassed();
    }
    boolean done = !reader.hasNext();
    if (done) {
      reader.finish();
      stored.drain(this::keepAlive);
    }
    long rows = committedRows + reader.rows() - before;
    checkpoints.reject(shard, tally.rows(), tally.kept());
    checkpoints.advance(shard, stored.checkpointAt(rows), losses.counts(), done);
    // If the commit fails, this attempt is over, and the next one reads the ledger.
    committedRows = rows;
    return !done;
  }

  private void loadBatch() {
    List<ReadRow> batch = reader.nextBatch();
    sender.load(batch);
    tally.add(batch, reader);
    if (!budget.allows(tally.rows())) {
      throw new OverLimit();
    }
    List<ReadRow> bad = batch.stream().filter(row -> !row.isGood()).toList();
    bad.forEach(row -> row.undoLosses.run());
    if (keys != null) {
      keys.add(bad);
    }
  }

  private void survey(Deadline deadline) {
    boolean enough = budget.found() >= ENOUGH_EXAMPLES;
    RejectTally all = tally.keeping(enough ? 0 : RejectTally.PLACES);
    Failure gap =
        new Survey(reader, sender, all)
            .run(
                budget.isFarExceeded() ? RejectTally.PLACES : Survey.MOST_REFUSALS,
                () -> {
                  keepAlive();
                  return context.state() == RunState.RUNNING && awaitTurn(deadline);
                });
    boolean cutShort = gap != null && gap.code() == ErrorCode.FUNCTION_TIME_LIMIT;
    if (cutShort && shard.attempts() < SURVEY_ATTEMPTS) {
      return;
    }
    if (shard.object().mayHaveChecksum()) {
      // Damage in transit looks like a bad value. Only the checksum tells them apart.
      stored.drain(this::keepAlive);
    }
    context.inTransaction(
        () -> {
          if (context.checkpoints().lockIfAt(shard, committedRows)) {
            context
                .checkpoints()
                .stop(
                    shard,
                    cutShort ? UNCOUNTED : reader.rows() - repeatedRows,
                    all.rows(),
                    enough ? all.kept().stream().map(Reject::withoutText).toList() : all.kept(),
                    gap);
          }
        });
    budget.spend(all.rows());
  }

  private boolean awaitTurn(Deadline deadline) {
    return !deadline.hasPassed() && throttle.awaitTurn(deadline, this::keepAlive);
  }

  private void keepAlive() {
    context.checkpoints().heartbeat(shard);
  }
}
