package dev.swapload.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a swap carries on MySQL, by SHOW CREATE TABLE and by how the table behaves. */
class MysqlDefinitionTest extends EngineFixture {
  @Override
  protected DatabaseServer server() {
    return MysqlServer.shared();
  }

  @Test
  void definitionsAreUnchanged() {
    db.execute(
        """
        CREATE TABLE items (
          id int PRIMARY KEY,
          code varchar(20) CHARACTER SET latin1 COLLATE latin1_bin NOT NULL DEFAULT 'a,b)' COMMENT 'it''s \\\\ (売上\\n',
          body text DEFAULT ('it''s, (text'), tags json DEFAULT (json_array(1)), mask varbinary(2) DEFAULT 0xFF00,
          flags bit(3) DEFAULT b'101', hidden int DEFAULT 3 INVISIBLE, kind enum('a''b', 'KEY (x)', '売') DEFAULT '売',
          seen timestamp(3) NOT NULL DEFAULT '2020-01-01 00:00:00' ON UPDATE CURRENT_TIMESTAMP(3),
          twice int AS (id * 2) STORED, loud varchar(30) AS (concat(upper(code), '''')) VIRTUAL,
          UNIQUE KEY by_code (code(5), id DESC) COMMENT 'one, two', KEY by_loud (loud) INVISIBLE,
          KEY by_sum ((id + 1)), KEY by_tag ((CAST(tags AS UNSIGNED ARRAY))),
          CONSTRAINT positive CHECK (id > 0), CHECK (id < 100), CONSTRAINT lax CHECK (id > 50) NOT ENFORCED
        ) ROW_FORMAT=COMPACT STATS_PERSISTENT=1 COMMENT ') AUTO_INCREMENT=5'
        """,
        """
        CREATE TABLE split (id int, n int DEFAULT 0, KEY (n)) PARTITION BY RANGE (id)
          (PARTITION low VALUES LESS THAN (2) COMMENT 'first', PARTITION high VALUES LESS THAN MAXVALUE)
        """,
        "CREATE TABLE texts (id int, a text, b text, FULLTEXT by_a (a), FULLTEXT by_b (b) WITH"
            + " PARSER ngram, UNIQUE (id))",
        """
        CREATE TABLE places (id int PRIMARY KEY, name varchar(9), kind enum('a)', 'b'), own text COLLATE utf8mb4_unicode_ci,
          latin char(1) CHARACTER SET latin1, spot point AS (point(id, id)) STORED NOT NULL SRID 0,
          home point NOT NULL SRID 0 DEFAULT (point(0, 0)),
          SPATIAL KEY by_spot (spot), KEY (name), FULLTEXT (own), SPATIAL KEY by_home (home)) COLLATE utf8mb4_unicode_ci
        """,
        "CREATE VIEW top AS SELECT max(id) AS id FROM items",
        "CREATE VIEW on_top AS SELECT id FROM top");
    write("places.csv", "id,name,kind,own,latin\n3,,,,\n");
    write("items.csv", "id\n1\n2\n");
    write("split.csv", "id\n1\n2\n");
    write("texts.csv", "id,a,b\n1,walrus,売上\n");
    csvJob("items", "split", "texts", "places");
    List<String> before = shown("items", "split", "texts", "places");

    reloadTwice();

    onJob("rollback").assertState("rolled_back");

    assertThat(shown("items", "split", "texts", "places")).isEqualTo(before);
    assertThat(
            db.column("SELECT id FROM places WHERE MBRContains(ST_Buffer(point(3, 3), 1), spot)"))
        .containsExactly("3");
    assertThat(db.column("SELECT id FROM on_top")).containsExactly("2");
    assertThat(db.column("SELECT id FROM split PARTITION (low)")).containsExactly("1");
    assertThat(db.column("SELECT id FROM texts WHERE MATCH (a) AGAINST ('walrus')"))
        .containsExactly("1");
  }

  @Test
  void textBeyondAsciiInExpressionsKeepsItsMeaning() {
    db.execute(
        """
        CREATE TABLE items (id int AUTO_INCREMENT PRIMARY KEY, n int, KEY (n), plain varchar(9) DEFAULT 'é売😀', computed varchar(9) DEFAULT (concat('é売', 'x')),
          label varchar(9) AS (concat('é売', n)) STORED, CONSTRAINT named CHECK (computed = 'é売x'))
        """);
    db.execute("INSERT INTO items (n) VALUES (0)");
    write("items.csv", "id,n\n1,1\n");
    csvJob("items");
    List<String> before = shown("items");

    reloadTwice();

    assertThat(db.rows("SELECT * FROM items"))
        .containsExactly(List.of("1", "1", "é売😀", "é売x", "é売1"));
    assertThat(shown("items")).isEqualTo(before);
  }

  @Test
  void textInExpressionsOfOtherCharacterSetsKeepsItsMeaning() {
    db.execute(
        """
        CREATE TABLE western (name varchar(9), label varchar(20) AS (concat(name, 'é''\\n')) STORED,
          CONSTRAINT known CHECK (name IN ('a', 'é')), KEY (name)) CHARSET latin1
        """,
        // The second byte of this character is a backslash.
        "CREATE TABLE eastern (name varchar(9), label varchar(20) AS (concat(name, '表')) STORED)"
            + " CHARSET sjis");
    write("western.csv", "name\né\n");
    write("eastern.csv", "name\n売\n");
    csvJob("western", "eastern");
    String labels =
        "SELECT concat(CONVERT(w.label USING utf8mb4), e.label) FROM western w, eastern e";

    onJob("run").assertPublished();
    assertThat(db.column(labels)).containsExactly("éé'\n売表");
    onJob("rollback").assertState("rolled_back");
    reloadTwice();
    assertThat(db.column(labels)).containsExactly("éé'\n売表");

    db.execute("ALTER TABLE eastern MODIFY label varchar(20) AS (concat(name, '能')) STORED");
    onJob("rollback").assertFailed(ErrorCode.DEFINITION_CHANGED, "eastern");
  }

  @Test
  void serverDefaultsDoNotReachTheDefinition() throws SQLException {
    db.execute(
        "CREATE TABLE stamped (id int PRIMARY KEY, seen timestamp NOT NULL)",
        "CREATE TABLE hashed (id int NOT NULL, UNIQUE (id)) PARTITION BY KEY () PARTITIONS 2");
    write("stamped.csv", "id,seen\n1,2024-01-01 00:00:00 UTC\n");
    write("hashed.csv", "id\n1\n");
    csvJob("stamped", "hashed");
    List<String> before = shown("stamped", "hashed");

    administer("SET GLOBAL explicit_defaults_for_timestamp = OFF");
    try {
      onJob("run").assertPublished();
    } finally {
      administer("SET GLOBAL explicit_defaults_for_timestamp = ON");
    }

    assertThat(shown("stamped", "hashed")).isEqualTo(before);
  }

  @Test
  void emojiSurvivesALatin1Database() {
    db.execute(
        "ALTER DATABASE " + db.name() + " CHARACTER SET latin1",
        "CREATE TABLE items (note text CHARACTER SET utf8mb4)");
    write("items.csv", "note\nok😀\n");
    write("created.csv", "note\nok😀\n");
    csvJob("items", "created");

    reloadTwice();

    assertThat(db.column("SELECT hex(note) FROM items UNION ALL SELECT hex(note) FROM created"))
        .containsExactly("6F6BF09F9880", "6F6BF09F9880");
  }

  private List<String> shown(String... tables) {
    return Stream.of(tables)
        .map(table -> db.rows("SHOW CREATE TABLE " + table).get(0).get(1))
        .toList();
  }
}
