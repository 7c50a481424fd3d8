package dev.swapload.mysql.session;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs SQL of the user's as the mysql client would. */
public final class UserScripts {
  /** A script may have several statements, and no statement may ask for a file of this machine. */
  public static final Map<String, String> DRIVER_PROPERTIES =
      Map.of(
          "allowMultiQueries", "true", "allowLoadLocalInfile", "false", "useAffectedRows", "true");

  /**
   * These words can run SQL that was built from rows, which an error about syntax or names then
   * quotes.
   */
  private static final Pattern DYNAMIC_SQL = Pattern.compile("(?i)\\b(CALL|PREPARE|EXECUTE)\\b");

  private UserScripts() {}

  /** Reads every result, since a statement's failure is reported only when its result is read. */
  public static void run(Sql sql, String script) {
    sql.jdbc(
        connection -> {
          try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (boolean hasRows = statement.execute(script);
                hasRows || statement.getLargeUpdateCount() != -1;
                hasRows = statement.getMoreResults()) {
              if (hasRows) {
                requireNoErrorRow(statement.getResultSet());
              }
            }
            return true;
          } catch (SQLException e) {
            if (requireNonNullElse(e.getSQLState(), "").startsWith("42")
                && DYNAMIC_SQL.matcher(script).find()) {
              throw ErrorCode.DATABASE_ERROR.exception(
                  e, MysqlErrors.describe(e.getErrorCode(), String.valueOf(e.getMessage())));
            }
            throw e;
          }
        });
  }

  /** ANALYZE TABLE, OPTIMIZE TABLE and their like succeed, and report a failure as a row. */
  private static void requireNoErrorRow(ResultSet rows) throws SQLException {
    if (Sql.eachColumn(rows, rows.getMetaData()::getColumnLabel)
        .equals(List.of("Table", "Op", "Msg_type", "Msg_text"))) {
      while (rows.next()) {
        if ("error".equalsIgnoreCase(rows.getString("Msg_type"))) {
          throw ErrorCode.DATABASE_ERROR.exception(RowValues.mark(rows.getString("Msg_text")));
        }
      }
    }
  }
}
