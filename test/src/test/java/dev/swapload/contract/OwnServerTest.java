package dev.swapload.contract;

import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.OwnServer;
import dev.swapload.testing.db.PostgresServer;
import org.junit.jupiter.api.Nested;

class OwnServerTest {
  @Nested
  class Postgres extends OwnServerContract {
    @Override
    OwnServer newServer() throws Exception {
      return PostgresServer.own();
    }

    @Override
    String blockBuilds(String table) {
      return "LOCK TABLE " + table + " IN ROW EXCLUSIVE MODE";
    }
  }

  @Nested
  class Mysql extends OwnServerContract {
    @Override
    OwnServer newServer() throws Exception {
      return MysqlServer.own();
    }

    @Override
    String blockBuilds(String table) {
      return "SELECT 1 FROM " + table + " LIMIT 1";
    }
  }
}
