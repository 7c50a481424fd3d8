package dev.swapload.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What would stop a swap on MySQL, or be lost by it, is refused at begin. */
class MysqlRefusalsTest extends EngineFixture {
  @Override
  protected DatabaseServer server() {
    return MysqlServer.shared();
  }

  @BeforeEach
  void writeJob() {
    db.execute("CREATE TABLE items (id int PRIMARY KEY)");
    write("items.csv", "id\n1\n");
    csvJob("items");
  }

  @Test
  void dependentsAndUnusualTablesAreNamed() throws SQLException {
    db.execute(
        "CREATE TABLE child (id int, CONSTRAINT child_item FOREIGN KEY (id) REFERENCES items (id))",
        "CREATE TABLE watched (id int)",
        "CREATE TRIGGER audit BEFORE INSERT ON watched FOR EACH ROW SET NEW.id = 1",
        "CREATE TABLE moods (id int, mood enum('😀', 'calm'))",
        "CREATE TABLE ancient (id int) ENGINE=MyISAM",
        "CREATE VIEW only_a_view AS SELECT 1 AS id");

    assertRefusedAtBegin(
        Map.of(
            "items",
            "child_item",
            "child",
            "child_item",
            "watched",
            "trigger audit",
            "ancient",
            "MyISAM",
            "moods",
            "column mood",
            "only_a_view",
            "VIEW"));
  }

  @Test
  void foreignKeyFromADatabaseThatTheUserCannotSeeIsNamed() throws SQLException {
    String hidden = db.name() + "_hidden";
    administer(
        "CREATE DATABASE " + hidden,
        "CREATE TABLE %s.child (id int, CONSTRAINT unseen FOREIGN KEY (id) REFERENCES %s.items (id))"
            .formatted(hidden, db.name()));
    try {
      assertRefusedAtBegin(Map.of("items", "unseen"));
    } finally {
      administer("DROP DATABASE " + hidden);
    }
  }

  @Test
  void localInfileMustBeOn() throws SQLException {
    administer("SET GLOBAL local_infile = OFF");
    try {
      onJob("run").assertFailed(ErrorCode.DATABASE_ERROR, "local_infile");
    } finally {
      administer("SET GLOBAL local_infile = ON");
    }
    assertNothingCreated();
  }

  @Test
  void missingRightsAreNamed() throws SQLException {
    administer(
        "REVOKE LOCK TABLES ON %1$s.* FROM %1$s".formatted(db.name()),
        "REVOKE ALTER ON %s.* FROM %s".formatted(importSchema(), db.name()),
        "REVOKE ALL ON %s.* FROM %s".formatted(oldSchema(), db.name()),
        "REVOKE DELETE ON %s.* FROM %s".formatted(db.ledgerSchema(), db.name()));

    onJob("run")
        .assertFailed(
            ErrorCode.DATABASE_ERROR,
            "GRANT ",
            quote(db.name()),
            quote(importSchema()),
            quote(oldSchema()),
            quote(db.ledgerSchema()));

    assertNothingCreated();
  }

  @Test
  void documentedRightsAreEnoughAndWithoutProcessThereIsAWarning() throws SQLException {
    administer("REVOKE ALL, GRANT OPTION FROM " + db.name());
    String rights = "SELECT, INSERT, CREATE, DROP, ALTER, LOCK TABLES";
    for (String schema : List.of(db.name(), importSchema(), oldSchema(), db.ledgerSchema())) {
      administer("GRANT %s ON %s.* TO %s".formatted(rights, schema, db.name()));
    }
    administer("GRANT UPDATE, DELETE ON %s.* TO %s".formatted(db.ledgerSchema(), db.name()));

    onJob("run").assertPublished();
    CliResult result = onJob("run").assertPublished();

    assertThat(result.json().path("warnings")).singleElement().asString().contains("PROCESS");
  }
}
