package dev.swapload.exporting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.swapload.error.ErrorCode;
import dev.swapload.mysql.session.MysqlDialect;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class MysqlVectorsTest extends SourceFixture {
  private static final String EDGES =
      hex(0.1f, -0f, Float.MIN_VALUE, -Float.MAX_VALUE, Math.nextUp(1f));
  private static final String ROWS = "SELECT id, hex(v) FROM t ORDER BY id";

  @Override
  DatabaseServer sourceServer() {
    return MysqlServer.withVectors();
  }

  @Override
  protected DatabaseServer server() {
    return MysqlServer.withVectors();
  }

  @BeforeEach
  void createSource() {
    source.execute(
        "CREATE TABLE t (id int PRIMARY KEY, v vector(5))",
        "INSERT INTO t VALUES (1, x'%s'), (2, x'%s'), (3, NULL)".formatted(EDGES, hex(1f)));
  }

  @Test
  void aCreatedTableIsReplacedSyncedAndRolledBackBitForBit() {
    List<List<String>> original = source.rows(ROWS);
    readingJob("{t: {verify: content}}");
    onJob("run").assertPublished();
    assertThat(typeIn(db)).isEqualTo("vector(5)");
    assertThat(db.rows(ROWS)).isEqualTo(original);

    source.execute("UPDATE t SET v = x'%s' WHERE id = 2".formatted(hex(Math.nextUp(1f))));
    for (String mode : List.of("replace", "sync")) {
      readingJob("{t: {mode: " + mode + ", verify: content}}");
      int updated = onJob("run").assertPublished().json().at("/tables/0/changes/updated").asInt();
      assertThat(updated).isEqualTo(mode.equals("sync") ? 1 : 0);
      assertThat(db.rows(ROWS)).isEqualTo(source.rows(ROWS)).isNotEqualTo(original);

      onJob("rollback").assertState("rolled_back");
      assertThat(db.rows(ROWS)).isEqualTo(original);
    }
  }

  @Test
  void theLongestVectorOfAnyFloatsPassesAQueryAndATransform() {
    Random random = new Random(1);
    float[] floats = new float[16_383];
    for (int at = 0; at < floats.length; at++) {
      float any = Float.intBitsToFloat(random.nextInt());
      floats[at] = Float.isFinite(any) ? any : 0;
    }
    source.execute(
        "ALTER TABLE t MODIFY v vector(16383)",
        "INSERT INTO t VALUES (4, x'%s')".formatted(hex(floats)));
    db.execute("CREATE TABLE t (id int PRIMARY KEY, v vector(16383))");
    readingJob(
        "{t: {query: SELECT * FROM t UNION SELECT * FROM t, transform: SELECT * FROM incoming}}");

    onJob("run").assertPublished();

    assertThat(db.rows(ROWS)).isEqualTo(source.rows(ROWS));
  }

  @Test
  void verifyNoticesOtherLowBits() {
    db.execute("CREATE TABLE t (id int PRIMARY KEY, v vector(5))");
    // Each reading gives another vector, so the check cannot find the one that was exported.
    readingJob(
        "{t: {verify: content, query: \"SELECT 1 AS id, STRING_TO_VECTOR(concat('[', 8388608 +"
            + " uuid_short() % 1000, ']')) AS v FROM t WHERE id = 1\"}}");

    onJob("run").assertFailed(ErrorCode.CHECK_FAILED, "column \"v\" has a different checksum");
  }

  @Test
  void textLoadsExactlyOrIsRefused() {
    db.execute("CREATE TABLE t (id int PRIMARY KEY, v vector(2))");
    job("tables: {t: {files: t.csv}}");
    write("t.csv", "id,v\n1,\"[0.1,1e-45]\"\n2,{1}\n");
    onJob("run").assertPublished();
    assertThat(db.column("SELECT hex(v) FROM t ORDER BY id"))
        .containsExactly(hex(0.1f, Float.MIN_VALUE), hex(1f));

    write("t.csv", "id,v\n1,\"[1,2,3]\"\n2,[]\n3,[[1]]\n4,{NaN}\n5,[0.123456789012]\n");
    onJob("run")
        .assertFailed(
            ErrorCode.VALUE_REJECTED,
            "more than 2 elements",
            "empty array",
            "inner array",
            "NaN",
            "would be rounded");
  }

  @Test
  void vectorsComeBackFromPgvectorAndFromAnArray() throws SQLException {
    try (TestDatabase postgres = PostgresServer.withExtensions().newDatabase()) {
      try (Connection admin = postgres.connectAsAdmin();
          Statement statement = admin.createStatement()) {
        statement.execute("CREATE EXTENSION vector");
      }
      postgres.execute("CREATE TABLE own (id int PRIMARY KEY, v vector)");
      copyTo(postgres, "{own: {from: t, verify: content}, t: {verify: content}}");
      assertThat(postgres.column("SELECT v FROM own WHERE id = 1"))
          .containsExactly("[0.1,-0,1e-45,-3.4028235e+38,1.0000001]");
      assertThat(postgres.column("SELECT DISTINCT pg_typeof(v) FROM t")).containsExactly("real[]");

      postgres.execute("CREATE TABLE fixed AS SELECT id, v::vector(5) FROM own WHERE id = 1");
      db.execute("CREATE TABLE t (id int PRIMARY KEY, v vector(5))");
      job(
          sourceYaml(postgres, "")
              + """
              staging: staged
              defaults: {verify: content}
              tables: {t: {}, own: {}, fixed: {}}
              """);
      onJob("run").assertPublished();
    }

    assertThat(db.rows(ROWS))
        .isEqualTo(source.rows(ROWS))
        .isEqualTo(db.rows("SELECT id, hex(v) FROM own ORDER BY id"));
    assertThat(db.column("SELECT hex(v) FROM fixed")).containsExactly(EDGES);
    assertThat(db.rows("SHOW COLUMNS FROM fixed LIKE 'v'").get(0)).contains("vector(5)");
  }

  @Test
  void aServerWithoutVectorsGetsTheirText() {
    try (TestDatabase older = MysqlServer.shared().newDatabase()) {
      assumeTrue(older.column("SELECT version()").get(0).startsWith("8."), "This needs MySQL 8.");
      copyTo(older, "{t: {verify: content}}");

      assertThat(typeIn(older)).isEqualTo("longtext");
      assertThat(older.column("SELECT v FROM t WHERE id = 1"))
          .containsExactly("[0.1,-0.0,1.4E-45,-3.4028235E38,1.0000001]");
    }
  }

  private void copyTo(TestDatabase target, String tables) {
    write(
        "mart.yaml",
        "target: "
            + target.targetYaml()
            + "\n"
            + sourceYaml(source, "")
            + "staging: staged\ntables: "
            + tables);
    onJob("run").assertPublished();
  }

  private static String typeIn(TestDatabase database) {
    return database.rows("SHOW COLUMNS FROM t LIKE 'v'").get(0).get(1);
  }

  private static String hex(float... elements) {
    byte[] bytes = new byte[elements.length * Float.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(elements);
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  @Test
  void theChecksumOfASyncCoversAVector() {
    TargetColumn vector =
        new TargetColumn(
            "v", "vector(5)", new TargetType.Vector(5, true), true, TargetColumn.Fill.NONE);

    assertThat(
            source.column(
                "SELECT " + MysqlDialect.DIALECT.rowHash("t", List.of(vector)) + " FROM t"))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }
}
