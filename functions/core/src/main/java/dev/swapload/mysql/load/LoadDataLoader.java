package dev.swapload.mysql.load;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;

import com.mysql.cj.jdbc.JdbcStatement;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.mysql.session.MysqlColumns;
import dev.swapload.mysql.session.MysqlErrors;
import dev.swapload.mysql.session.MysqlUserSettings;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.BulkLoader;
import dev.swapload.target.database.engine.Chunk;
import dev.swapload.target.database.engine.RefusedRow;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.TextRowWriter;
import java.io.InputStream;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads with LOAD DATA LOCAL from a stream. Even in strict mode that statement skips rows and
 * changes values with only a warning or a note, so any of those fails the load.
 */
public final class LoadDataLoader implements BulkLoader {
  private static final Pattern ROW = Pattern.compile(" at row (\\d{1,18})");

  private static final Pattern COLUMN = Pattern.compile(" column '(?:[^'.]*\\.)?([^']*)'");

  /**
   * These errors are about one row, though their SQLSTATE does not say so. The causes quote no
   * value.
   */
  private static final Map<Integer, String> CAUSES =
      Map.of(
          1300, "the value has a character that the column's character set lacks",
          1366,
              "the column cannot store the value, which may have a character that its character set"
                  + " lacks",
          1526, "the table has no partition for the row",
          3643, "the shape has another SRID than the column");

  private final List<String> names;
  private final Sql sql;
  private final RowWriter writer = new TextRowWriter("");
  private final String statement;
  private final List<KeyOrder.Part> key;
  private final long memory;
  private final boolean inUsersZone;

  private record Warning(int number, String message) {}

  record Table(
      String quotedName,
      List<String> primaryKey,
      List<String> setToDefault,
      boolean needsUsersZone) {}

  LoadDataLoader(Sql sql, Table table, List<TargetColumn> columns, long memory) {
    inUsersZone = table.needsUsersZone();
    names = columns.stream().map(TargetColumn::name).toList();
    this.sql = sql;
    this.memory = memory;
    key = loadedPart(table.primaryKey(), columns);
    List<String> fields = new ArrayList<>();
    List<String> assignments = new ArrayList<>();
    for (TargetColumn column : columns) {
      String name = DIALECT.quote(column.name());
      String variable = "@field" + fields.size();
      if (column.type() instanceof TargetType.Bytes
          || column.type() instanceof TargetType.Vector
          || column.type() instanceof TargetType.Spatial) {
        assignments.add(name + " = UNHEX(" + variable + ")");
        fields.add(variable);
      } else if (MysqlColumns.isBit(column)) {
        assignments.add(name + " = CAST(" + variable + " AS UNSIGNED)");
        fields.add(variable);
      } else if (inUsersZone && column.type() instanceof TargetType.Timestamp) {
        assignments.add(name + " = " + MysqlUserSettings.asInstant(variable));
        fields.add(variable);
      } else {
        fields.add(name);
      }
    }
    table.setToDefault().forEach(name -> assignments.add(DIALECT.quote(name) + " = DEFAULT"));
    statement =
        "LOAD DATA LOCAL INFILE 'shard' INTO TABLE "
            + table.quotedName()
            + " CHARACTER SET utf8mb4 FIELDS TERMINATED BY X'09' ESCAPED BY X'5C' LINES TERMINATED"
            + " BY X'0A' ("
            + String.join(", ", fields)
            + ")"
            + (assignments.isEmpty() ? "" : " SET " + String.join(", ", assignments));
  }

  /** With no stream set, the driver would send whatever local file a server asked for. */
  public static void refuseFileRequests(Sql sql) {
    supply(sql, InputStream.nullInputStream());
  }

  @Override
  public RowWriter writer() {
    return writer;
  }

  @Override
  public boolean sorts() {
    return !key.isEmpty();
  }

  @Override
  public void load(Chunk rows) {
    rows.requireAllTaken(
        inUsersZone
            ? MysqlUserSettings.inUsersZone(sql, () -> sortAndSend(rows))
            : sortAndSend(rows));
  }

  private long sortAndSend(Chunk rows) {
    if (!sorts()) {
      return send(rows);
    }
    try (SortedChunk sorted = new SortedChunk(rows, writer.buffer(), key, memory)) {
      return send(sorted);
    }
  }

  private long send(Chunk chunk) {
    ChunkStream stream = new ChunkStream(chunk, writer.buffer());
    supply(sql, stream);
    long taken;
    try {
      taken = sql.update(statement);
    } catch (SqlFailure e) {
      throw e.code() == ErrorCode.VALUE_REJECTED || CAUSES.containsKey(e.vendorCode())
          ? refusal(e.vendorCode(), e.getMessage(), chunk)
          : e;
    } finally {
      stream.rethrowFailure();
    }
    List<Warning> warnings =
        sql.list("SHOW WARNINGS LIMIT 1", row -> new Warning(row.getInt(2), row.getString(3)));
    // The server counts warnings even where max_error_count keeps it from listing them.
    long warningCount = sql.number("SHOW COUNT(*) WARNINGS");
    refuseFileRequests(sql);
    if (warningCount > 0 && warnings.isEmpty()) {
      // It may be a duplicate key, which must not pass for a bad row.
      throw ErrorCode.VALUE_REJECTED.exception(
          "the server gave a warning while loading, but lists none. Raise its max_error_count above"
              + " 0 to see which value caused it.");
    }
    if (warningCount > 0) {
      int number = warnings.get(0).number();
      String message = MysqlErrors.describe(number, warnings.get(0).message());
      throw MysqlErrors.codeOfRejection(number) == ErrorCode.DUPLICATE_KEY
          ? ErrorCode.DUPLICATE_KEY.exception(message)
          : refusal(number, message, chunk);
    }
    return taken;
  }

  private static List<KeyOrder.Part> loadedPart(List<String> key, List<TargetColumn> columns) {
    List<String> names = columns.stream().map(TargetColumn::name).toList();
    return key.stream()
        .map(names::indexOf)
        .takeWhile(field -> field >= 0)
        .map(
            field -> {
              TargetType type = columns.get(field).type();
              return new KeyOrder.Part(
                  field, type instanceof TargetType.Int || type instanceof TargetType.Decimal);
            })
        .toList();
  }

  private static void supply(Sql sql, InputStream stream) {
    sql.jdbc(
        connection -> {
          // The driver keeps the stream for the whole connection, whichever statement sets it.
          try (Statement any = connection.createStatement()) {
            any.unwrap(JdbcStatement.class).setLocalInfileInputStream(stream);
          }
          return stream;
        });
  }

  /** Words the refusal of a row, leaving out the server's message if that may quote a value. */
  private RefusedRow refusal(int number, String message, Chunk chunk) {
    Matcher row = ROW.matcher(message);
    long place = row.find() ? chunk.rowInShard(Long.parseLong(row.group(1))) : 0;
    String column =
        COLUMN
            .matcher(message)
            .results()
            .map(found -> found.group(1))
            .filter(names::contains)
            .findFirst()
            .orElse(null);
    String cause =
        RowValues.withhold(message).equals(message)
            ? row.replaceFirst("")
            : CAUSES.getOrDefault(number, "the server refuses the value")
                + " (MySQL "
                + number
                + ")";
    return new RefusedRow(column, cause, place);
  }
}
