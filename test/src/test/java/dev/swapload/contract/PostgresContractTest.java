package dev.swapload.contract;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import org.junit.jupiter.api.Nested;

/** Every contract, on PostgreSQL. */
class PostgresContractTest {
  @Nested
  class Replace extends ReplaceContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }
}
