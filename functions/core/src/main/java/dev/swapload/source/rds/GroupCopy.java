package dev.swapload.source.rds;

import static java.util.stream.Collectors.toSet;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.format.ReaderPermit;
import dev.swapload.format.ShardReader;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.database.OpenShard;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checkpoint;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.value.DiscardingSink;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.ValueSink;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies some of a table's Parquet files, one after another, into as few shards as {@link
 * ShardLayout} allows.
 */
final class GroupCopy {
  /**
   * Says how far the committed shards reach: a file's number, the place in it, and the counts so
   * far.
   */
  private record Position(int file, Checkpoint checkpoint, long read, long kept) {}

  private final TableCopy table;
  private final long leastRows;
  private final List<StoredObject> files;
  private final ExportQuery.Copy query;
  private final Set<String> copied;
  private final @Nullable WindowRows window;

  private Position committed = new Position(0, Checkpoint.START, 0, 0);
  private long read;
  private long kept;
  private @Nullable OpenShard shard;
  private List<ValueSink> shardSinks = List.of();

  GroupCopy(TableCopy table, long leastRows, List<StoredObject> files) {
    this.table = table;
    this.leastRows = leastRows;
    this.files = files;
    query = table.query();
    copied = query.columns().stream().map(SourceColumn::name).collect(toSet());
    window = query.days() == null ? null : new WindowRows(query.days(), query.columns());
  }

  /**
   * Returns the count of rows read. If other readers leave it too little memory, it drops its open
   * shard and waits its turn to write that again.
   */
  long run() {
    return ReaderPermit.inTurn(
        () -> {
          try {
            copyRest();
            return read;
          } finally {
            closeShard();
          }
        });
  }

  private void copyRest() {
    Position start = committed;
    read = start.read();
    table.noteKept(start.kept() - kept);
    kept = start.kept();
    for (int number = start.file(); number < files.size(); number++) {
      table.requireWanted();
      try {
        copyFile(number, number == start.file() ? start.checkpoint() : Checkpoint.START);
      } catch (ShardBytes.Damaged e) {
        throw ErrorCode.STORE_UNAVAILABLE.exception(
            e, files.get(number).uri() + ": " + e.getMessage());
      } catch (SwaploadException e) {
        throw e.at(files.get(number).uri());
      }
    }
    commitShard(files.size(), Checkpoint.START);
  }

  private void copyFile(int number, Checkpoint start) {
    StoredObject file = files.get(number);
    Expected expected = new Expected(List.of(), List.of(), name -> !copied.contains(name));
    if (file.size() <= table.smallFileBytes()) {
      try (ShardReader reader =
          Footers.PARQUET.open(FileEnd.whole(table.store(), file), expected)) {
        copyRows(number, reader, start.rows(), rows -> new Checkpoint(rows, 0, 0));
      }
      return;
    }
    try (ShardBytes bytes = ShardBytes.open(table.store(), file, Footers.PARQUET, start);
        ShardReader reader = bytes.reader(expected)) {
      copyRows(number, reader, start.rows(), bytes::checkpointAt);
      bytes.drain(table::requireWanted);
    }
  }

  private void copyRows(
      int number, ShardReader reader, long skipped, LongFunction<Checkpoint> checkpoints) {
    reader.skip(skipped);
    Runnable pushRow = window == null ? reader::next : pushing(window);
    bind(reader);
    for (long row = skipped + 1; reader.hasNext(); row++) {
      table.requireWanted();
      read++;
      try {
        if (isWanted(reader)) {
          OpenShard open = shard != null ? shard : openShard(reader);
          open.add(pushRow);
          kept++;
          table.noteKept(1);
          if (kept - committed.kept() >= leastRows && open.isFull()) {
            commitShard(number, checkpoints.apply(row));
          }
        }
      } catch (SwaploadException e) {
        throw e.code() == ErrorCode.VALUE_REJECTED ? rejected(e, row) : e;
      }
    }
  }

  private Runnable pushing(WindowRows held) {
    return () -> held.pushInto(shardSinks);
  }

  /**
   * Returns whether the next row belongs in the shard. With a window, the row is first read into
   * {@link WindowRows}, because a row that is written to a shard cannot be taken back.
   */
  private boolean isWanted(ShardReader reader) {
    if (window == null) {
      return true;
    }
    reader.next();
    return window.isInWindow();
  }

  private OpenShard openShard(ShardReader reader) {
    OpenShard open = table.openShard();
    shard = open;
    shardSinks =
        IntStream.range(0, query.columns().size())
            .mapToObj(
                at ->
                    TypedSinks.of(
                        query.columns().get(at).type(),
                        query.originalTypes().get(at),
                        open.sink(at)))
            .toList();
    bind(reader);
    return open;
  }

  /** The copied columns are in the order of the files' columns. */
  private void bind(ShardReader reader) {
    if (window != null || shard != null) {
      Iterator<? extends ValueSink> sinks =
          (window == null ? shardSinks : window.sinks()).iterator();
      reader.bind(
          reader.columns().stream()
              .<ValueSink>map(
                  column -> copied.contains(column.name()) ? sinks.next() : DiscardingSink.INSTANCE)
              .toList());
    }
  }

  private void commitShard(int file, Checkpoint checkpoint) {
    if (shard != null) {
      table.noteWritten(shard.commit());
      closeShard();
      committed = new Position(file, checkpoint, read, kept);
    }
  }

  private void closeShard() {
    if (shard != null) {
      shard.close();
      shard = null;
    }
  }

  private static SwaploadException rejected(SwaploadException cause, long row) {
    return ErrorCode.VALUE_REJECTED.exception(
        cause,
        "row %,d: %s Correct it in the database and export again, or leave the column out with"
            + " columns: {NAME: {skip: true}}.",
        row,
        cause.getMessage());
  }
}
