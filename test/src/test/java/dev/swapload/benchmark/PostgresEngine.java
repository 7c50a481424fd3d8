package dev.swapload.benchmark;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

final class PostgresEngine implements Engine {
  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public DatabaseServer server() {
    return PostgresServer.durable();
  }

  @Override
  public void checkpoint(TestDatabase database) throws SQLException {
    try (Connection admin = database.connectAsAdmin();
        Statement statement = admin.createStatement()) {
      statement.execute("CHECKPOINT");
    }
  }

  @Override
  public ProcessBuilder client(TestDatabase database, List<String> statements) throws IOException {
    ProcessBuilder psql =
        new ProcessBuilder(
            Programs.find("psql", "postgresql").toString(),
            "--no-psqlrc",
            "--set=ON_ERROR_STOP=1",
            "--dbname=" + database.url());
    statements.forEach(statement -> psql.command().add("--command=" + statement));
    psql.environment().put("PGPASSWORD", database.password());
    return psql;
  }

  @Override
  public String createTable() {
    return Facts.CREATE_BARE_TABLE;
  }

  @Override
  public String load(String csvFile) {
    return "\\copy facts FROM '" + csvFile + "' (FORMAT csv)";
  }

  @Override
  public List<String> finish() {
    return List.of(
        "ALTER TABLE facts ADD " + Facts.PRIMARY_KEY, Facts.CREATE_INDEX, "ANALYZE facts");
  }

  @Override
  public String micros(String column) {
    return "(extract(epoch FROM " + column + ") * 1000000)::bigint";
  }
}
