package dev.swapload.target.database.ledger;

import dev.swapload.error.Failure;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.stored.Form;
import dev.swapload.stored.PolicyForms;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the ledger's statements, in which {@code $.} is its schema and {@code $now} the clock. */
final class LedgerSql {
  private final Sql sql;
  private final Dialect dialect;
  private final String schemaPrefix;
  private final String now;
  private boolean migrated;

  LedgerSql(Sql sql, Dialect dialect, String schema) {
    this.sql = sql;
    this.dialect = dialect;
    schemaPrefix = dialect.quote(schema) + ".";
    now = dialect.nowMillis();
  }

  RejectTexts rejectTexts(Run run) {
    return new RejectTexts(sql, dialect, run);
  }

  int update(String statement, @Nullable Object... values) {
    return sql.update(expand(statement), values);
  }

  <T> List<T> list(String query, Sql.RowReader<T> reader, @Nullable Object... values) {
    return sql.list(expand(query), reader, values);
  }

  <T> Optional<T> first(String query, Sql.RowReader<T> reader, @Nullable Object... values) {
    return list(query, reader, values).stream().findFirst();
  }

  long number(String query, @Nullable Object... values) {
    return sql.number(expand(query), values);
  }

  /** Returns false for a ledger of format 1, which read-only commands do not migrate. */
  boolean isMigrated() {
    migrated = migrated || number("SELECT max(version) FROM $.ledger_format") > 1;
    return migrated;
  }

  static @Nullable Long nullableLong(ResultSet row, String column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? null : value;
  }

  /** Tells the ledger's formats apart, since a command that changes nothing does not migrate it. */
  static boolean hasColumn(ResultSet row, String column) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    for (int position = 1; position <= columns.getColumnCount(); position++) {
      if (columns.getColumnLabel(position).equals(column)) {
        return true;
      }
    }
    return false;
  }

  static @Nullable Failure failure(ResultSet row) throws SQLException {
    return json(row, "failure", PolicyForms.FAILURE);
  }

  static <T> @Nullable T json(ResultSet row, String column, Form<T> form) throws SQLException {
    String json = row.getString(column);
    return json == null ? null : form.read(json);
  }

  private String expand(String statement) {
    return statement.replace("$now", now).replace("$.", schemaPrefix);
  }
}
