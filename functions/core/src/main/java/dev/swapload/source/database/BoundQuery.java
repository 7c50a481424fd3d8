package dev.swapload.source.database;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.RunParameters;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportQuery;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.util.Deadline;
import dev.swapload.value.SourceType.Kind;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs queries with their {@code @name} parameters bound, and leaves other at signs alone. */
final class BoundQuery {
  interface Rows<T> {
    T read(ResultSet rows) throws SQLException;
  }

  private final SourceServer server;
  private final @Nullable Duration timeout;
  private final @Nullable String table;
  private final Map<String, ExportQuery.Bound> values = new HashMap<>();

  /** {@code table} is the quoted table that the queries read, or null for the job's own SQL. */
  BoundQuery(
      SourceServer server,
      @Nullable Duration timeout,
      RunParameters parameters,
      @Nullable String table,
      Map<String, ExportQuery.Bound> bounds) {
    this.server = server;
    this.timeout = timeout;
    this.table = table;
    parameters
        .params()
        .forEach(
            (name, value) -> values.put(name, new ExportQuery.Bound(Kind.STRING.name(), value)));
    values.put("run_date", Bounds.bound(Kind.DATE, parameters.runDate().atStartOfDay()));
    values.put(
        "run_time",
        Bounds.bound(
            Kind.TIMESTAMP, LocalDateTime.ofInstant(parameters.runTime(), ZoneOffset.UTC)));
    values.putAll(bounds);
  }

  <T> T run(Sql sql, String query, Map<String, ExportQuery.Bound> more, Rows<T> reading) {
    List<ExportQuery.Bound> bound = new ArrayList<>();
    String text =
        Pattern.compile(
                server.quotedOrComment().pattern() + "|\\?|(?<![@\\w])@\\w+", Pattern.DOTALL)
            .matcher(query)
            .replaceAll(token -> Matcher.quoteReplacement(placeholder(token.group(), more, bound)));
    if (timeout == null) {
      return execute(sql, text, bound, reading);
    }
    Deadline deadline = Deadline.after(timeout);
    // A driver's timeout covers only the wait for the first rows, so this one aborts the
    // connection. It fires later than the driver's, which also stops the query on the server.
    CompletableFuture<Boolean> ended =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(false, timeout.toSeconds() + 2, TimeUnit.SECONDS);
    CompletableFuture<Void> unused =
        ended.thenAccept(
            inTime -> {
              if (!inTime) {
                sql.abort();
              }
            });
    try {
      return execute(sql, text, bound, reading);
    } catch (RuntimeException e) {
      throw deadline.hasPassed()
          ? new SqlFailure(
              ErrorCode.SOURCE_ERROR,
              "a query took longer than source.query_timeout. Raise that limit, or give the table"
                  + " the option split, which reads it in several shorter queries.",
              new SQLException(e))
          : e;
    } finally {
      ended.complete(true);
    }
  }

  private <T> T execute(Sql sql, String text, List<ExportQuery.Bound> bound, Rows<T> reading) {
    Optional<SourceServer.TwoSteps> steps = server.inTwoSteps(sql, table, text);
    if (steps.isEmpty()) {
      return query(sql, text, bound, reading);
    }
    Sql.JdbcCall<Boolean> compute =
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(steps.get().compute())) {
            bind(statement, bound);
            return statement.execute();
          }
        };
    return sql.transaction(
        () -> {
          sql.jdbc(compute);
          T result = query(sql, steps.get().read(), List.of(), reading);
          sql.execute(steps.get().close());
          return result;
        });
  }

  private void bind(PreparedStatement statement, List<ExportQuery.Bound> bound)
      throws SQLException {
    if (timeout != null) {
      statement.setQueryTimeout((int) timeout.plusMillis(999).toSeconds());
    }
    for (int i = 0; i < bound.size(); i++) {
      server.bind(statement, i + 1, bound.get(i));
    }
  }

  private <T> T query(Sql sql, String text, List<ExportQuery.Bound> bound, Rows<T> reading) {
    return sql.jdbc(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(text)) {
            server.stream(statement);
            bind(statement, bound);
            try (ResultSet rows = statement.executeQuery()) {
              return reading.read(rows);
            }
          }
        });
  }

  /** Returns the values of the query's only row, as the driver prints them. */
  List<@Nullable String> texts(Sql sql, String query) {
    Sql.RowReader<List<@Nullable String>> texts =
        row -> Sql.<@Nullable String>eachColumn(row, row::getString);
    return run(sql, query, Map.of(), rows -> Sql.readAll(rows, texts).get(0));
  }

  private String placeholder(
      String token, Map<String, ExportQuery.Bound> more, List<ExportQuery.Bound> bound) {
    if (!token.startsWith("@")) {
      return token.equals("?") ? server.questionMark() : token;
    }
    boolean asUtc = token.startsWith(BoundValues.UTC_PREFIX, 1);
    String name = token.substring(1 + (asUtc ? BoundValues.UTC_PREFIX.length() : 0));
    ExportQuery.Bound value = more.getOrDefault(name, values.get(name));
    if (value == null) {
      return token;
    }
    if (asUtc) {
      value = Bounds.bound(Kind.DATETIME, Bounds.moment(value));
    }
    bound.add(value);
    return server.placeholder(value);
  }
}
