package dev.swapload.source.database;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.RunParameters;
import dev.swapload.job.SourceSpec;
import dev.swapload.report.Event;
import dev.swapload.report.Reporter;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.Exports;
import dev.swapload.source.Source;
import dev.swapload.source.SourceDefinition;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.sql.Sql;
import dev.swapload.store.Store;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Exports from a database within this process. It writes nothing to that database. */
public final class DatabaseSource implements Source {
  private static final Duration LAG_POLL = Duration.ofMillis(500);

  private final SourceServer server;
  private final SourceSpec.Reading reading;
  private final Job job;
  private final Store store;
  private final Reporter reporter;

  private final AtomicBoolean protectionReported = new AtomicBoolean();

  private volatile @Nullable Deadline lagDeadline;

  public DatabaseSource(
      SourceServer server, SourceSpec.Reading reading, Job job, Store store, Reporter reporter) {
    this.server = server;
    this.reading = reading;
    this.job = job;
    this.store = store;
    this.reporter = reporter;
  }

  @Override
  public List<Listed> tables(SourceSpec source, RunParameters parameters) {
    return connected(
        sql ->
            server.tables(sql).stream()
                .map(table -> new Listed(table, primaryKey(sql, table)))
                .toList());
  }

  @Override
  public SourceTable describe(SourceRequest request) {
    return connected(sql -> describe(sql, request));
  }

  @Override
  public SourceDefinition definition(SourceRequest request) {
    TableName table = TableName.of(requireNonNull(request.table().from()), server.schema());
    return connected(sql -> server.definition(sql, table));
  }

  private SourceTable describe(Sql sql, SourceRequest request) {
    awaitCaughtUp(sql);
    if (request.isPreview() && !protectionReported.getAndSet(true)) {
      server
          .protection(sql)
          .map("the connection to the source is "::concat)
          .ifPresent(text -> reporter.report(Event.Level.INFO, job.name(), null, text));
    }
    return new Describer(server, sql, request)
        .describe(reading.queryTimeout(), new CopiedTables(job, server.schema()));
  }

  private <T> T connected(Function<Sql, T> work) {
    return withSourceErrors(
        () -> {
          try (Sql sql = server.connect()) {
            return work.apply(sql);
          }
        });
  }

  @Override
  public Exports open(List<ExportQuery> queries) {
    return new DatabaseExports(server, reading, store, queries, this::awaitCaughtUp);
  }

  private List<String> primaryKey(Sql sql, String table) {
    return sql.jdbc(connection -> JdbcCatalog.primaryKey(connection, server.schema(), table));
  }

  private void awaitCaughtUp(Sql sql) {
    Duration most = reading.maxLag();
    if (most == null) {
      return;
    }
    // One wait serves all the tables that are described while the replica stays behind.
    Deadline deadline =
        requireNonNullElseGet(lagDeadline, () -> Deadline.after(reading.lagTimeout()));
    lagDeadline = deadline;
    for (int polls = 0; ; polls++) {
      Optional<Duration> lag = server.lag(sql);
      if (lag.isPresent() && lag.get().compareTo(most) <= 0) {
        lagDeadline = null;
        return;
      }
      String state =
          lag.map(time -> "is %,d s behind its primary".formatted(time.toSeconds()))
              .orElse("is not following its primary");
      if (deadline.hasPassed()) {
        throw ErrorCode.REPLICA_BEHIND.exception(
            "the source "
                + state
                + ", and did not come within source.max_lag before source.lag_timeout ran out."
                + " Check its replication, or raise one of these settings.");
      }
      if (polls == 0) {
        reporter.report(Event.Level.WARNING, job.name(), null, "waiting: the source " + state);
      }
      Deadline.sleep(LAG_POLL);
    }
  }

  /** Recodes errors, so that the source's failures are not reported as the target's. */
  static <T> T withSourceErrors(Supplier<T> work) {
    try {
      return work.get();
    } catch (SwaploadException e) {
      throw switch (e.code()) {
        case DATABASE_UNAVAILABLE -> ErrorCode.SOURCE_UNAVAILABLE.exception(e, e.getMessage());
        case DATABASE_ERROR, VALUE_REJECTED -> ErrorCode.SOURCE_ERROR.exception(e, e.getMessage());
        default -> e;
      };
    }
  }
}
