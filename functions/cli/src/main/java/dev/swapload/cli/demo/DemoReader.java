package dev.swapload.cli.demo;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.swapload.util.Deadline;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Plays the application: counts the rows of all three tables, again and again, and notes what it
 * saw.
 */
public final class DemoReader {
  private static final String QUERY =
      "SELECT (SELECT count(*) FROM orders), (SELECT count(*) FROM customers), (SELECT count(*)"
          + " FROM rates)";

  private final Connection connection;
  private final Map<String, Integer> timesSeen = new LinkedHashMap<>();
  private final Thread thread = new Thread(this::readUntilStopped, "demo-reader");
  private volatile boolean stopping;
  private long slowestNanos;

  /** Starts reading, and owns the connection. */
  public DemoReader(Connection connection) {
    this.connection = connection;
    read();
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns an account of every different answer that it got. */
  public String stop() throws SQLException {
    stopping = true;
    Uninterruptibles.joinUninterruptibly(thread);
    read();
    connection.close();
    StringBuilder account = new StringBuilder("What the application saw meanwhile, in order:\n");
    timesSeen.forEach((answer, times) -> account.append("%,6d x  %s\n".formatted(times, answer)));
    long millis = TimeUnit.NANOSECONDS.toMillis(slowestNanos);
    return account + "Its slowest query took " + millis + " ms.";
  }

  /** Prints the application's answer, and again whenever it changes, until the process ends. */
  public static void narrate(Connection connection, PrintWriter out) {
    String last = "";
    while (!Thread.currentThread().isInterrupted()) {
      String answer = ask(connection);
      if (!answer.equals(last)) {
        out.println("The application sees " + answer + ".");
      }
      last = answer;
      Deadline.sleep(Duration.ofMillis(250));
    }
  }

  private void readUntilStopped() {
    while (!stopping) {
      read();
      Deadline.sleep(Duration.ofMillis(10));
    }
  }

  private void read() {
    long start = System.nanoTime();
    timesSeen.merge(ask(connection), 1, Integer::sum);
    slowestNanos = Math.max(slowestNanos, System.nanoTime() - start);
  }

  private static String ask(Connection connection) {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(QUERY)) {
      row.next();
      return "%,d orders, %,d customers, %,d rates"
          .formatted(row.getLong(1), row.getLong(2), row.getLong(3));
    } catch (SQLException e) {
      return "an error: " + e.getMessage();
    }
  }
}
