package dev.swapload.connecting;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import org.junit.jupiter.api.Nested;

class ConnectingTest {
  @Nested
  class PostgresOnCloudSql extends CloudSqlContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Override
    String iamUser(String name) {
      return name + "@test-project.iam";
    }
  }

  @Nested
  class MysqlOnCloudSql extends CloudSqlContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Override
    String iamUser(String name) {
      return name;
    }
  }

  @Nested
  class PostgresRights extends RightsContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Override
    String page() {
      return "docs/reference/postgresql.md";
    }
  }

  @Nested
  class MysqlRights extends RightsContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Override
    String page() {
      return "docs/reference/mysql.md";
    }
  }

  @Nested
  class PostgresPlainText extends PlainTextContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class MysqlPlainText extends PlainTextContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
