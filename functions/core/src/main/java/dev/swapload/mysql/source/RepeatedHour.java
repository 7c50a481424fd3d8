package dev.swapload.mysql.source;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.mysql.session.Mariadb;
import dev.swapload.mysql.session.MysqlUserSettings;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.database.SourceServer;
import dev.swapload.sql.Sql;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType.Kind;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the instants of a query or a view exact in a time zone whose clocks go back. The server
 * passes such a TIMESTAMP on as its local time, and then takes the second 01:30 for the first.
 */
final class RepeatedHour {
  private static final String IN_UTC = "/*+ SET_VAR(time_zone = '+00:00') */ ";

  /** Clocks go back by an hour, or in one zone by half of one. */
  private static final String IS_REPEATED =
      "max(CAST(%1$s AS DATETIME(6)) IN (FROM_UNIXTIME(UNIX_TIMESTAMP(%1$s) + 3600),"
          + " FROM_UNIXTIME(UNIX_TIMESTAMP(%1$s) + 1800), FROM_UNIXTIME(UNIX_TIMESTAMP(%1$s) -"
          + " 3600)))";

  private RepeatedHour() {}

  /**
   * Returns the hint under which to read the rows. Rows with such a time are read in UTC, provided
   * that the user's SQL gives the same rows there.
   */
  static String hint(Sql sql, ExportQuery.Cursor cursor, SourceServer.OneRow query) {
    List<String> instants =
        cursor.columns().stream()
            .filter(column -> column.type().kind() == Kind.TIMESTAMP)
            .map(column -> DIALECT.quote(column.name()))
            .toList();
    // MariaDB passes an instant on as it is.
    if (instants.isEmpty() || Mariadb.is(sql) || !canBeConfused(sql, cursor)) {
      return "";
    }
    String rows = " FROM " + cursor.from() + " WHERE " + cursor.condition();
    String summary =
        cursor.columns().stream()
            .map(RepeatedHour::checksum)
            .collect(joining(", ", "concat(count(*), ' ', sum(CRC32(concat_ws(',', ", "))))"));
    String repeated = instants.stream().map(IS_REPEATED::formatted).collect(joining(", "));
    List<@Nullable String> local = query.of("SELECT " + summary + ", " + repeated + rows);
    List<String> ambiguous =
        IntStream.range(0, instants.size())
            .filter(i -> "1".equals(local.get(i + 1)))
            .mapToObj(instants::get)
            .toList();
    if (ambiguous.isEmpty()) {
      return "";
    }
    if (query.of("SELECT " + IN_UTC + summary + rows).equals(local.subList(0, 1))) {
      return IN_UTC;
    }
    throw ErrorCode.SOURCE_ERROR.exception(
        "column %s has a local time that occurs twice as daylight saving ends, and the query"
            + " depends on the source's time zone, so MySQL cannot say which instant it is. Where"
            + " the query or view reads its table, select CAST(%1$s AT TIME ZONE '+00:00' AS"
            + " DATETIME(6)), and give the column timezone: UTC.",
        ambiguous.get(0));
  }

  /** Rows of the second pass seem an hour older, so a watermark stays before the repeated hour. */
  static String watermarkBefore(Sql sql, ExportQuery.Cursor cursor, String watermark) {
    LocalDateTime instant = LocalDateTime.parse(watermark);
    boolean repeated =
        canBeConfused(sql, cursor)
            && sql.isTrue(
                "SELECT CONVERT_TZ(?, '+00:00', @@session.time_zone) < CONVERT_TZ(?, '+00:00',"
                    + " @@session.time_zone) + INTERVAL 1 HOUR",
                instant.plusHours(1),
                instant);
    return repeated ? instant.minusHours(1).toString() : watermark;
  }

  private static boolean canBeConfused(Sql sql, ExportQuery.Cursor cursor) {
    return MysqlUserSettings.zone(sql) == MysqlUserSettings.Zone.NAMED
        && (cursor.table() == null || !MysqlOpenTransactions.isBaseTable(sql, cursor.table()));
  }

  private static String checksum(SourceColumn column) {
    String quoted = DIALECT.quote(column.name());
    return "IFNULL(CRC32(%s), '')"
        .formatted(
            column.type().kind() == Kind.TIMESTAMP
                ? "CONVERT_TZ(%s, @@session.time_zone, %s)"
                    .formatted(quoted, MysqlUserSettings.USERS_ZONE)
                : quoted);
  }
}
