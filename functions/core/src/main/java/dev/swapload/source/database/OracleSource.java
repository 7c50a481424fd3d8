package dev.swapload.source.database;

import dev.swapload.job.SourceSpec;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.Measure;
import dev.swapload.source.NativeColumn.Family;
import dev.swapload.sql.Sql;
import dev.swapload.value.Notation;
import dev.swapload.value.Numbers;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.ValueSink;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads Oracle through its own driver, where it departs from the standard calls. */
final class OracleSource extends JdbcServer {
  // These are the constants of oracle.jdbc.OracleTypes.
  private static final int BINARY_FLOAT = 100;
  private static final int BINARY_DOUBLE = 101;
  private static final int WITH_TIME_ZONE = -101;
  private static final int WITH_LOCAL_TIME_ZONE = -102;
  private static final int YEAR_TO_MONTH = -103;
  private static final int DAY_TO_SECOND = -104;

  /**
   * The driver gives this scale to a FLOAT, whose precision counts bits, and to a NUMBER with no
   * precision.
   */
  private static final int ANY_SCALE = -127;

  private static final int NO_SUCH_TABLE = 942;

  /**
   * Intervals are read in ISO 8601's form, in which each field has its own sign. Oracle takes NULL
   * for an empty text.
   */
  private static final String MONTHS =
      "CASE WHEN %1$s IS NOT NULL THEN 'P' || EXTRACT(YEAR FROM %1$s) || 'Y' || EXTRACT(MONTH FROM"
          + " %1$s) || 'M' END";

  private static final String SECONDS =
      """
      CASE WHEN %1$s IS NOT NULL THEN 'P' || EXTRACT(DAY FROM %1$s) || 'DT' || EXTRACT(HOUR FROM %1$s) || 'H'
        || EXTRACT(MINUTE FROM %1$s) || 'M' || TO_CHAR(EXTRACT(SECOND FROM %1$s), 'FM90.099999999') || 'S' END\
      """;

  OracleSource(SourceSpec.Jdbc spec) {
    super(spec);
  }

  @Override
  boolean holdInstant(Sql sql) {
    sql.execute("SET TRANSACTION READ ONLY");
    return true;
  }

  @Override
  String advice(int vendorCode) {
    return vendorCode == NO_SUCH_TABLE
        ? "Oracle keeps names in upper case, so write from: ORDERS for a table that was created as"
            + " orders."
        : "";
  }

  @Override
  public Optional<Reading> reading(Sql sql, ResultSet rows, int number) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    Reading own =
        switch (columns.getColumnType(number)) {
          case BINARY_FLOAT -> Reading.SINGLE;
          case BINARY_DOUBLE -> Reading.asItIs(Kind.FLOAT64);
          case WITH_TIME_ZONE, WITH_LOCAL_TIME_ZONE -> Reading.asItIs(Kind.TIMESTAMP);
          case YEAR_TO_MONTH -> Reading.text(Notation.INTERVAL, MONTHS);
          case DAY_TO_SECOND -> Reading.text(Notation.INTERVAL, SECONDS);
          // The driver's properties change the JDBC types of these, and never their names.
          default ->
              switch (columns.getColumnTypeName(number)) {
                case "NUMBER", "FLOAT" ->
                    number(columns.getPrecision(number), columns.getScale(number));
                case "DATE" -> Reading.asItIs(Kind.DATETIME);
                case "XMLTYPE", "SYS.XMLTYPE" ->
                    Reading.text(Notation.PLAIN, "XMLSERIALIZE(CONTENT %1$s AS CLOB)");
                case "JSON" ->
                    new Reading(SourceType.of(Kind.JSON), "JSON_SERIALIZE(%1$s RETURNING CLOB)");
                default -> null;
              };
        };
    return own != null ? Optional.of(own) : super.reading(sql, rows, number);
  }

  /** A scale may be negative, as in NUMBER(5,-2), or exceed the precision, as in NUMBER(2,5). */
  private static Reading number(int precision, int scale) {
    if (precision <= 0 || scale == ANY_SCALE) {
      return new Reading(SourceType.decimalOfAnyScale(0), "%1$s");
    }
    if (scale > 0) {
      return Reading.decimal(Math.max(precision, scale), scale);
    }
    int digits = precision - scale;
    return digits <= Numbers.LONG_DIGITS ? Reading.asItIs(Kind.INT64) : Reading.decimal(digits, 0);
  }

  /**
   * The server converts, so that neither the session's zone nor the driver's rules for zones
   * matter.
   */
  @Override
  public String inUtc(String instant) {
    return "SYS_EXTRACT_UTC(" + instant + ")";
  }

  /** A DATE column's index does not serve a comparison with a TIMESTAMP. */
  @Override
  public String placeholder(ExportQuery.Bound value) {
    boolean wholeSecond =
        value.type().equals(Kind.DATETIME.name()) && value.value().endsWith(".000000");
    return wholeSecond ? "CAST(? AS DATE)" : "?";
  }

  @Override
  public ValueReader reader(SourceType type) {
    return switch (type.kind()) {
      case TIMESTAMP -> ofUtc();
      case BYTES -> OracleSource::pushBytes;
      case INT64, DECIMAL, STRING, JSON -> text(OracleSource::printed);
      default -> super.reader(type);
    };
  }

  /**
   * The driver's own text for 0.5 is ".5". A large object is freed, since a temporary one would
   * last as long as the session.
   */
  private static @Nullable Object printed(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Clob clob) {
      String text = clob.length() == 0 ? "" : clob.getSubString(1, Math.toIntExact(clob.length()));
      clob.free();
      return text;
    }
    return value instanceof Number ? row.getBigDecimal(column).toPlainString() : value;
  }

  private static void pushBytes(ResultSet row, int column, ValueSink sink) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Blob blob) {
      value = blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
      blob.free();
    }
    if (value == null) {
      sink.pushNull();
    } else {
      byte[] bytes = (byte[]) value;
      sink.pushBytes(bytes, 0, bytes.length);
    }
  }

  @Override
  public Family family(ResultSetMetaData columns, int number) throws SQLException {
    int type = columns.getColumnType(number);
    return type == WITH_TIME_ZONE || type == WITH_LOCAL_TIME_ZONE
        ? Family.INSTANT
        : super.family(columns, number);
  }

  @Override
  public String measured(Measure measure, String quoted) {
    return measure == Measure.INSTANT ? inUtc(quoted) : quoted;
  }
}
