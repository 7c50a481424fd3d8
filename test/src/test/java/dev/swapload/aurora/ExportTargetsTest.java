package dev.swapload.aurora;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.DuckDb;
import dev.swapload.testing.aws.AuroraExport;
import dev.swapload.testing.aws.Minio;
import dev.swapload.testing.db.Brand;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.WarehouseStandIn;
import dev.swapload.util.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportTargetsTest {
  abstract static class IntoDatabase extends ExportTableContract {
    @Test
    @Tag("slow")
    void aSyncIsPublishedWithoutTheRowsThatItsTableRefuses() throws SQLException {
      db.execute(
          "CREATE TABLE t (id int PRIMARY KEY, n smallint CHECK (n >= 0))",
          "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 4)");
      export(
          AuroraExport.mysql("shop")
              .table("t", "id int, n int", "VALUES (1, 10), (2, 99999)", "VALUES (3, -1)"));
      tables("{t: {mode: sync}}");
      onJob("check", "--rows").assertFailed(ErrorCode.VALUE_REJECTED, "2 rows are bad");
      onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "2 rows are bad");

      tables("{t: {mode: sync, max_rejects: 67%}}");
      assertThat(onJob("resume").assertPublished().json().at("/tables/0/rejected").asInt())
          .isEqualTo(2);
      assertThat(rows("*", "t")).containsExactly("1|10", "2|2", "3|3");
      assertThat(onJob("rejects").out()).contains("99999");

      db.execute(
          "ALTER TABLE t " + (db.engine() == Brand.MYSQL ? "MODIFY n int" : "ALTER n TYPE int"));
      assertThat(onJob("run").assertPublished().json().at("/tables/0/rejected").asInt()).isOne();
      assertThat(rows("*", "t")).containsExactly("1|10", "2|99999", "3|3");
    }

    @Override
    List<List<String>> query(String select, String table) {
      return db.rows("SELECT " + select + " FROM " + table);
    }

    @Override
    void execute(String table, String sql) {
      db.execute(sql);
    }
  }

  @Nested
  class IntoPostgres extends IntoDatabase {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Override
    String hex(String column) {
      return "encode(" + column + ", 'hex')";
    }

    @Override
    String types(String table) {
      return String.join(
          " ",
          db.column(
              "SELECT udt_name FROM information_schema.columns WHERE table_schema = current_schema"
                  + " AND table_name = '"
                  + table
                  + "' ORDER BY ordinal_position"));
    }

    @Override
    String typesFromPostgres() {
      return "int4 int2 int8 float4 float8 bool numeric numeric text text date time timestamp"
          + " timestamptz jsonb uuid interval text text text daterange bytea";
    }

    @Override
    String typesFromMysql() {
      return "int8 int2 int8 numeric int2 numeric float4 float8 text text date interval timestamp"
          + " timestamptz jsonb text text int8 bytea";
    }

    @ParameterizedTest
    @Tag("slow")
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        textBlock =
            """
            ARRAY                       | {1,2}               | jsonb       | in a transform  | transform: SELECT id, to_jsonb(v::int[]) v FROM incoming | [1, 2]
            bigint                      | 86400               | timestamptz | in a transform  | transform: SELECT id, to_timestamp(v) v FROM incoming                | 1970-01-02 00:00:00
            date                        | 2024-03-01          | int         | in a transform  | transform: SELECT id, extract(year FROM v) v FROM incoming           | 2024
            timestamp without time zone | 2024-03-01 09:00:00 | timestamptz | option timezone | columns: {v: {timezone: Asia/Tokyo}}                             | 2024-03-01 00:00:00
            bytea                       | Paris               | text        | option bytes    | columns: {v: {bytes: utf8}}                                      | Paris
            """)
    void aColumnOfAnotherTypeIsToldAWayOutThatNeedsNoQuery(
        String type, String value, String column, String advice, String instead, String loaded)
        throws SQLException {
      db.execute("CREATE TABLE t (id int, v " + column + ")");
      export(
          AuroraExport.postgres("shop")
              .table("t", "id integer, v " + type, "VALUES (1, '" + value + "')"));
      tables("{t: {}}");
      onJob("check").assertFailed(ErrorCode.SCHEMA_MISMATCH, advice);

      tables("\n  t:\n    " + instead);
      onJob("run").assertPublished();
      assertThat(rows("*", "t")).containsExactly("1|" + loaded);
    }

    @Test
    void aCopyOfTheOriginalTableTakesEveryValueAsItWas() {
      db.execute(
          "CREATE TYPE mood AS ENUM ('happy')",
          "CREATE TABLE t (n numeric, single real, code char(4), uid uuid, span interval, list"
              + " int[], words text[], mood mood, bits bit(4), days daterange, host inet, doc"
              + " json)");
      List<String> values =
          List.of(
              "1." + "0".repeat(50) + "10",
              "0.1",
              "JP  ",
              "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
              "1 mon 02:00:00",
              "{{1,NULL},{3,4}}",
              "{\"a b\",NULL,\"NULL\"}",
              "happy",
              "0101",
              "[2024-01-01,2024-02-01)",
              "10.0.0.0/8",
              "{\"a\":  1}");
      export(
          AuroraExport.postgres("shop")
              .table(
                  "t",
                  "n numeric, single real, code character, uid uuid, span interval, list ARRAY,"
                      + " words ARRAY, mood USER-DEFINED, bits bit, days daterange, host inet, doc"
                      + " json",
                  values.stream().map(DuckDb::literal).collect(joining(", ", "SELECT ", ""))));
      tables("{t: {}, made: {from: t}}");

      onJob("run").assertPublished();

      assertThat(db.rows("SELECT * FROM t")).containsExactly(values);
      assertThat(db.column("SELECT n FROM made")).containsExactly(values.get(0));
    }
  }

  @Nested
  @Tag("slow")
  class IntoPgvector extends ExportFixture {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.withExtensions();
    }

    @Test
    void aUserDefinedTypeMayBeAVector() throws SQLException {
      try (Connection admin = db.connectAsAdmin();
          Statement statement = admin.createStatement()) {
        statement.execute("CREATE EXTENSION vector");
      }
      db.execute("CREATE TABLE t (embedding vector(2))");
      export(
          AuroraExport.postgres("shop")
              .table("t", "embedding USER-DEFINED", "VALUES ('[0.1,-2e-05]')"));
      tables("{t: {}}");

      onJob("run").assertPublished();

      assertThat(db.column("SELECT embedding FROM t")).containsExactly("[0.1,-2e-05]");
    }
  }

  @Nested
  @Tag("second-engine")
  class IntoMysql extends IntoDatabase {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Override
    String types(String table) {
      return String.join(
          " ",
          db.column(
              "SELECT column_type FROM information_schema.columns WHERE table_schema = database()"
                  + " AND table_name = '"
                  + table
                  + "' ORDER BY ordinal_position"));
    }

    @Override
    String typesFromPostgres() {
      return "int smallint bigint float double tinyint(1) decimal(18,9) decimal(19,2) longtext"
          + " longtext date time(6) datetime(6) datetime(6) json char(36) longtext longtext"
          + " longtext longtext longtext longblob";
    }

    @Override
    String typesFromMysql() {
      return "bigint smallint bigint decimal(20,0) smallint decimal(12,2) float double longtext"
          + " longtext date time(6) datetime(6) datetime(6) json longtext longtext bigint"
          + " longblob";
    }

    @Test
    void aCopyOfTheOriginalTableTakesEveryValueAsItWas() {
      db.execute(
          "CREATE TABLE t (huge bigint unsigned, n decimal(65,30), single float, yr year, code"
              + " char(2), mood enum('happy'), tags set('a','b'), bits bit(64), at timestamp(6))");
      String wide = "9".repeat(35) + "." + "9".repeat(30);
      export(
          AuroraExport.mysql("shop")
              .table(
                  "t",
                  "huge bigint unsigned, n decimal(65,30), single float, yr year, code char, mood"
                      + " enum, tags set, bits bit(64), at timestamp",
                  "SELECT 18446744073709551615, '%s', 0.1, 1901, 'JP', 'happy', 'a,b', '%s', '1970-01-01 00:00:01'"
                      .formatted(wide, "\\xff".repeat(7) + "\\xfe")));
      tables("{t: {}, made: {from: t}}");

      onJob("run").assertPublished();

      assertThat(
              db.rows(
                  "SELECT huge, n, single, yr + 0, code, mood, tags, hex(bits), unix_timestamp(at)"
                      + " FROM t"))
          .containsExactly(
              List.of(
                  "18446744073709551615",
                  wide,
                  "0.1",
                  "1901",
                  "JP",
                  "happy",
                  "a,b",
                  "FFFFFFFFFFFFFFFE",
                  "1.000000"));
      assertThat(db.column("SELECT n FROM made")).containsExactly(wide);
    }
  }

  @Nested
  @Tag("slow")
  class IntoBigQuery extends ExportTableContract {
    private GoogleStandIns google;
    private WarehouseStandIn bigQuery;

    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @BeforeEach
    void start() throws SQLException {
      google = new GoogleStandIns();
      bigQuery = new WarehouseStandIn(google.storage());
      environment.putAll(google.environment());
      environment.put("BIGQUERY_EMULATOR_HOST", bigQuery.uri().toString());
    }

    @AfterEach
    void stop() throws SQLException {
      bigQuery.close();
      google.close();
    }

    @Override
    void reading(String source, String tables) {
      write(
          "mart.yaml",
          source
              + "target: {url: bigquery://test-project/mart}\nstaging: gs://staging/out\ntables: "
              + tables);
    }

    @Override
    List<List<String>> query(String select, String table) throws SQLException {
      String rows =
          bigQuery
              .warehouse()
              .rows(
                  "SELECT to_json([*COLUMNS(*)]) FROM (SELECT COLUMNS(*)::varchar FROM (SELECT %s FROM %s))"
                      .formatted(select, table));
      return Stream.of(Json.read("[" + rows.replace("];[", "],[") + "]", String[][].class))
          .map(Arrays::asList)
          .toList();
    }

    @Override
    void execute(String table, String sql) throws SQLException {
      bigQuery.warehouse().execute(table, sql);
    }

    @Override
    String types(String table) throws SQLException {
      return bigQuery
          .warehouse()
          .rows("SELECT column_type FROM (DESCRIBE " + table + ")")
          .replace(';', ' ');
    }

    @Override
    String typesFromPostgres() {
      return "BIGINT BIGINT BIGINT DOUBLE DOUBLE BOOLEAN DECIMAL(38,9) DECIMAL(38,9) VARCHAR"
          + " VARCHAR DATE TIME TIMESTAMP TIMESTAMP WITH TIME ZONE JSON VARCHAR VARCHAR"
          + " VARCHAR VARCHAR VARCHAR VARCHAR BLOB";
    }

    @Override
    String typesFromMysql() {
      return "BIGINT BIGINT BIGINT DECIMAL(38,9) BIGINT DECIMAL(38,9) DOUBLE DOUBLE VARCHAR VARCHAR"
          + " DATE TIME TIMESTAMP TIMESTAMP WITH TIME ZONE JSON VARCHAR VARCHAR BIGINT BLOB";
    }

    @Test
    void aTransformDoesWhatTheColumnsOptionsCannot() throws SQLException {
      execute("t", "CREATE TABLE t (day varchar, n decimal(38,9))");
      export(
          AuroraExport.postgres("shop")
              .table("t", "day date, n numeric", "VALUES ('2024-03-01', '0.333333333333')"));
      tables("{t: {}}");
      onJob("check").assertFailed(ErrorCode.SCHEMA_MISMATCH, "cast it in a transform");
      tables("{t: {columns: {day: {timezone: UTC}}}}");
      onJob("check").assertFailed(ErrorCode.INVALID_JOB, "Cast the column in a transform");

      tables(
          "{t: {transform: 'SELECT CAST(day AS STRING) AS day, CAST(n AS NUMERIC) AS n FROM"
              + " incoming'}}");
      onJob("run").assertPublished();
      assertThat(rows("*", "t")).containsExactly("2024-03-01|0.333333333");
    }

    @Test
    void aNumericOfNoPrecisionIsCreatedAsBignumeric() throws SQLException {
      export(AuroraExport.postgres("shop").table("t", "n numeric", "VALUES ('1.123456789012')"));
      tables("{t: {}}");

      onJob("run").assertPublished();

      assertThat(types("t")).startsWith("DECIMAL");
      assertThat(rows("*", "t")).containsExactly("1.123456789012");
    }

    @Test
    void manySmallFilesStreamFromS3IntoFewShards() throws SQLException {
      Minio minio = Minio.shared();
      environment.putAll(minio.environment());
      String root = minio.newBucket() + "/shop/export-20240301";
      AuroraExport export = AuroraExport.mysql("shop").table("t", "id int", "VALUES (1), (2)");
      byte[] part = AuroraExport.parquet("SELECT 3 AS id");
      for (int number = 0; number < 1_100; number++) {
        export.data().put(export.folderOf("t") + "2/part-%05d.gz.parquet".formatted(number), part);
      }
      export.files("export-20240301").entrySet().parallelStream()
          .forEach(file -> minio.put(root + "/" + file.getKey(), file.getValue()));
      reading(
          "source: {url: '%s', database: shop}\n".formatted(root.replace("20240301", "{run_date}")),
          "{'*': {}}");

      CliResult result = onJob("run", "--date", "2024-03-01").assertPublished();

      assertThat(result.err()).contains("exported 1,102 rows in 4 shards");
      assertThat(rows("count(*), sum(id)", "t")).containsExactly("1102|3303");
    }
  }

  @Nested
  @Tag("slow")
  class IntoFolder extends ExportTargetContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Override
    void reading(String source, String tables) {
      write(
          "mart.yaml", source + "target: {url: 'file://out', format: parquet}\ntables: " + tables);
    }

    @Override
    List<List<String>> query(String select, String table) throws SQLException {
      return duckDb("SELECT " + select + " FROM " + files(table));
    }

    @Override
    String types(String table) throws SQLException {
      return duckDb("SELECT column_type FROM (DESCRIBE FROM " + files(table) + ")").stream()
          .map(row -> row.get(0))
          .collect(joining(" "));
    }

    @Override
    String typesFromPostgres() {
      return "BIGINT BIGINT BIGINT DOUBLE DOUBLE BOOLEAN DECIMAL(18,9) DECIMAL(19,2) VARCHAR"
          + " VARCHAR DATE TIME TIMESTAMP TIMESTAMP WITH TIME ZONE JSON VARCHAR VARCHAR"
          + " VARCHAR VARCHAR VARCHAR VARCHAR BLOB";
    }

    @Override
    String typesFromMysql() {
      return "BIGINT BIGINT BIGINT DECIMAL(20,0) BIGINT DECIMAL(12,2) DOUBLE DOUBLE VARCHAR VARCHAR"
          + " DATE TIME TIMESTAMP TIMESTAMP WITH TIME ZONE JSON VARCHAR VARCHAR BIGINT BLOB";
    }

    @Test
    void aNumericOfNoPrecisionKeepsEveryDigitAsText() throws SQLException {
      String digits = "0." + "123456789".repeat(5) + "0";
      export(AuroraExport.postgres("shop").table("t", "n numeric", "VALUES ('" + digits + "')"));
      tables("{t: {}}");

      onJob("run").assertPublished();

      assertThat(query("n", "t")).containsExactly(List.of(digits));
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        textBlock =
            """
            columns: {n: {allow: [round]}}                             | in the job that loads the files | columns: {}
            columns: {day: {timezone: UTC}}                            | in the job that loads the files | columns: {}
            transform: SELECT 1                                        | in the job that loads the files | columns: {}
            mode: window, window: {column: day, days: 1, where: n > 1} | in the job that loads the files | columns: {}
            mode: window, window: {column: n, days: 1}                 | use mode: replace               | mode: replace
            columns: {n: {from: id}}                                   | "n" another name with from      | columns: {n: {from: id}, m: {from: n}}
            """)
    void aRefusalNamesAWayOutThatNeedsNoQuery(String refused, String advice, String instead)
        throws SQLException {
      export(
          AuroraExport.mysql("shop")
              .table("t", "id int, n int, day date", "VALUES (1, 2, '2024-03-01')"));
      tables("{t: {" + refused + "}}");
      assertThat(onJob("check").json().at("/error/message").asText()).contains(advice);

      tables("{t: {" + instead + "}}");
      onJob("run").assertPublished();
      assertThat(rows("*", "t")).containsExactly("1|2|2024-03-01");
    }

    @Test
    void aFolderIsNotToldToTakeFiles() throws SQLException {
      export(AuroraExport.mysql("shop").table("t", "id int, spot vector", "VALUES (1, '\\x01')"));
      tables("{t: {}}");
      onJob("check").assertFailed(ErrorCode.SCHEMA_MISMATCH, "{skip: true}}.");

      tables("{t: {columns: {spot: {skip: true}}}}");
      onJob("run").assertPublished();
      assertThat(rows("*", "t")).containsExactly("1");
    }

    private String files(String table) {
      String run = onJob("status").json().at("/live/0/run").asText();
      return DuckDb.literal(folder.resolve("out/" + run + "/" + table + "/*.parquet"));
    }
  }
}
