package dev.swapload.e2e;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import org.junit.jupiter.api.Nested;

/** The serverless path, on MySQL. */
class MysqlServerlessTest {
  @Nested
  class WholePath extends WholePathContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class Delivery extends DeliveryContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class BadExport extends BadExportContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class Execution extends ExecutionContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class EventQueue extends EventQueueContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
