package dev.swapload.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The publish, while an application is using the tables. */
abstract class SwapContract extends EngineFixture {
  private static final String BOTH =
      "SELECT concat((SELECT max(day) FROM orders), '/', (SELECT max(day) FROM items))";

  @BeforeEach
  final void createTables() {
    for (String table : List.of("orders", "items")) {
      db.execute(
          "CREATE TABLE " + table + " (day int PRIMARY KEY)",
          "INSERT INTO " + table + " VALUES (0)");
    }
    csvJob("orders", "items");
    export(1);
  }

  @Test
  void readerSeesAllTablesChangeAtOnce() throws Exception {
    job("defaults: {files: '{table}.csv'}\ntables: {orders: , items: }");
    try (Reader reader = new Reader()) {
      for (int day = 1; day <= 3; day++) {
        reader.awaitRead();
        export(day);
        onJob("run").assertPublished();
      }
      reader.awaitRead();

      assertThat(reader.seen).containsExactlyInAnyOrder("0/0", "1/1", "2/2", "3/3");
    }
  }

  @Test
  void blockedSwapNamesTheBlockerAndKeepsBothGenerations() throws Exception {
    onJob("run").assertPublished();
    export(2);
    try (Connection blocker = begin(Connection.TRANSACTION_READ_COMMITTED);
        Reader reader = new Reader()) {
      // After a SELECT, pgJDBC's open portal would also keep a snapshot.
      execute(blocker, pick("LOCK TABLE orders IN ACCESS SHARE MODE", "SELECT * FROM orders"));

      onJob("run").assertFailed(ErrorCode.PUBLISH_BLOCKED, "locked", name(blocker));

      // The blocker is still there, so nothing of the swap may be left in the reader's way.
      reader.awaitRead();
      assertThat(reader.seen).containsExactly("1/1");
      assertThat(db.column("SELECT day FROM " + oldSchema() + ".items")).containsExactly("0");
    }

    onJob("resume").assertPublished();
    assertThat(db.column(BOTH)).containsExactly("2/2");
    assertThat(db.column("SELECT day FROM " + oldSchema() + ".items")).containsExactly("1");
  }

  @Test
  void olderSnapshotIsWaitedOut() throws SQLException {
    db.execute("CREATE TABLE unrelated (id int)");
    try (Connection report = begin(Connection.TRANSACTION_REPEATABLE_READ)) {
      execute(report, "SELECT * FROM unrelated");

      onJob("run").assertFailed(ErrorCode.PUBLISH_BLOCKED, "snapshot", name(report));

      assertThat(column(report, BOTH)).containsExactly("0/0");
      report.commit();
      onJob("resume").assertPublished();
      assertThat(column(report, BOTH)).containsExactly("1/1");
    }
  }

  @Test
  void migrationDuringTheRunIsNotUndone() {
    onJob("run", "--no-publish").assertState("held");
    db.execute("ALTER TABLE items ADD note varchar(9) DEFAULT 'migrated'");

    onJob("resume").assertFailed(ErrorCode.DEFINITION_CHANGED, "items");

    assertThat(db.column(BOTH)).containsExactly("0/0");
    onJob("run").assertPublished();
    assertThat(db.rows("SELECT * FROM items")).containsExactly(List.of("1", "migrated"));
  }

  @Test
  void foreignKeyAddedDuringTheRunStopsTheSwap() {
    onJob("run", "--no-publish").assertState("held");
    db.execute("CREATE TABLE notes (day int, FOREIGN KEY (day) REFERENCES orders (day))");

    onJob("resume").assertFailed(ErrorCode.DEFINITION_CHANGED, "orders");

    assertThat(db.column(BOTH)).containsExactly("0/0");
  }

  private void export(int day) {
    write("orders.csv", "day\n" + day + "\n");
    write("items.csv", "day\n" + day + "\n");
  }

  private Connection begin(int isolation) throws SQLException {
    Connection connection = db.connect();
    connection.setTransactionIsolation(isolation);
    connection.setAutoCommit(false);
    return connection;
  }

  private String name(Connection connection) throws SQLException {
    return "connection "
        + column(connection, pick("SELECT pg_backend_pid()", "SELECT connection_id()")).get(0)
        + " ";
  }

  /** Keeps reading both tables, and retries a deadlock as an application must. */
  private final class Reader implements AutoCloseable {
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Semaphore reads = new Semaphore(0);
    private final FutureTask<Void> task = new FutureTask<>(this::read);
    private volatile boolean stopped;

    Reader() {
      new Thread(task).start();
    }

    /** Waits for two, since the first may have begun earlier. */
    void awaitRead() throws InterruptedException {
      reads.drainPermits();
      assertThat(reads.tryAcquire(2, 60, TimeUnit.SECONDS)).as("the reader goes on").isTrue();
    }

    private Void read() throws SQLException, InterruptedException {
      try (Connection connection = db.connect()) {
        while (!stopped) {
          try {
            seen.add(String.valueOf(column(connection, BOTH).get(0)));
            reads.release();
          } catch (SQLTransactionRollbackException deadlock) {
            assertThat(deadlock.getErrorCode()).isEqualTo(1213);
          }
          Thread.sleep(1);
        }
      }
      return null;
    }

    @Override
    public void close() throws ExecutionException, InterruptedException {
      stopped = true;
      task.get();
    }
  }
}
