package dev.swapload.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The publish, while an application is using the tables. */
abstract class SwapContract extends TwoTablesFixture {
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
    try (Connection blocker = blockOrders();
        Reader reader = new Reader()) {

      onJob("run").assertFailed(ErrorCode.PUBLISH_BLOCKED, "locked", name(blocker));

      // The blocker is still there, so nothing of the swap may be left in the reader's way.
      reader.awaitRead();
      assertThat(reader.seen).containsExactly("1/1");
      assertThat(db.column("SELECT day FROM " + oldSchema() + ".items")).containsExactly("0");
    }

    onJob("resume").assertPublished();
    assertLive("2/2");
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

    assertLive("0/0");
    onJob("run").assertPublished();
    assertThat(db.rows("SELECT * FROM items")).containsExactly(List.of("1", "migrated"));
  }

  @Test
  void foreignKeyAddedDuringTheRunStopsTheSwap() {
    onJob("run", "--no-publish").assertState("held");
    db.execute("CREATE TABLE notes (day int, FOREIGN KEY (day) REFERENCES orders (day))");

    onJob("resume").assertFailed(ErrorCode.DEFINITION_CHANGED, "orders");

    assertLive("0/0");
  }
}
