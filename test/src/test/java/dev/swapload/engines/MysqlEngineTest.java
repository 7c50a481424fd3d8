package dev.swapload.engines;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import org.junit.jupiter.api.Nested;

/** Every contract of an engine, on MySQL. */
class MysqlEngineTest {
  @Nested
  class Values extends ValuesContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class ReportedValues extends ReportedValuesContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class Spatial extends SpatialContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class TypeTable extends TypeTableContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class RealExports extends RealExportsContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class Definition extends DefinitionContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class Swap extends SwapContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }

  @Nested
  class Rollback extends RollbackContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
