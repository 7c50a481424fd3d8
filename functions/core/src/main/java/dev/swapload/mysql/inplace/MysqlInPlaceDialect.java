package dev.swapload.mysql.inplace;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.MetadataLocks;
import dev.swapload.mysql.session.MysqlErrors;
import dev.swapload.mysql.session.MysqlRights;
import dev.swapload.mysql.session.MysqlServerSettings;
import dev.swapload.mysql.session.MysqlTransactions;
import dev.swapload.mysql.session.MysqlUserSettings;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.ResultColumn;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.inplace.InPlaceDialect;
import dev.swapload.target.database.inplace.LiveConstraints;
import dev.swapload.target.database.inplace.Narrowing;
import dev.swapload.target.database.plan.Change;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Provides MySQL's SQL for changing a table in place.
 *
 * @param types the data type of each of the table's columns
 * @param parkable the {@link JsonColumns} in which even the spelling of a number can be updated
 */
public record MysqlInPlaceDialect(
    Sql sql,
    Schemas schemas,
    InstantColumns instants,
    Map<String, String> types,
    List<String> parkable)
    implements InPlaceDialect {

  /** An expression is constant if it names no column, clock or source of random values. */
  private static final String CONSTANT_DEFAULTS =
      """
      SELECT column_name, extra LIKE '%DEFAULT_GENERATED%', data_type = 'json' FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND column_default IS NOT NULL AND NOT (extra LIKE '%DEFAULT_GENERATED%'
        AND lower(column_default) REGEXP '`|current_|(now|curdate|curtime|sysdate|utc_[a-z]+|unix_timestamp|uuid[a-z_]*|rand[a-z_]*|user)[(]')\
      """;

  private static final String AUTO_INCREMENT =
      """
      SELECT column_name FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND extra LIKE '%auto_increment%'\
      """;

  private static final String TYPES =
      "SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = ? AND"
          + " table_name = ?";

  public MysqlInPlaceDialect(Sql sql, Schemas schemas, InstantColumns instants) {
    this(sql, schemas, instants, Map.of(), List.of());
  }

  @Override
  public InPlaceDialect forTable(String schema, String table) {
    Map<String, String> types = sql.map(TYPES, schema, table);
    return new MysqlInPlaceDialect(
        sql,
        schemas,
        InstantColumns.of(sql, schema, table),
        types,
        JsonColumns.parkable(sql, schema, table, types));
  }

  @Override
  public LiveConstraints constraints() {
    return new MysqlConstraints(sql, schemas);
  }

  @Override
  public String viewDependenciesQuery() {
    return "SELECT view_schema, view_name, table_schema, table_name FROM"
        + " information_schema.view_table_usage";
  }

  @Override
  public String spareValue(TargetType type, String value, String greatest, String rank) {
    return type instanceof TargetType.Bytes bytes
        ? "left(unhex(sha2(concat('swapload', %s), 256)), %d)".formatted(rank, bytes.maxLength())
        : "%s + INTERVAL %s %s"
            .formatted(greatest, rank, type instanceof TargetType.Date ? "DAY" : "SECOND");
  }

  @Override
  public Map<String, String> differFromDefault(String table) {
    ShownTable shown = ShownTable.read(sql, DIALECT.quote(schemas.live(), table));

    Sql.RowReader<Map.Entry<String, String>> condition =
        row -> {
          String column = DIALECT.quote(row.getString(1));
          // DEFAULT() refuses an expression default, and the catalog garbles the strings in one.
          String value =
              row.getBoolean(2) ? shown.defaultExpression(column) : "DEFAULT(" + column + ")";
          String typed = row.getBoolean(3) ? "CAST(" + value + " AS JSON)" : value;
          return Map.entry(row.getString(1), "NOT (%s <=> %s)".formatted(column, typed));
        };
    return sql.list(CONSTANT_DEFAULTS, condition, schemas.live(), table).stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public List<String> createLike(
      String quotedName,
      String liveTable,
      List<String> columns,
      List<String> required,
      boolean domains) {
    Map<String, String> declared =
        sql.map(
            """
            SELECT column_name, concat_ws(' ', column_type, concat('COLLATE ', collation_name), concat('SRID ', srs_id))
            FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position\
            """,
            schemas.live(),
            liveTable);
    declared.keySet().retainAll(columns);
    List<String> parts = new ArrayList<>();
    declared.forEach(
        (name, type) ->
            parts.add(
                DIALECT.quote(name)
                    + " "
                    + type
                    + (required.contains(name) ? " NOT NULL" : " NULL")));
    String create =
        "CREATE TABLE " + quotedName + " (" + String.join(", ", parts) + ") ENGINE=InnoDB";
    return List.of(
        new MysqlServerSettings(sql).withRequiredKey(create, MysqlServerSettings.OWN_KEY));
  }

  @Override
  public String addKey(String quotedName, String table, List<String> key, boolean unique) {
    return "ALTER TABLE "
        + quotedName
        + (unique ? " ADD UNIQUE" : " ADD")
        + " KEY merge_key ("
        + DIALECT.quoteAll(key)
        + ")";
  }

  @Override
  public String analyze(String quotedName) {
    return "ANALYZE TABLE " + quotedName;
  }

  @Override
  public String copy(String alias, String column) {
    return instants.copy(alias, column);
  }

  @Override
  public String comparable(String alias, String column) {
    return instants.comparable(alias, column);
  }

  @Override
  public String inRange(Change.Window window) {
    return instants.names().contains(window.column())
        ? InstantColumns.inRange(window)
        : "%1$s >= '%2$s' AND %1$s < '%3$s'"
            .formatted(DIALECT.quote(window.column()), window.from(), window.end());
  }

  @Override
  public String update(String live, String other, List<String> columns, String condition) {
    return update(live, other, columns, condition, List.of());
  }

  private String update(
      String live, String other, List<String> columns, String condition, List<String> parked) {
    return "UPDATE %s i JOIN %s l ON %s SET %s"
        .formatted(
            other,
            live,
            condition,
            columns.stream()
                .map(
                    column ->
                        "l."
                            + DIALECT.quote(column)
                            + " = "
                            + (parked.contains(column) ? "'null'" : copy("i", column)))
                .collect(joining(", ")));
  }

  /**
   * Parking sets the other columns too, so that ON UPDATE cannot make a row look later than its
   * source.
   */
  @Override
  public long updateExactly(String live, String other, List<String> columns, String condition) {
    if (!Collections.disjoint(columns, parkable)) {
      String skipped =
          columns.stream()
              .map(comparison()::sameToServer)
              .collect(joining(" AND ", condition + " AND ", ""));
      instants.updateExactly(
          sql,
          other,
          columns,
          skipped,
          part -> sql.change(update(live, other, columns, part, parkable)));
    }
    return instants.updateExactly(
        sql, other, columns, condition, part -> sql.change(update(live, other, columns, part)));
  }

  /**
   * This is a join, since an UPDATE would run an EXISTS here once for each row. A subquery passes
   * its instants on as local times, so there is none where a named zone could repeat them.
   */
  @Override
  public String narrowed(String imported, String undo, List<String> key, String sameKey) {
    return instants.inNamedZone()
        ? imported
        : "(SELECT i.* FROM (SELECT DISTINCT %s FROM %s) k STRAIGHT_JOIN %s i ON %s)"
            .formatted(DIALECT.quoteAll(key), undo, imported, sameKey);
  }

  @Override
  public String delete(String live, String condition) {
    return "DELETE l FROM " + live + " l WHERE " + condition;
  }

  @Override
  public Optional<String> justInserted(String table, List<String> loaded) {
    return sql.strings(AUTO_INCREMENT, schemas.live(), table).stream()
        .filter(column -> !loaded.contains(column))
        .map(
            column -> "l." + DIALECT.quote(column) + " >= " + sql.string("SELECT last_insert_id()"))
        .findFirst();
  }

  @Override
  public String differ(List<String> columns) {
    return comparison().differ(columns);
  }

  @Override
  public String digest(String alias, List<String> columns) {
    return comparison().digest(alias, columns);
  }

  private RowComparison comparison() {
    return new RowComparison(instants, types, parkable);
  }

  @Override
  public String digestType() {
    return "binary(32)";
  }

  @Override
  public String leadingBits(String digest) {
    return "CAST(conv(hex(left(" + digest + ", 8)), 16, 10) AS UNSIGNED)";
  }

  /** A plain NULL will do, since MySQL checks no types before it has a row. */
  @Override
  public String nullOf(SourceType type) {
    return "NULL";
  }

  @Override
  public String nullInPlaceOfInstant() {
    return "CAST(NULL AS CHAR(26))";
  }

  @Override
  public void requireUnambiguousInstants(String transform, List<String> instants) {
    for (String column : instants) {
      Pattern asLocalTime =
          Pattern.compile(
              "(?iu)\\bunix_timestamp\\s*\\(\\s*([\\w`]+\\.)?`?"
                  + Pattern.quote(column)
                  + "`?\\s*\\)");
      if (asLocalTime.matcher(transform).find()
          && MysqlUserSettings.zone(sql) != MysqlUserSettings.Zone.UTC) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "its transform calls UNIX_TIMESTAMP on column \"%1$s\", which incoming holds in UTC,"
                + " and UNIX_TIMESTAMP would read it as the server's local time. Write"
                + " TIMESTAMPDIFF(SECOND, '1970-01-01', %1$s) instead.",
            column);
      }
    }
  }

  @Override
  public Narrowing narrowing(
      String value, ResultColumn from, boolean isSourcesInstant, TargetColumn to) {
    return new MysqlNarrowing(value, from).into(to, isSourcesInstant);
  }

  /** The live schema is the connection's database already. */
  @Override
  public <T> T asUser(Supplier<T> work) {
    return MysqlUserSettings.during(
        sql, MysqlUserSettings.USERS_MODE, MysqlUserSettings.USERS_ZONE, work);
  }

  @Override
  public <T> T changingAsUser(List<String> key, Supplier<T> work) {
    return MysqlUserSettings.during(
        sql, MysqlUserSettings.USERS_MODE_TAKING_ZERO_DATES, instants.zoneFor(sql, key), work);
  }

  /** A session is in UTC unless it is running the user's SQL. */
  @Override
  public <T> T inUtc(Supplier<T> work) {
    return work.get();
  }

  /** Both timeouts count whole seconds. */
  @Override
  public void beginChanges(Duration lockBudget) {
    long seconds = Math.max(1, lockBudget.toSeconds());
    sql.execute(
        "SET SESSION innodb_lock_wait_timeout = %1$d, lock_wait_timeout = %1$d".formatted(seconds));
  }

  @Override
  public Optional<String> missingGrant(SqlFailure failure) {
    return MysqlErrors.DENIED.contains(failure.vendorCode())
        ? Optional.of(MysqlRights.grantToChange(sql, schemas.live()))
        : Optional.empty();
  }

  @Override
  public Optional<SwapOutcome.Blocked> attempt(List<String> tables, Runnable transaction) {
    // The session goes on after a refused publish too, so it gets its usual timeouts back.
    MysqlUserSettings.Restore timeouts =
        () ->
            sql.execute(
                "SET SESSION innodb_lock_wait_timeout = DEFAULT, lock_wait_timeout = "
                    + MetadataLocks.LOCK_WAIT_SECONDS);
    try (timeouts) {
      if (MysqlErrors.succeeds(transaction, MysqlErrors.LOCK_WAIT_FAILED)) {
        return Optional.empty();
      }
      List<TableName> live =
          tables.stream().map(table -> new TableName(schemas.live(), table)).toList();
      return Optional.of(new SwapOutcome.Blocked(new MysqlTransactions(sql).blocking(live)));
    }
  }
}
