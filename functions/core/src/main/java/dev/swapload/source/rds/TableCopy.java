package dev.swapload.source.rds;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.source.Export;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.WrittenShard;
import dev.swapload.source.database.OpenShard;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.util.MemoryBudget;
import dev.swapload.util.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one attempt to copy one table's files into shards. */
final class TableCopy {
  private final Store store;
  private final int workers;
  private final Executor threads;
  private final Export export;
  private final ExportQuery.Copy query;
  private final AtomicInteger nextShard = new AtomicInteger();
  private final AtomicReference<@Nullable SwaploadException> failure = new AtomicReference<>();
  private CompletableFuture<ExportStatus> done = new CompletableFuture<>();
  private final Queue<WrittenShard> written = new ConcurrentLinkedQueue<>();
  private final LongAdder read = new LongAdder();
  private final LongAdder kept = new LongAdder();

  TableCopy(Store store, int workers, Executor threads, Export export) {
    this.store = store;
    this.workers = workers;
    this.threads = threads;
    this.export = export;
    query = (ExportQuery.Copy) export.query();
  }

  void start() {
    done =
        step(() -> ShardLayout.of(unchangedFiles(), query.rows(), workers))
            .thenCompose(this::copy)
            // The last group's thread finishes the table, which would otherwise wait behind all
            // later tables.
            .thenApply(copied -> finish())
            .whenComplete((status, thrown) -> note(thrown));
  }

  /** A failure is reported only once no worker can write, since a retry may follow. */
  ExportStatus status() {
    if (!done.isDone()) {
      return new ExportStatus.Running(kept.sum());
    }
    SwaploadException failed = failure.get();
    if (failed == null) {
      return done.join();
    }
    if (failed.code().isTransient()) {
      return new ExportStatus.Failed(failed.getMessage(), true);
    }
    throw failed;
  }

  void cancel() {
    failure.compareAndSet(null, ErrorCode.RUN_ENDED.exception("the export was cancelled."));
  }

  Store store() {
    return store;
  }

  ExportQuery.Copy query() {
    return query;
  }

  /**
   * Returns the size up to which a file is fetched with one request, as a reader's usual
   * read-ahead.
   */
  long smallFileBytes() {
    return (long) MemoryBudget.READ_AHEAD_BYTES
        * Job.DEFAULT_WORKERS
        / Math.max(workers, Job.DEFAULT_WORKERS);
  }

  OpenShard openShard() {
    String number = String.format(Locale.ROOT, "%012d", nextShard.getAndIncrement());
    return new OpenShard(
        store, export.pattern().replace("*", number), export, query.columns(), workers);
  }

  void requireWanted() {
    if (failure.get() != null) {
      throw ErrorCode.RUN_ENDED.exception("the copy of this table was stopped.");
    }
  }

  void noteWritten(WrittenShard shard) {
    written.add(shard);
  }

  /** The count is negative for the rows of a shard that was dropped. */
  void noteKept(long rows) {
    kept.add(rows);
  }

  /**
   * A group's buffers are made only when its turn comes, since a table can have thousands of
   * groups.
   */
  private CompletableFuture<Void> copy(ShardLayout layout) {
    return CompletableFuture.allOf(
        layout.groups().stream()
            .map(
                files ->
                    step(() -> new GroupCopy(this, layout.leastRows(), files).run())
                        .thenAccept(read::add))
            .toArray(CompletableFuture<?>[]::new));
  }

  /**
   * Without a window, the result has the footers' row count, so that the target's count is checked
   * against the footers too.
   */
  private ExportStatus finish() {
    unchangedFiles();
    if (read.sum() != query.rows()) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "the Parquet footers in %s count %s, but %,d were read. Export the table again.",
          query.folder(), Spelling.counted(query.rows(), "row"), read.sum());
    }
    if (written.isEmpty()) {
      // A table with no rows still gets one shard, which declares its columns.
      try (OpenShard empty = openShard()) {
        written.add(empty.commit());
      }
    }
    return new ExportStatus.Done(
        written.size(),
        query.days() == null ? query.rows() : kept.sum(),
        written.stream().sorted(Comparator.comparing(shard -> shard.object().uri())).toList(),
        null);
  }

  private List<StoredObject> unchangedFiles() {
    TableFiles now = TableFiles.list(store, query.folder());
    if (!now.version().equals(query.version())) {
      throw ErrorCode.SHARD_CHANGED.exception(
          "a file in %s was added, changed or removed after the run began. Once the export is"
              + " whole, start a new run.",
          query.folder());
    }
    return now.files();
  }

  private <T> CompletableFuture<T> step(Supplier<T> work) {
    return CompletableFuture.supplyAsync(
            () -> {
              requireWanted();
              return work.get();
            },
            threads)
        .whenComplete((result, thrown) -> note(thrown));
  }

  /** Keeps the first failure, since those of the other workers only follow from it. */
  private void note(@Nullable Throwable thrown) {
    if (thrown != null) {
      Throwable cause =
          thrown instanceof CompletionException
              ? requireNonNullElse(thrown.getCause(), thrown)
              : thrown;
      failure.compareAndSet(null, SwaploadException.of(cause));
    }
  }
}
