package dev.swapload.contract;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import org.junit.jupiter.api.Nested;

/** Every contract, on MySQL. */
class MysqlContractTest {
  @Nested
  class Replace extends ReplaceContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
