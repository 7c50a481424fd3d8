package dev.swapload.postgres;

import dev.swapload.engine.Database;
import dev.swapload.engine.Importer;
import dev.swapload.engine.Inspector;
import dev.swapload.engine.Publisher;
import dev.swapload.engine.Session;
import dev.swapload.engine.SqlSession;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Schemas;
import dev.swapload.job.TargetSpec;
import dev.swapload.ledger.Locks;
import dev.swapload.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens connections that behave the same whatever the server's and the role's defaults are. */
public final class PostgresDatabase implements Database {
  static final String APPLICATION_NAME = "swapload";

  /** The idle timeouts free the locks of a client that froze or vanished without closing. */
  private static final String SETTINGS =
      """
      SET TimeZone = 'UTC'; SET IntervalStyle = postgres; SET standard_conforming_strings = on;
      SET default_transaction_isolation = 'read committed'; SET jit = off; SET default_tablespace = '';
      SET statement_timeout = 0; SET lock_timeout = '60s';
      SET idle_in_transaction_session_timeout = '120s'; SET idle_session_timeout = '120s'\
      """;

  private final TargetSpec target;

  public PostgresDatabase(TargetSpec target) {
    this.target = target;
  }

  @Override
  public Session connect() {
    Sql sql = new Sql(open(), PostgresErrors::translate);
    try {
      if (sql.jdbc(connection -> connection.getMetaData().getDatabaseMajorVersion()) < 14) {
        throw new SwaploadException(
            ErrorCode.DATABASE_ERROR, target + " is older than PostgreSQL 14.");
      }
      sql.execute(SETTINGS);
    } catch (RuntimeException e) {
      sql.close();
      throw e;
    }
    return new PostgresSession(sql, target.schemas().ledger());
  }

  private Connection open() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setServerNames(new String[] {target.host()});
    source.setPortNumbers(new int[] {target.port()});
    source.setDatabaseName(target.database());
    source.setUser(target.user());
    source.setPassword(target.password());
    source.setSslMode(target.sslMode());
    source.setApplicationName(APPLICATION_NAME);
    source.setLoginTimeout(30);
    source.setTcpKeepAlive(true);
    try {
      return source.getConnection();
    } catch (SQLException e) {
      throw PostgresErrors.translate(e).at("Cannot connect to " + target);
    }
  }

  private static final class PostgresSession extends SqlSession {
    private final Locks locks;

    PostgresSession(Sql sql, String ledgerSchema) {
      super(sql, PostgresDialect.INSTANCE, ledgerSchema);
      locks = new PostgresLocks(sql, ledgerSchema);
    }

    @Override
    public Locks locks() {
      return locks;
    }

    @Override
    public Inspector inspector(Schemas schemas) {
      return new PostgresInspector(sql(), schemas);
    }

    @Override
    public Importer importer(Schemas schemas) {
      return new PostgresImporter(sql(), schemas);
    }

    @Override
    public Publisher publisher(Schemas schemas) {
      return new PostgresPublisher(sql(), schemas);
    }
  }
}
