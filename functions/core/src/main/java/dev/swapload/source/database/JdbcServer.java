package dev.swapload.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.SourceSpec;
import dev.swapload.source.ColumnAggregate;
import dev.swapload.source.Measure;
import dev.swapload.source.NativeColumn.Family;
import dev.swapload.source.OpenTransactions;
import dev.swapload.source.SourceDefinition;
import dev.swapload.source.WatermarkReading;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.util.Lazy;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads any database that has a JDBC driver, using only standard calls. */
public sealed class JdbcServer implements SourceServer permits SqlServerSource, OracleSource {
  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/");

  private static final Pattern INTEGER = Pattern.compile("-?\\d+");

  private final SourceSpec.Jdbc spec;
  private final Supplier<Driver> driver = new Lazy<>(this::loadDriver);

  JdbcServer(SourceSpec.Jdbc spec) {
    this.spec = spec;
  }

  public static JdbcServer of(SourceSpec.Jdbc spec) {
    if (spec.url().startsWith("jdbc:sqlserver:")) {
      return new SqlServerSource(spec);
    }
    return spec.url().startsWith("jdbc:oracle:") ? new OracleSource(spec) : new JdbcServer(spec);
  }

  @Override
  public Sql connect() {
    Properties login = new Properties();
    Optional.ofNullable(spec.user()).ifPresent(user -> login.setProperty("user", user));
    Optional.ofNullable(spec.password())
        .ifPresent(password -> login.setProperty("password", password));
    try {
      return new Sql(requireNonNull(driver.get().connect(spec.url(), login)), this::translate);
    } catch (SQLException e) {
      throw translate(e).at("Cannot connect to the source");
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // A driver's parser of URLs may quote the part that it stumbled on.
      throw translate(new SQLException(e.getMessage())).at("Cannot connect to the source");
    }
  }

  @Override
  public Snapshot snapshot(int count, List<String> tables, boolean queries) {
    String caveat =
        "The source was not read as of one instant, because JDBC has no standard way to share a"
            + " snapshot. Each query saw the rows as they were when it ran, so the tables may be"
            + " inconsistent with each other.";
    return connectAll(
        count,
        connections ->
            new Snapshot(
                connections, count == 1 && holdInstant(connections.get(0)) ? null : caveat));
  }

  /** Makes the connection's transaction see one instant, and returns whether it could. */
  boolean holdInstant(Sql sql) {
    return false;
  }

  /** Returns a sentence to add to the message of one of the server's errors, or an empty text. */
  String advice(int vendorCode) {
    return "";
  }

  @Override
  public Optional<Duration> lag(Sql sql) {
    throw new UnsupportedOperationException("Such a source has no max_lag");
  }

  @Override
  public Instant now(Sql sql) {
    return Instant.now();
  }

  /** JDBC cannot ask for the zone, so it is taken to be UTC or this machine's. */
  @Override
  public LocalDateTime localClock(Sql sql) {
    return WatermarkReading.earliestLocalTime(Instant.now(), ZoneId.systemDefault());
  }

  @Override
  public OpenTransactions awaitTransactions(Sql sql, @Nullable String table) {
    return OpenTransactions.HIDDEN;
  }

  @Override
  public SourceDefinition definition(Sql sql, TableName table) {
    return sql.jdbc(connection -> JdbcDefinition.read(connection, table));
  }

  @Override
  public List<Listed> catalog(Sql sql, String table) {
    return JdbcCatalog.columns(sql, table);
  }

  @Override
  public Family family(ResultSetMetaData columns, int number) throws SQLException {
    return switch (columns.getColumnType(number)) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.NUMERIC,
          Types.DECIMAL ->
          Family.NUMBER;
      // Each driver prints an instant in a zone of its own choice.
      case Types.DATE, Types.TIME, Types.TIMESTAMP ->
          hasZone(columns, number) ? Family.OTHER : Family.LOCAL_TIME;
      default -> Family.OTHER;
    };
  }

  /** The type families that such a source reports are all measured by their plain value. */
  @Override
  public String measured(Measure measure, String quoted) {
    return quoted;
  }

  /**
   * A server may refuse to count a column of large objects, and still tell whether a value is NULL.
   */
  @Override
  public String aggregate(ColumnAggregate aggregate, String quoted) {
    return aggregate.kind() == ColumnAggregate.Kind.NULLS
        ? "count(CASE WHEN " + quoted + " IS NULL THEN 1 END)"
        : SourceServer.super.aggregate(aggregate, quoted);
  }

  @Override
  public String quote(Sql sql, String identifier) {
    String quote =
        sql.jdbc(connection -> connection.getMetaData().getIdentifierQuoteString()).strip();
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  @Override
  public List<String> tables(Sql sql) {
    String[] types = {"TABLE", "BASE TABLE"};
    return sql.jdbc(
        open ->
            Sql.readAll(
                open.getMetaData().getTables(open.getCatalog(), open.getSchema(), "%", types),
                row -> row.getString("TABLE_NAME")));
  }

  @Override
  public @Nullable String schema() {
    return null;
  }

  @Override
  public Optional<Reading> reading(Sql sql, ResultSet rows, int number) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    String name = columns.getColumnTypeName(number).toLowerCase(Locale.ROOT);
    if (name.equals("uuid") || name.equals("uniqueidentifier")) {
      return Optional.of(Reading.text(Notation.UUID, "%1$s"));
    }
    Kind kind =
        switch (columns.getColumnType(number)) {
          case Types.BOOLEAN -> Kind.BOOL;
          case Types.BIT -> columns.getPrecision(number) > 1 ? null : Kind.BOOL;
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.INT64;
          // A double cannot hold every amount of a money type that a driver calls one.
          case Types.REAL, Types.FLOAT, Types.DOUBLE -> name.equals("money") ? null : Kind.FLOAT64;
          case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
          case Types.CHAR,
              Types.VARCHAR,
              Types.LONGVARCHAR,
              Types.NCHAR,
              Types.NVARCHAR,
              Types.LONGNVARCHAR,
              Types.CLOB,
              Types.NCLOB,
              Types.SQLXML ->
              Kind.STRING;
          case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
          case Types.DATE -> Kind.DATE;
          case Types.TIME -> hasZone(columns, number) ? null : Kind.TIME;
          case Types.TIMESTAMP -> hasZone(columns, number) ? Kind.TIMESTAMP : Kind.DATETIME;
          case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.TIMESTAMP;
          default -> null;
        };
    if (kind == Kind.FLOAT64 && Float.class.getName().equals(columns.getColumnClassName(number))) {
      return Optional.of(Reading.SINGLE);
    }
    return kind == Kind.DECIMAL
        ? Optional.of(Reading.decimal(columns.getPrecision(number), columns.getScale(number)))
        : Optional.ofNullable(kind).map(Reading::asItIs);
  }

  /** Some drivers give a type with a zone the JDBC type of one without. */
  private static boolean hasZone(ResultSetMetaData columns, int number) throws SQLException {
    return columns.getColumnTypeName(number).matches("(?i).*(tz|with time zone)");
  }

  @Override
  public Pattern quotedOrComment() {
    return QUOTED_OR_COMMENT;
  }

  /** Dates are passed as ISO text, so that the sink sees nanoseconds and unusual years. */
  @Override
  public ValueReader reader(SourceType type) {
    return switch (type.kind()) {
      case BYTES -> ValueReader.ofPrinted(type);
      case BOOL -> text(JdbcServer::flag);
      case FLOAT64 ->
          (row, column, sink) -> {
            // A driver may read the digits of a float as a double, which is another number.
            double value =
                type.notation() == Notation.SINGLE
                    ? (double) row.getFloat(column)
                    : row.getDouble(column);
            if (row.wasNull()) {
              sink.pushNull();
            } else {
              sink.pushFloating(value);
            }
          };
      case DATE -> text((row, column) -> row.getObject(column, LocalDate.class));
      // Some drivers return a LocalTime only from the untyped getObject.
      case TIME ->
          text(
              (row, column) ->
                  row.getObject(column) instanceof LocalTime time
                      ? time
                      : row.getObject(column, LocalTime.class));
      case DATETIME -> text((row, column) -> row.getObject(column, LocalDateTime.class));
      case TIMESTAMP -> text(JdbcServer::instant);
      default -> text(ResultSet::getString);
    };
  }

  /** Some drivers call a tinyint(1) a boolean, and would turn its 2 into true. */
  private static Object flag(ResultSet row, int column) throws SQLException {
    String printed = row.getString(column);
    return printed != null && INTEGER.matcher(printed).matches() ? printed : row.getBoolean(column);
  }

  private static @Nullable Instant instant(ResultSet row, int column) throws SQLException {
    OffsetDateTime value = row.getObject(column, OffsetDateTime.class);
    return value == null ? null : value.toInstant();
  }

  /** Reads an instant that {@link #inUtc} has made a date and time. */
  static ValueReader ofUtc() {
    return text(
        (row, column) -> {
          LocalDateTime utc = row.getObject(column, LocalDateTime.class);
          return utc == null ? null : utc.toInstant(ZoneOffset.UTC);
        });
  }

  interface Getter {
    @Nullable Object get(ResultSet row, int column) throws SQLException;
  }

  static ValueReader text(Getter getter) {
    return (row, column, sink) -> {
      Object value = getter.get(row, column);
      if (value == null || row.wasNull()) {
        sink.pushNull();
        return;
      }
      try {
        ByteBuffer utf8 = UTF_8.newEncoder().encode(CharBuffer.wrap(value.toString()));
        sink.pushText(utf8.array(), utf8.arrayOffset(), utf8.limit());
      } catch (CharacterCodingException e) {
        throw sink.rejection("has half of a surrogate pair");
      }
    };
  }

  /** The jar sees only the JDK, so its libraries and swapload's cannot clash. */
  private Driver loadDriver() {
    try {
      URLClassLoader jar =
          new URLClassLoader(
              new URL[] {spec.driver().toUri().toURL()}, ClassLoader.getPlatformClassLoader());
      for (Driver found : ServiceLoader.load(Driver.class, jar)) {
        silence(found);
        if (found.acceptsURL(spec.url())) {
          return found;
        }
      }
    } catch (SQLException e) {
      throw translate(e).at("Cannot load " + spec.driver());
    } catch (MalformedURLException e) {
      throw ErrorCode.SOURCE_ERROR.exception(e, "Cannot load " + spec.driver() + ".");
    }
    throw ErrorCode.SOURCE_ERROR.exception(
        spec.driver()
            + (Files.exists(spec.driver())
                ? " has no JDBC driver that takes source.url. Check that URL, and that"
                    + " source.driver names the right jar."
                : " does not exist. Set source.driver to the path of the JDBC driver's jar."));
  }

  /** A driver may log a URL that it cannot read, with its password. */
  private static void silence(Driver driver) {
    try {
      Optional.ofNullable(driver.getParentLogger()).ifPresent(log -> log.setLevel(Level.OFF));
    } catch (SQLFeatureNotSupportedException
        | UnsupportedOperationException
        | AbstractMethodError e) {
      // Such a driver does not use the JDK's logging.
    }
  }

  /** Gives the driver's error a code, and a message without the login's secrets. */
  private SqlFailure translate(SQLException e) {
    String safe =
        (JdbcSecrets.hide(String.valueOf(e.getMessage()), spec).strip()
                + " "
                + advice(e.getErrorCode()))
            .strip();
    // The cause is replaced too, so that no stack trace shows the driver's own message.
    return new SqlFailure(
        String.valueOf(e.getSQLState()).startsWith("08")
            ? ErrorCode.SOURCE_UNAVAILABLE
            : ErrorCode.SOURCE_ERROR,
        safe,
        new SQLException(safe, e.getSQLState(), e.getErrorCode()));
  }
}
