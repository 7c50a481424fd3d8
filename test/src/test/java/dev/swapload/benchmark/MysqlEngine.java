package dev.swapload.benchmark;

import dev.swapload.job.Route;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.TargetUrl;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

final class MysqlEngine implements Engine {
  private static final int FLUSH_POLLS = 600;

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  public DatabaseServer server() {
    return MysqlServer.durable();
  }

  /** MySQL has no such statement, but flushes every page when it is allowed no dirty ones. */
  @Override
  public void checkpoint(TestDatabase database) throws SQLException, InterruptedException {
    try (Connection admin = database.connectAsAdmin();
        Statement statement = admin.createStatement()) {
      statement.execute(
          "SET @most = @@innodb_max_dirty_pages_pct, @least = @@innodb_max_dirty_pages_pct_lwm");
      statement.execute(
          "SET GLOBAL innodb_max_dirty_pages_pct_lwm = 0, GLOBAL innodb_max_dirty_pages_pct = 0");
      try {
        for (int poll = 0; poll < FLUSH_POLLS && hasDirtyPages(statement); poll++) {
          Thread.sleep(100);
        }
      } finally {
        statement.execute("SET GLOBAL innodb_max_dirty_pages_pct = @most");
        statement.execute("SET GLOBAL innodb_max_dirty_pages_pct_lwm = @least");
      }
    }
  }

  @Override
  public ProcessBuilder client(TestDatabase database, List<String> statements) throws IOException {
    TargetSpec target = TargetUrl.parse(database.url(), null, null);
    Route.Direct address = (Route.Direct) target.route();
    ProcessBuilder mysql =
        new ProcessBuilder(
            Programs.find("mysql", "mysql").toString(),
            "--no-defaults",
            "--local-infile=1",
            "--protocol=tcp",
            "--host=" + address.host(),
            "--port=" + address.port(),
            "--user=" + target.user(),
            "--database=" + target.database(),
            "--execute=SET time_zone = '+00:00'; " + String.join("; ", statements));
    mysql.environment().put("MYSQL_PWD", database.password());
    return mysql;
  }

  @Override
  public String createTable() {
    return Facts.CREATE_KEYED_TABLE;
  }

  @Override
  public String load(String csvFile) {
    return "LOAD DATA LOCAL INFILE '" + csvFile + "' INTO TABLE facts FIELDS TERMINATED BY ','";
  }

  @Override
  public List<String> finish() {
    return List.of(Facts.CREATE_INDEX, "ANALYZE TABLE facts");
  }

  @Override
  public String micros(String column) {
    return "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', " + column + ")";
  }

  private static boolean hasDirtyPages(Statement statement) throws SQLException {
    try (ResultSet status =
        statement.executeQuery("SHOW GLOBAL STATUS LIKE 'Innodb_buffer_pool_pages_dirty'")) {
      return status.next() && status.getLong(2) > 0;
    }
  }
}
