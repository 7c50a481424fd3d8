package dev.swapload.mysql.inplace;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;

import dev.swapload.error.ErrorCode;
import dev.swapload.mysql.session.MysqlUserSettings;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.plan.Change;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The TIMESTAMP columns of one table. The server copies and compares their values as local times,
 * which confuses the two instants of a repeated hour, so these expressions use seconds since 1970.
 *
 * @param inNamedZone whether the user's time zone could repeat an hour
 */
public record InstantColumns(
    List<String> names, List<String> generatedFromThem, boolean inNamedZone) {
  public static final InstantColumns NONE = new InstantColumns(List.of(), List.of(), false);

  private static final String OF_TABLE =
      " FROM information_schema.columns WHERE table_schema = ? AND table_name = ?";

  private static final String HAS_SUMMER_TIME =
      """
      SELECT convert_tz(makedate(year(now()), 1), '+00:00', @swapload_users_zone) + INTERVAL 181 DAY
        <> convert_tz(makedate(year(now()), 182), '+00:00', @swapload_users_zone)\
      """;

  /** Lists each quarter hour in the second pass of a repeated hour, with its offset from UTC. */
  private static final String SECOND_PASSES =
      """
      SELECT DISTINCT unix_timestamp(%1$s) DIV 900, time_format(sec_to_time(
        round(timestampdiff(MICROSECOND, '1970-01-01', %1$s) / 1000000 - unix_timestamp(%1$s))), '%%H:%%i')
      FROM %2$s i WHERE unix_timestamp(%1$s) <> unix_timestamp(CAST(%1$s AS DATETIME(6)))\
      """;

  static InstantColumns of(Sql sql, String schema, String table) {
    List<String> names =
        sql.strings(
            "SELECT column_name" + OF_TABLE + " AND data_type = 'timestamp'", schema, table);
    if (names.isEmpty() || MysqlUserSettings.zone(sql) != MysqlUserSettings.Zone.NAMED) {
      return new InstantColumns(names, List.of(), false);
    }
    Map<String, String> generated =
        sql.map("SELECT column_name, generation_expression" + OF_TABLE, schema, table);
    List<String> quoted = names.stream().map(DIALECT::quote).toList();
    generated.values().removeIf(expression -> quoted.stream().noneMatch(expression::contains));
    return new InstantColumns(names, List.copyOf(generated.keySet()), true);
  }

  /** Returns the time zone in which a table with this key is changed. */
  String zoneFor(Sql sql, List<String> key) {
    if (!inNamedZone || Collections.disjoint(key, names)) {
      return MysqlUserSettings.USERS_ZONE;
    }
    // An index can be searched for an instant only in a zone that repeats no hour.
    if (!generatedFromThem.isEmpty() && sql.isTrue(HAS_SUMMER_TIME)) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(
          "its key has a TIMESTAMP column, and %s is generated from a TIMESTAMP. In a time zone"
              + " with daylight saving, MySQL cannot both match such a key exactly and compute the"
              + " generated value in local time. Use mode replace or window.",
          String.join(", ", generatedFromThem));
    }
    return MysqlUserSettings.USERS_OFFSET;
  }

  String comparable(String alias, String column) {
    String value = alias + "." + DIALECT.quote(column);
    return names.contains(column) ? "unix_timestamp(" + value + ")" : value;
  }

  String copy(String alias, String column) {
    String value = alias + "." + DIALECT.quote(column);
    if (!inNamedZone || !names.contains(column)) {
      return value;
    }
    String utc =
        "CAST('1970-01-01' AS DATETIME(6)) + INTERVAL unix_timestamp(%s) SECOND".formatted(value);
    return "IF(unix_timestamp(%s) = 0, '0000-00-00', %s)"
        .formatted(value, MysqlUserSettings.asInstant(utc));
  }

  /**
   * An UPDATE with a join buffers its values as local times, however they are written. So the rows
   * that get an instant from the second pass of a repeated hour are updated separately, with the
   * session in the offset that applied then.
   */
  long updateExactly(
      Sql sql,
      String other,
      List<String> columns,
      String condition,
      ToLongFunction<String> update) {
    List<String> inSecondPass = new ArrayList<>();
    String offset = "";
    for (String column : inNamedZone ? names : List.<String>of()) {
      if (columns.contains(column)) {
        String value = "i." + DIALECT.quote(column);
        for (List<String> quarter :
            sql.rows(
                SECOND_PASSES.formatted(value, other),
                row -> List.of(row.getString(1), row.getString(2)))) {
          inSecondPass.add("unix_timestamp(%s) DIV 900 = %s".formatted(value, quarter.get(0)));
          offset = quarter.get(1);
        }
      }
    }
    if (inSecondPass.isEmpty()) {
      return update.applyAsLong(condition);
    }
    String apart = condition + " AND (" + String.join(" OR ", inSecondPass) + ")";
    long updated = update.applyAsLong(apart + " IS NOT TRUE");
    sql.update("SET SESSION time_zone = ?", offset.startsWith("-") ? offset : "+" + offset);
    try {
      return updated + update.applyAsLong(apart);
    } finally {
      sql.execute("SET SESSION time_zone = " + MysqlUserSettings.USERS_ZONE);
    }
  }

  /** The first two conditions let the server use an index, and the last two are exact. */
  static String inRange(Change.Window window) {
    return """
    %1$s >= convert_tz('%2$s', '+00:00', @@session.time_zone) - INTERVAL 2 HOUR
      AND %1$s < convert_tz('%3$s', '+00:00', @@session.time_zone) + INTERVAL 2 HOUR
      AND unix_timestamp(%1$s) >= %4$d AND unix_timestamp(%1$s) < %5$d\
    """
        .formatted(
            DIALECT.quote(window.column()),
            window.from(),
            window.end(),
            seconds(window.from()),
            seconds(window.end()));
  }

  private static long seconds(String utc) {
    return LocalDateTime.parse(utc.replace(' ', 'T')).toEpochSecond(ZoneOffset.UTC);
  }
}
