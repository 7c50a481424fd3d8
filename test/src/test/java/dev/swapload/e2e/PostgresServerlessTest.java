package dev.swapload.e2e;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import org.junit.jupiter.api.Nested;

/** The serverless path, on PostgreSQL. */
class PostgresServerlessTest {
  @Nested
  class WholePath extends WholePathContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class Delivery extends DeliveryContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class BadExport extends BadExportContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class Execution extends ExecutionContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class EventQueue extends EventQueueContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }
}
