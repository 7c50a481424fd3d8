package dev.swapload.mysql.session;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.sql.Sql;

/**
 * Tells MariaDB from MySQL. It speaks the same protocol, and swapload reads it but does not load
 * it.
 */
public final class Mariadb {
  /** The user's sql_mode and time zone are saved, since a source connection restores them. */
  private static final String SETTINGS =
      "SET %s, SESSION max_statement_time = 0, sql_select_limit = 18446744073709551615, sql_auto_is_null = 0, lock_wait_timeout = %d"
          .formatted(MysqlUserSettings.REMEMBER, MetadataLocks.LOCK_WAIT_SECONDS);

  private Mariadb() {}

  public static boolean is(Sql sql) {
    return sql.jdbc(open -> open.getMetaData().getDatabaseProductVersion()).contains("MariaDB");
  }

  /**
   * Prepares a connection for reading. Earlier versions confuse the instants of an hour that the
   * clocks repeat.
   */
  public static void setUp(Sql sql, DatabaseSpec server) {
    if (!sql.isTrue("SELECT 0 /*M!100500 + 1 */")) {
      throw ErrorCode.DATABASE_ERROR.exception(
          server + " is older than MariaDB 10.5, the oldest version that swapload reads.");
    }
    sql.execute(SETTINGS);
  }

  public static void refuseAsTarget(Sql sql, DatabaseSpec server) {
    if (is(sql)) {
      throw ErrorCode.DATABASE_ERROR.exception(
          server
              + " is MariaDB, which can be a job's source but not its target. Load MySQL or"
              + " PostgreSQL, or write files with target: {url: file://FOLDER}.");
    }
  }
}
