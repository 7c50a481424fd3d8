package dev.swapload.source.database;

import dev.swapload.job.SourceSpec;
import dev.swapload.source.ColumnAggregate;
import dev.swapload.source.Measure;
import dev.swapload.source.NativeColumn.Family;
import dev.swapload.sql.Sql;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads SQL Server through Microsoft's driver, where it departs from the standard calls. */
final class SqlServerSource extends JdbcServer {
  /** This is SQLServerConnection.TRANSACTION_SNAPSHOT. */
  private static final int SNAPSHOT_ISOLATION = 0x1000;

  private static final int KEYWORD_OUT_OF_PLACE = 156;
  private static final int ORDER_BY_IN_SUBQUERY = 1033;

  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\[(?:[^\\]]++|]])*+]|--[^\\n]*+|/\\*.*?\\*/");

  /**
   * A plain cast would keep six digits of a float, two decimals of money and the minutes of a
   * datetime.
   */
  private static final String VARIANT =
      """
      CASE CAST(SQL_VARIANT_PROPERTY(%1$s, 'BaseType') AS varchar(30))
        WHEN 'float' THEN CONVERT(nvarchar(max), CAST(%1$s AS float), 3)
        WHEN 'real' THEN CONVERT(nvarchar(max), CAST(%1$s AS float), 3)
        WHEN 'money' THEN CONVERT(nvarchar(max), CAST(%1$s AS money), 2)
        WHEN 'smallmoney' THEN CONVERT(nvarchar(max), CAST(%1$s AS money), 2)
        WHEN 'binary' THEN CONVERT(nvarchar(max), CAST(%1$s AS varbinary(8000)), 1)
        WHEN 'varbinary' THEN CONVERT(nvarchar(max), CAST(%1$s AS varbinary(8000)), 1)
        WHEN 'date' THEN CONVERT(nvarchar(max), CAST(%1$s AS date), 121)
        WHEN 'time' THEN CONVERT(nvarchar(max), CAST(%1$s AS time(7)), 121)
        WHEN 'datetime' THEN CONVERT(nvarchar(max), CAST(%1$s AS datetime), 121)
        WHEN 'smalldatetime' THEN CONVERT(nvarchar(max), CAST(%1$s AS datetime), 121)
        WHEN 'datetime2' THEN CONVERT(nvarchar(max), CAST(%1$s AS datetime2(7)), 121)
        WHEN 'datetimeoffset' THEN CONVERT(nvarchar(max), CAST(%1$s AS datetimeoffset(7)), 121)
        ELSE CAST(%1$s AS nvarchar(max)) END\
      """;

  SqlServerSource(SourceSpec.Jdbc spec) {
    super(spec);
  }

  /** The catalog query begins a transaction, which must end before the isolation level changes. */
  @Override
  boolean holdInstant(Sql sql) {
    return sql.isTrue(
            "SELECT count(*) FROM sys.databases WHERE name = DB_NAME() AND snapshot_isolation_state"
                + " = 1")
        && sql.jdbc(
            connection -> {
              connection.commit();
              connection.setTransactionIsolation(SNAPSHOT_ISOLATION);
              return true;
            });
  }

  @Override
  String advice(int vendorCode) {
    return vendorCode == KEYWORD_OUT_OF_PLACE || vendorCode == ORDER_BY_IN_SUBQUERY
        ? "A query runs as a subquery, so leave out its ORDER BY, and move a WITH into a view."
        : "";
  }

  @Override
  public Optional<Reading> reading(Sql sql, ResultSet rows, int number) throws SQLException {
    return switch (rows.getMetaData().getColumnTypeName(number)) {
      case "datetimeoffset" -> Optional.of(Reading.asItIs(Kind.TIMESTAMP));
      case "sql_variant" -> Optional.of(Reading.text(Notation.PLAIN, VARIANT));
      default -> super.reading(sql, rows, number);
    };
  }

  /** The driver's own instants go through a calendar that is Julian before 1582. */
  @Override
  public String inUtc(String instant) {
    return "CAST(SWITCHOFFSET(" + instant + ", '+00:00') AS datetime2(7))";
  }

  @Override
  public ValueReader reader(SourceType type) {
    return type.kind() == Kind.TIMESTAMP ? ofUtc() : super.reader(type);
  }

  @Override
  public Family family(ResultSetMetaData columns, int number) throws SQLException {
    return columns.getColumnTypeName(number).equals("datetimeoffset")
        ? Family.INSTANT
        : super.family(columns, number);
  }

  @Override
  public String measured(Measure measure, String quoted) {
    return measure == Measure.INSTANT ? inUtc(quoted) : quoted;
  }

  /**
   * A sum of int is an int, and would overflow. Adding a decimal zero makes it a decimal of the
   * same scale.
   */
  @Override
  public String aggregate(ColumnAggregate aggregate, String quoted) {
    return switch (aggregate.kind()) {
      case SUM -> "sum(" + quoted + " + CAST(0 AS decimal(1,0)))";
      case NULLS -> "count_big(CASE WHEN " + quoted + " IS NULL THEN 1 END)";
      case MIN, MAX -> super.aggregate(aggregate, quoted);
    };
  }

  @Override
  public String countRows() {
    return "count_big(*)";
  }

  @Override
  public Pattern quotedOrComment() {
    return QUOTED_OR_COMMENT;
  }
}
