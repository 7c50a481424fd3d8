package dev.swapload.mysql.session;

import static java.util.stream.Collectors.joining;

import dev.swapload.source.Measure;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.util.List;

/** Spells portable SQL for MySQL. */
public enum MysqlDialect implements Dialect {
  DIALECT;

  private static final String CHECKSUM = "CAST(CONV(LEFT(SHA2(%s, 256), 8), 16, 10) AS UNSIGNED)";

  @Override
  public String quote(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }

  @Override
  public String nowMillis() {
    return "CAST(UNIX_TIMESTAMP(NOW(3)) * 1000 AS SIGNED)";
  }

  @Override
  public String instantOf(String column) {
    return "from_unixtime(" + column + " / 1000)";
  }

  @Override
  public String serverStartQuery() {
    return "SELECT UNIX_TIMESTAMP() - CAST(variable_value AS SIGNED) FROM"
        + " performance_schema.global_status WHERE variable_name = 'Uptime'";
  }

  @Override
  public String measured(Measure measure, String column) {
    return switch (measure) {
      case VALUE, FLAG -> column;
      case INTEGER -> column + " + 0";
      case INSTANT ->
          "TIMESTAMPADD(MICROSECOND, UNIX_TIMESTAMP(%s) * 1000000, TIMESTAMP'1970-01-01 00:00:00')"
              .formatted(column);
      case BITS -> "CAST(" + column + " AS UNSIGNED)";
      case DOUBLE -> "CAST(" + column + " AS DOUBLE)";
      case TEXT_CHECKSUM -> CHECKSUM.formatted("RTRIM(CONVERT(" + column + " USING utf8mb4))");
      case BYTES_CHECKSUM -> CHECKSUM.formatted(column);
    };
  }

  /**
   * One CRC is linear in its input, so changes to two rows could cancel out in a sum. The second
   * CRC, of the first one's decimal digits, prevents that. A NULL leaves an empty place between the
   * commas. The binary separator saves converting each value to the connection's character set.
   */
  @Override
  public String rowHash(String alias, List<TargetColumn> columns) {
    return columns.stream()
        .map(column -> digits(alias + "." + quote(column.name()), column.type()))
        .collect(joining(", ',', ", "crc32(crc32(concat_ws(_binary'', ", ")))"));
  }

  /** A FLOAT prints with too few digits, and texts of two collations cannot be joined. */
  private static String digits(String value, TargetType type) {
    if (type instanceof TargetType.Floating) {
      return value + " + 0e0";
    }
    boolean bits = type instanceof TargetType.Int integer && integer.bits() > 0;
    return type.isNumberOrTime() && !bits ? value : "crc32(" + value + ")";
  }

  @Override
  public String longText() {
    return "longtext";
  }

  @Override
  public String tableOptions() {
    return " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin";
  }

  @Override
  public boolean isEncrypted(Sql sql) {
    return sql.rows("SHOW SESSION STATUS LIKE 'Ssl_cipher'", row -> !row.getString(2).isEmpty())
        .contains(true);
  }

  @Override
  public boolean tableExists(Sql sql, String schema, String table) {
    return sql.isTrue(
        "SELECT count(*) FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
        schema,
        table);
  }

  @Override
  public void restrictToGrantees(Sql sql, String quotedTable) {
    // MySQL has no default privileges, and swapload's tables are in databases of their own.
  }

  @Override
  public void createSchemaIfMissing(Sql sql, String schema) {
    if (!sql.isTrue(
        "SELECT count(*) FROM information_schema.schemata WHERE schema_name = ?", schema)) {
      sql.execute("CREATE DATABASE IF NOT EXISTS " + quote(schema));
    }
  }

  /** CREATE INDEX would need a privilege of its own. */
  @Override
  public void createIndexIfMissing(
      Sql sql, String quotedTable, String name, String columns, String condition) {
    MysqlErrors.succeeds(
        () -> sql.execute("ALTER TABLE %s ADD INDEX %s (%s)".formatted(quotedTable, name, columns)),
        MysqlErrors.DUPLICATE_INDEX_NAME);
  }
}
