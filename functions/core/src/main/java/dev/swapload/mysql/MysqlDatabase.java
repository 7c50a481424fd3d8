package dev.swapload.mysql;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.Messages;
import com.mysql.cj.NativeSession;
import com.mysql.cj.jdbc.JdbcConnection;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.inplace.InstantColumns;
import dev.swapload.mysql.inplace.MysqlInPlaceDialect;
import dev.swapload.mysql.load.LoadDataLoader;
import dev.swapload.mysql.load.MysqlImporter;
import dev.swapload.mysql.load.MysqlRowJudge;
import dev.swapload.mysql.session.Mariadb;
import dev.swapload.mysql.session.MetadataLocks;
import dev.swapload.mysql.session.MysqlErrors;
import dev.swapload.mysql.session.MysqlLocks;
import dev.swapload.mysql.session.MysqlTls;
import dev.swapload.mysql.session.MysqlUserSettings;
import dev.swapload.mysql.session.UserScripts;
import dev.swapload.mysql.swap.MysqlCatalogReader;
import dev.swapload.mysql.swap.MysqlPublisher;
import dev.swapload.mysql.swap.MysqlServerInfo;
import dev.swapload.sql.Connector;
import dev.swapload.sql.Dialer;
import dev.swapload.sql.KeepAlive;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.engine.Database;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.Publisher;
import dev.swapload.target.database.engine.RowJudge;
import dev.swapload.target.database.engine.ServerInfo;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.engine.UserSession;
import dev.swapload.target.database.inplace.InPlaceDialect;
import dev.swapload.target.database.inplace.SqlSession;
import dev.swapload.target.database.ledger.Locks;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens connections on which no default of the server changes a loaded value. */
public final class MysqlDatabase implements Database {

  private static final String SETTINGS =
      """
      SET %3$s, SESSION sql_mode = %4$s,
        time_zone = '+00:00', sql_notes = 1, unique_checks = 1, sql_safe_updates = 0,
        sql_quote_show_create = 1, max_execution_time = 0, transaction_isolation = 'READ-COMMITTED',
        sql_select_limit = 18446744073709551615, sql_auto_is_null = 0, foreign_key_checks = 1,
        lock_wait_timeout = %1$d, wait_timeout = %2$d, net_read_timeout = %2$d,
        explicit_defaults_for_timestamp = 1,
        completion_type = 'NO_CHAIN', sql_big_selects = 1
        /*!80030 , show_gipk_in_create_table_and_information_schema = 1 */
        /*!80400 , restrict_fk_on_non_standard_key = OFF */\
      """
          .formatted(
              MetadataLocks.LOCK_WAIT_SECONDS,
              MetadataLocks.IDLE_SECONDS,
              MysqlUserSettings.REMEMBER,
              MysqlUserSettings.OWN_MODE);

  private static final Map<String, String> SSL_MODES =
      Map.of(
          "disable",
          "DISABLED",
          "prefer",
          "PREFERRED",
          "require",
          "REQUIRED",
          "verify-ca",
          "VERIFY_CA",
          "verify-full",
          "VERIFY_IDENTITY");

  private static final Dialer DIALER =
      new Dialer(
          "com.google.cloud.sql.mysql.SocketFactory",
          Map.of("socketFactory", MysqlTls.class.getName()),
          MysqlDatabase::lacksTls,
          MysqlErrors::translateLogin);

  private final DatabaseSpec target;
  private final Connector cloudSql;

  public MysqlDatabase(DatabaseSpec target, Connector cloudSql) {
    this.target = target;
    this.cloudSql = cloudSql;
  }

  @Override
  public Session connect() {
    return new MysqlSession(open());
  }

  private Sql open() {
    // The driver would otherwise ask before each unprepared statement whether the session is
    // read-only.
    return open(Map.of("readOnlyPropagatesToServer", "false"))
        .setUp(sql -> Mariadb.refuseAsTarget(sql, target));
  }

  /** Opens a connection, with more properties for the driver. */
  public Sql open(Map<String, String> tuning) {
    Dialer.Login login = (address, sslMode, added) -> logIn(address, sslMode, tuning, added);
    return new Sql(DIALER.dial(target, cloudSql, login), MysqlErrors::translate).setUp(this::setUp);
  }

  private void setUp(Sql sql) {
    sql.jdbc(MysqlDatabase::keepAlive);
    LoadDataLoader.refuseFileRequests(sql);
    if (Mariadb.is(sql)) {
      Mariadb.setUp(sql, target);
      return;
    }
    if (!sql.jdbc(
        open -> open.unwrap(JdbcConnection.class).getSession().versionMeetsMinimum(8, 0, 17))) {
      throw ErrorCode.DATABASE_ERROR.exception(
          target + " is older than MySQL 8.0.17, the oldest version that swapload supports.");
    }
    sql.execute(SETTINGS);
  }

  private static Connection keepAlive(Connection connection) throws SQLException {
    NativeSession session = (NativeSession) connection.unwrap(JdbcConnection.class).getSession();
    try {
      KeepAlive.enable(session.getProtocol().getSocketConnection().getMysqlSocket());
      return connection;
    } catch (IOException e) {
      throw new SQLException("TCP keepalive cannot be turned on: " + e.getMessage(), "08S01", e);
    }
  }

  /** The driver has no error code for a server without TLS, so its localised texts are compared. */
  private static boolean lacksTls(SQLException e) {
    return Stream.of("MysqlIO.15", "Sha256PasswordPlugin.2")
        .anyMatch(key -> Messages.getString(key).equals(e.getMessage()));
  }

  private Connection logIn(
      String address, String sslMode, Map<String, String> tuning, Map<String, String> added)
      throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", target.user());
    properties.setProperty("password", requireNonNullElse(target.password(), ""));
    properties.setProperty("dbname", target.database());
    properties.setProperty("sslMode", SSL_MODES.get(sslMode));
    // Without TLS, the default login needs the server's public key to encrypt the password. Anyone
    // on the network could supply a key of their own, and so read the password.
    properties.setProperty(
        "allowPublicKeyRetrieval",
        String.valueOf(sslMode.equals("disable") || Dialer.isLoopback(target.route())));
    properties.setProperty("allowLoadLocalInfile", "true");
    properties.setProperty("characterEncoding", "UTF-8");
    properties.setProperty("connectTimeout", "10000");
    // The driver would turn some warnings into exceptions of its own, and read them all to do so.
    properties.setProperty("jdbcCompliantTruncation", "false");
    properties.putAll(tuning);
    properties.putAll(added);
    return new com.mysql.cj.jdbc.Driver().connect("jdbc:mysql://" + address + "/", properties);
  }

  private final class MysqlSession extends SqlSession {
    private @Nullable Sql watchdog;

    MysqlSession(Sql sql) {
      super(sql, DIALECT, target.schemas().ledger());
    }

    /**
     * Returns the connection that ends this one's waits for locks. A publish needs it several
     * times.
     */
    private Sql watchdog() {
      if (watchdog != null && !watchdog.isAlive()) {
        watchdog.abort();
        watchdog = null;
      }
      if (watchdog == null) {
        watchdog = open();
      }
      return watchdog;
    }

    @Override
    public void close() {
      super.close();
      closeWatchdog();
    }

    /** The next step may be a long load, whose workers need the room for their own connections. */
    @Override
    public void reset() {
      closeWatchdog();
      super.reset();
    }

    private void closeWatchdog() {
      if (watchdog != null) {
        watchdog.close();
        watchdog = null;
      }
    }

    @Override
    public Locks locks() {
      return new MysqlLocks(sql(), target.schemas().ledger());
    }

    @Override
    public UserSession openAsUser() {
      Dialer.Login login =
          (address, sslMode, added) ->
              logIn(address, sslMode, UserScripts.DRIVER_PROPERTIES, added);
      Sql user =
          new Sql(DIALER.dial(target, cloudSql, login), MysqlErrors::translate)
              .setUp(opened -> opened.jdbc(MysqlDatabase::keepAlive));
      return new UserSession(
          user,
          new MysqlLocks(user, target.schemas().ledger()),
          script -> UserScripts.run(user, script));
    }

    @Override
    public CatalogReader catalog(Schemas schemas) {
      return new MysqlCatalogReader(sql(), schemas);
    }

    @Override
    public ServerInfo serverInfo(Schemas schemas) {
      return new MysqlServerInfo(sql(), schemas.live(), target.route());
    }

    @Override
    public Importer importer(Schemas schemas) {
      return new MysqlImporter(sql(), schemas, this::watchdog);
    }

    @Override
    protected InPlaceDialect inPlaceDialect(Schemas schemas) {
      return new MysqlInPlaceDialect(sql(), schemas, InstantColumns.NONE);
    }

    @Override
    public RowJudge rowJudge(Schemas schemas) {
      return new MysqlRowJudge(scope(schemas), this::watchdog);
    }

    @Override
    public Publisher publisher(Schemas schemas) {
      return new MysqlPublisher(sql(), schemas, this::watchdog);
    }
  }
}
