package dev.swapload.mysql;

import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The server's open transactions, which only a user with the PROCESS privilege can see. */
final class MysqlTransactions {
  /** The server refreshes its list only when nobody has read it for 100 ms. */
  private static final Duration CACHE_TIME = Duration.ofMillis(120);

  private static final String OTHERS =
      """
      SELECT concat('connection ', trx_mysql_thread_id, ' (in a transaction since ', trx_started, ')')
      FROM information_schema.innodb_trx WHERE trx_mysql_thread_id NOT IN (0, CONNECTION_ID())\
      """;

  private final Sql sql;

  MysqlTransactions(Sql sql) {
    this.sql = sql;
  }

  boolean areVisible() {
    return read(OTHERS).isPresent();
  }

  /** In any database, since the server does not say which tables a transaction will read. */
  Supplier<List<String>> watchSnapshots() {
    String withSnapshot =
        OTHERS + " AND trx_isolation_level IN ('REPEATABLE READ', 'SERIALIZABLE')";
    Deadline.sleep(CACHE_TIME);
    List<String> old = new ArrayList<>(read(withSnapshot).orElse(List.of()));
    return () -> {
      if (!old.isEmpty()) {
        old.retainAll(sql.strings(withSnapshot));
      }
      return List.copyOf(old);
    };
  }

  List<String> oldest() {
    return read(OTHERS + " ORDER BY trx_started LIMIT 3").orElse(List.of());
  }

  private Optional<List<String>> read(String query) {
    try {
      return Optional.of(sql.strings(query));
    } catch (SqlFailure e) {
      if (e.vendorCode() != MysqlErrors.NEEDS_PRIVILEGE) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
