package dev.swapload.wiring;

import dev.swapload.engine.Database;
import dev.swapload.job.TargetSpec;
import dev.swapload.mysql.MysqlDatabase;
import dev.swapload.postgres.PostgresDatabase;

/** The only place that knows every engine. */
public final class Engines {
  private Engines() {}

  public static Database database(TargetSpec target) {
    return switch (target.engine()) {
      case POSTGRESQL -> new PostgresDatabase(target);
      case MYSQL -> new MysqlDatabase(target);
    };
  }
}
