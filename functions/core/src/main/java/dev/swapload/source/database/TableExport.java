package dev.swapload.source.database;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Split;
import dev.swapload.source.Bounds;
import dev.swapload.source.Export;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.WrittenShard;
import dev.swapload.sql.Sql;
import dev.swapload.store.Store;
import dev.swapload.value.SourceType.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes one attempt to export one table, reading its slices and its count in one snapshot. */
final class TableExport {

  private final SourceServer server;
  private final SnapshotPool pool;
  private final Store store;
  private final String pattern;
  private final ExportQuery.Cursor cursor;
  private final Export export;
  private final int workers;
  private final BoundQuery queries;
  private final AtomicInteger nextShard = new AtomicInteger();
  private final Queue<WrittenShard> shards = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable SwaploadException> failure = new AtomicReference<>();
  private final LongAdder written = new LongAdder();
  private final CompletableFuture<Long> counted;
  private volatile String hint = "";

  TableExport(
      SourceServer server,
      SnapshotPool pool,
      Store store,
      Export export,
      @Nullable Duration timeout,
      int workers) {
    this.server = server;
    this.pool = pool;
    this.store = store;
    this.workers = workers;
    pattern = export.pattern();
    cursor = (ExportQuery.Cursor) export.query();
    this.export = export;
    queries = new BoundQuery(server, timeout, export.parameters(), cursor.table(), cursor.bounds());
    counted = step(this::slices).thenCompose(this::start);
  }

  /** A transient failure is reported only once no slice can write, since a retry follows. */
  ExportStatus status() {
    boolean ended = counted.isDone();
    SwaploadException failed = failure.get();
    if (!ended && (failed == null || failed.code().isTransient())) {
      return new ExportStatus.Running(written.sum());
    }
    if (failed == null) {
      return done();
    }
    if (failed.code() == ErrorCode.VALUE_REJECTED) {
      throw failed
          .code()
          .exception(
              failed,
              "in the source: %s. Convert it in a query.",
              StringUtils.stripEnd(failed.getMessage(), "."));
    }
    return new ExportStatus.Failed(
        failed.getMessage(), failed.code().isTransient() && !pool.isLost());
  }

  /** A table with no rows still gets one shard, which declares its columns. */
  private ExportStatus done() {
    if (shards.isEmpty()) {
      try (OpenShard empty = new OpenShard(store, nextName(), export, cursor.columns(), workers)) {
        shards.add(empty.commit());
      }
    }
    return new ExportStatus.Done(
        shards.size(),
        counted.join(),
        shards.stream().sorted(Comparator.comparing(shard -> shard.object().uri())).toList(),
        pool.caveat());
  }

  String hint() {
    return hint;
  }

  void cancel() {
    failure.compareAndSet(null, ErrorCode.RUN_ENDED.exception("the export was cancelled."));
  }

  private CompletableFuture<Long> start(List<Bounds.Condition> slices) {

    List<CompletableFuture<?>> steps = new ArrayList<>();
    for (Bounds.Condition slice : slices) {
      steps.add(step(sql -> read(sql, slice)).thenAccept(shards::addAll));
    }
    CompletableFuture<Long> count = step(this::count);
    steps.add(count);
    return CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new))
        .thenCompose(all -> count);
  }

  private long count(Sql sql) {
    return Long.parseLong(requireNonNull(queries.texts(sql, select(server.countRows())).get(0)));
  }

  private <T> CompletableFuture<T> step(Function<Sql, T> work) {
    return pool.submit(
            sql -> {
              requireWanted();
              return work.apply(sql);
            })
        .whenComplete(
            (result, thrown) -> {
              if (thrown != null) {
                failure.compareAndSet(
                    null, SwaploadException.of(requireNonNullElse(thrown.getCause(), thrown)));
              }
            });
  }

  private List<Bounds.Condition> slices(Sql sql) {
    hint = server.hint(sql, cursor, query -> queries.texts(sql, query));
    Split split = cursor.split();
    if (split == null) {
      return List.of(new Bounds.Condition("1 = 1", Map.of()));
    }
    String quoted = server.quote(sql, split.column());
    List<@Nullable String> range =
        queries.texts(sql, select("min(%1$s), max(%1$s)".formatted(quoted)));
    return Slicing.of(
        server::compare,
        split,
        quoted,
        Bounds.named(split.column(), "split", cursor.columns()).type().kind(),
        range.get(0),
        range.get(1));
  }

  private List<WrittenShard> read(Sql sql, Bounds.Condition slice) {
    List<String> expressions = new ArrayList<>(cursor.expressions());
    for (int column = 0; column < expressions.size(); column++) {
      if (cursor.columns().get(column).type().kind() == Kind.TIMESTAMP) {
        expressions.set(column, server.inUtc(expressions.get(column)));
      }
    }
    return queries.run(
        sql,
        "SELECT "
            + hint
            + server.selected(sql, cursor.columns(), expressions, rows() + " AND " + slice.sql()),
        slice.bounds(),
        rows -> {
          try {
            return write(rows);
          } catch (SwaploadException e) {
            // The failure is noted now, since MySQL's driver reads a result to its end to close it.
            failure.compareAndSet(null, e);
            throw e;
          }
        });
  }

  private List<WrittenShard> write(ResultSet rows) throws SQLException {
    ValueReader[] readers =
        cursor.columns().stream()
            .map(column -> server.reader(column.type()))
            .toArray(ValueReader[]::new);
    FetchSize fetch = new FetchSize(rows);
    List<WrittenShard> committed = new ArrayList<>();
    for (boolean more = rows.next(); more; ) {
      try (OpenShard shard = new OpenShard(store, nextName(), export, cursor.columns(), workers)) {
        for (; more && !shard.isFull(); more = rows.next()) {
          requireWanted();
          fetch.note(shard.add(rows, readers));
          written.increment();
        }
        committed.add(shard.commit());
      }
    }
    return committed;
  }

  private String select(String list) {
    return "SELECT " + hint + list + " FROM " + rows();
  }

  private String rows() {
    return cursor.from() + " WHERE (" + cursor.condition() + ")";
  }

  private String nextName() {
    return pattern.replace("*", String.format(Locale.ROOT, "%012d", nextShard.getAndIncrement()));
  }

  private void requireWanted() {
    SwaploadException failed = failure.get();
    if (failed != null) {
      throw failed.code().exception(failed.getMessage());
    }
  }
}
