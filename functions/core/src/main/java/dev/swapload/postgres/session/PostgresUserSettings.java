package dev.swapload.postgres.session;

import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives a connection the settings that the same user's psql would have, so that the user's views,
 * defaults, triggers and queries compute what they compute there.
 *
 * <p>The time zone, the order of day and month and the interval style hold for the whole session.
 * swapload's own statements either depend on none of them, or run inside {@link #pinned}.
 */
public final class PostgresUserSettings {
  /**
   * The driver's own DateStyle hides that of the role or the database, and the driver closes a
   * connection whose dates are not printed as ISO. So the user's style is only saved in a variable.
   */
  private static final String SESSION =
      """
      SELECT set_config('TimeZone', set_config('swapload.timezone', %s, false), false),
        set_config('swapload.datestyle', set_config('DateStyle', coalesce((
          SELECT substr(setting, length('DateStyle=') + 1) FROM pg_db_role_setting, unnest(setconfig) setting
          WHERE setting ILIKE 'DateStyle=%%'
            AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
            AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))
          ORDER BY setrole <> 0 DESC, setdatabase <> 0 DESC LIMIT 1), 'ISO'), false), false),
        set_config('DateStyle', 'ISO', false)\
      """;

  /** These settings last until the transaction ends, or until {@link #UNPIN}. */
  static final String PIN =
      "SELECT set_config('TimeZone', 'UTC', true), set_config('IntervalStyle', 'postgres', true)";

  static final String UNPIN =
      "SELECT set_config('TimeZone', current_setting('swapload.timezone'), true),"
          + " set_config('IntervalStyle', NULL, true)";

  private static final String USERS_SYNTAX =
      """
      SET LOCAL standard_conforming_strings TO DEFAULT; SET LOCAL array_nulls TO DEFAULT;
      SET LOCAL xmloption TO DEFAULT\
      """;

  /** These apply outside {@link #during}, since they change how a loaded value is read. */
  public static final String OWN_SYNTAX =
      "SET %1$s standard_conforming_strings = on; SET %1$s array_nulls = on; SET %1$s xmloption ="
          + " content";

  /**
   * Inside a transaction, VACUUM and its like fail with the first SQLSTATE, and a procedure's
   * COMMIT fails with the second.
   */
  private static final Set<String> NEEDS_NO_TRANSACTION = Set.of("25001", "2D000");

  private PostgresUserSettings() {}

  public static String forSession(String timeZone) {
    return SESSION.formatted(PostgresDialect.literal(timeZone));
  }

  /** Runs work in a transaction, with the time zone UTC and the default interval style. */
  public static <T> T pinned(Sql sql, Supplier<T> work) {
    return sql.transaction(
        () -> {
          sql.execute(PIN);
          T result = work.get();
          sql.execute(UNPIN);
          return result;
        });
  }

  /** Runs SQL that the user wrote, in a transaction and under all of the user's settings. */
  public static <T> T during(Sql sql, Supplier<T> work) {
    return sql.transaction(
        () -> {
          sql.execute(USERS_SYNTAX);
          T result = withDateStyle(sql, work);
          sql.execute(OWN_SYNTAX.formatted("LOCAL"));
          return result;
        });
  }

  /**
   * Runs the user's script as psql -c would. Setting a date style puts it in a transaction, so a
   * single statement that cannot run in a transaction is sent again without the date style.
   */
  public static void runOutsideTransaction(Sql sql, String script) {
    try {
      withDateStyle(
          sql,
          () -> {
            sql.execute(script);
            return true;
          });
    } catch (SqlFailure e) {
      if (!NEEDS_NO_TRANSACTION.contains(e.sqlState())
          || script.contains(";")
          || dateStyle(sql).startsWith("ISO")) {
        throw e;
      }
      sql.execute(script);
    }
  }

  private static String dateStyle(Sql sql) {
    return sql.string("SELECT current_setting('swapload.datestyle')");
  }

  /**
   * Prints dates in the user's style within each unprepared statement of the work. The server tells
   * the driver only of the style at the end of a round trip, which is ISO again.
   */
  static <T> T withDateStyle(Sql sql, Supplier<T> work) {
    String style = dateStyle(sql);
    return style.startsWith("ISO")
        ? work.get()
        : sql.framed(
            "SET DateStyle = " + PostgresDialect.literal(style), "SET DateStyle = ISO", work);
  }
}
