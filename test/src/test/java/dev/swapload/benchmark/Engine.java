package dev.swapload.benchmark;

import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** What the benchmark does differently on each database. */
interface Engine {
  String name();

  DatabaseServer server();

  /** Writes out what earlier work left in memory, so that the next timing does not pay for it. */
  void checkpoint(TestDatabase database) throws SQLException, InterruptedException;

  /** The database's own command-line client, set to run these statements as the owner. */
  ProcessBuilder client(TestDatabase database, List<String> statements) throws IOException;

  /** The table as the native script loads it. */
  String createTable();

  String load(String csvFile);

  /** What the native script runs after the load. */
  List<String> finish();

  /** SQL for a timestamp column as microseconds since 1970. */
  String micros(String column);
}
