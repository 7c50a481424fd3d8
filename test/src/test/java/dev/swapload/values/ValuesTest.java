package dev.swapload.values;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import org.junit.jupiter.api.Nested;

/** The contracts of this package, on both engines. */
class ValuesTest {
  @Nested
  class ExportsOnPostgres extends EveryExportContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class ExportsOnMysql extends EveryExportContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class RoundTripsOnPostgres extends RoundTripContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class RoundTripsOnMysql extends RoundTripContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
