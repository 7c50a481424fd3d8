package dev.swapload.postgres;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Schemas;
import dev.swapload.postgres.inplace.PostgresInPlaceDialect;
import dev.swapload.postgres.load.PostgresImporter;
import dev.swapload.postgres.load.PostgresRowJudge;
import dev.swapload.postgres.session.Blockers;
import dev.swapload.postgres.session.KeepAliveSockets;
import dev.swapload.postgres.session.PoolerCheck;
import dev.swapload.postgres.session.PostgresErrors;
import dev.swapload.postgres.session.PostgresLocks;
import dev.swapload.postgres.session.PostgresTls;
import dev.swapload.postgres.session.PostgresUserSettings;
import dev.swapload.postgres.session.ZonelessLogin;
import dev.swapload.postgres.swap.PostgresCatalogReader;
import dev.swapload.postgres.swap.PostgresPublisher;
import dev.swapload.postgres.swap.PostgresServerInfo;
import dev.swapload.sql.Connector;
import dev.swapload.sql.Dialer;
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
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.GT;

/** Opens connections on which no default of the server or the role changes a loaded value. */
public final class PostgresDatabase implements Database {

  /**
   * The idle timeouts free the locks of a client that froze or vanished without closing. Commits
   * wait for the disk, since a vacuum cannot mark rows all-visible until their commit is there.
   */
  private static final String SETTINGS =
      """
      SET extra_float_digits = 3;
      SET default_transaction_isolation = 'read committed'; SET jit = off; SET default_tablespace = '';
      SET statement_timeout = 0; SET lock_timeout = '60s';
      SET idle_in_transaction_session_timeout = '120s'; SET idle_session_timeout = '120s';
      SET default_table_access_method = heap; SET quote_all_identifiers = off;
      SELECT set_config('synchronous_commit', 'local', false) WHERE current_setting('synchronous_commit') = 'off';
      SELECT set_config('transaction_timeout', '0', false) WHERE current_setting('transaction_timeout', true) IS NOT NULL;
      """
          + PostgresUserSettings.OWN_SYNTAX.formatted("SESSION");

  private static final Dialer DIALER =
      new Dialer(
          "com.google.cloud.sql.postgres.SocketFactory",
          Map.of("sslfactory", PostgresTls.class.getName()),
          // SQLSTATE 08004 also covers other refusals, so the driver's own text is compared.
          e -> GT.tr("The server does not support SSL.").equals(e.getMessage()),
          PostgresErrors::translate);

  private final DatabaseSpec target;
  private final Connector cloudSql;
  private @Nullable String usersZone;

  public PostgresDatabase(DatabaseSpec target, Connector cloudSql) {
    this.target = target;
    this.cloudSql = cloudSql;
  }

  @Override
  public Session connect() {
    return new PostgresSession(open(Map.of()));
  }

  /** Opens a connection with the {@link PostgresUserSettings}, and more driver properties. */
  public Sql open(Map<String, String> tuning) {
    return dial(properties -> properties.putAll(tuning))
        .setUp(
            sql ->
                sql.execute(SETTINGS + "; " + PostgresUserSettings.forSession(inspectOnce(sql))));
  }

  /** Refuses an unusable server before anything is set on it. Returns the user's time zone. */
  private synchronized String inspectOnce(Sql sql) {
    if (usersZone != null) {
      return usersZone;
    }
    if (sql.jdbc(connection -> connection.getMetaData().getDatabaseMajorVersion()) < 14) {
      throw ErrorCode.DATABASE_ERROR.exception(
          target + " is older than PostgreSQL 14, the oldest version that swapload supports.");
    }
    if (PoolerCheck.sharesConnections(sql, () -> dial(properties -> {}))) {
      throw ErrorCode.DATABASE_ERROR.exception(
          target
              + " is a connection pooler in transaction or statement mode, such as PgBouncer's,"
              + " where swapload's locks and settings would leak into the application's sessions."
              + " Connect to the server itself, or through a pool with pool_mode = session.");
    }
    usersZone = askZone();
    return usersZone;
  }

  private String askZone() {
    try {
      return askZone(ZonelessLogin::install);
    } catch (SwaploadException e) {
      // Under sslmode=prefer, try without TLS as the driver would: pg_hba.conf may demand that.
      if (e.code().isTransient()) {
        throw e;
      }
      return askZone(
          properties -> {
            properties.replace("sslmode", "prefer", "disable");
            ZonelessLogin.install(properties);
          });
    }
  }

  private String askZone(Consumer<Properties> login) {
    try (Sql zoneless = dial(login)) {
      return zoneless.rows("SHOW TimeZone", row -> row.getString(1)).get(0);
    }
  }

  private Sql dial(Consumer<Properties> adjust) {
    Dialer.Login login = (address, sslMode, added) -> logIn(address, sslMode, added, adjust);
    return new Sql(DIALER.dial(target, cloudSql, login), PostgresErrors::translate);
  }

  private Connection logIn(
      String address, String sslMode, Map<String, String> added, Consumer<Properties> adjust)
      throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", target.user());
    if (target.password() != null) {
      properties.setProperty("password", target.password());
    }
    properties.setProperty("sslmode", sslMode);
    properties.setProperty("ApplicationName", Blockers.APPLICATION_NAME);
    properties.setProperty("loginTimeout", "30");
    // The driver would otherwise have the catalog queries planned again after each CREATE or DROP.
    properties.setProperty("flushCacheOnDdl", "false");
    properties.putAll(added);
    KeepAliveSockets.install(properties);
    adjust.accept(properties);
    String url = "jdbc:postgresql://" + address + "/" + URLEncoder.encode(target.database(), UTF_8);
    return requireNonNull(new org.postgresql.Driver().connect(url, properties));
  }

  private final class PostgresSession extends SqlSession {

    PostgresSession(Sql sql) {
      super(sql, DIALECT, target.schemas().ledger());
    }

    @Override
    public Locks locks() {
      return new PostgresLocks(sql(), target.schemas().ledger());
    }

    @Override
    public UserSession openAsUser() {
      // A publish does not wait for swapload's own connections, and must wait for this one's
      // snapshot.
      Sql user =
          dial(properties -> properties.setProperty("ApplicationName", "swapload after_publish"))
              .setUp(
                  opened -> opened.execute(PostgresUserSettings.forSession(inspectOnce(opened))));
      return new UserSession(
          user,
          new PostgresLocks(user, target.schemas().ledger()),
          script -> PostgresUserSettings.runOutsideTransaction(user, script));
    }

    @Override
    public CatalogReader catalog(Schemas schemas) {
      return new PostgresCatalogReader(sql(), schemas);
    }

    @Override
    public ServerInfo serverInfo(Schemas schemas) {
      return new PostgresServerInfo(sql(), schemas.live(), target.route());
    }

    @Override
    public Importer importer(Schemas schemas) {
      return new PostgresImporter(sql(), schemas);
    }

    @Override
    protected InPlaceDialect inPlaceDialect(Schemas schemas) {
      return new PostgresInPlaceDialect(sql(), schemas);
    }

    @Override
    public RowJudge rowJudge(Schemas schemas) {
      return new PostgresRowJudge(scope(schemas));
    }

    @Override
    public Publisher publisher(Schemas schemas) {
      return new PostgresPublisher(sql(), schemas);
    }
  }
}
