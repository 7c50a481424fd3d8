package dev.swapload.modes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A transform's result is held to its columns as a source's values are. */
abstract class TransformValuesContract extends ModeFixture {
  private void transformJob(String expression, String allow) {
    fileJob(
        "transform: \"SELECT %s AS x FROM incoming\", columns: {x: {allow: [%s]}}"
            .formatted(expression, allow));
  }

  private String inDialect(String sql) {
    return isMysql()
        ? sql.replace("timestamp", "datetime")
            .replace("double precision", "double")
            .replace("real", "float")
        : sql;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          decimal(10,2)    | CAST(v AS decimal(20,6))    | 1.005999              | round    | 1.01
          decimal(10,2)    | CAST(v AS decimal(20,6))    | 1.005999              | truncate | 1.00
          decimal(10,2)    | CAST(v AS double precision) | 1.005999              | round    | 1.01
          int              | CAST(v AS decimal(5,1))     | 2.5                   | round    | 3
          int              | CAST(v AS double precision) | 2.5                   | round    | 3
          real             | CAST(v AS double precision) | 0.50000000001         | round    | 0.5
          timestamp(0)     | CAST(v AS timestamp(6))     | 2024-03-01 23:59:59.9 | round    | 2024-03-02 00:00:00
          timestamp(0)     | CAST(v AS timestamp(6))     | 2024-03-01 23:59:59.9 | truncate | 2024-03-01 23:59:59
          time(0)          | CAST(v AS time(6))          | 03:04:05.6            | truncate | 03:04:05
          date             | CAST(v AS timestamp(6))     | 2024-03-01 23:59:59.9 | truncate | 2024-03-01
          varchar(2)       | concat(v, '  ')             | ab                    | truncate | ab
          """)
  void aValueThatTheColumnWouldChangeIsRefusedUntilTheLossIsAllowed(
      String type, String expression, String value, String loss, String stored) {
    db.execute("CREATE TABLE t (x " + inDialect(type) + ")");
    transformJob(inDialect(expression), "");

    load("v;" + value).assertFailed(ErrorCode.VALUE_REJECTED, "column \"x\"", "would change 1 of");
    assertThat(db.count("t")).isZero();

    transformJob(inDialect(expression), loss);
    JsonNode result = onJob("run").assertPublished().json();
    assertThat(rows("SELECT x FROM t")).isEqualTo(stored);
    assertThat(result.at("/tables/0/losses").toString())
        .isEqualTo("[{\"column\":\"x\",\"loss\":\"%s\",\"rows\":1}]".formatted(loss));
  }

  @Test
  void valuesThatFitNeedNoOption() {
    db.execute(
        inDialect(
            "CREATE TABLE t (price decimal(10,2), n int, long_one decimal(30,20), ratio real, at"
                + " timestamp(0), code char(3), big double precision)"));
    fileJob(
        inDialect(
            """
            transform: "SELECT CAST(v AS decimal(20,6)) AS price, CAST(v AS double precision) * 10 AS n,
              CAST('0.12345678901234566' AS double precision) AS long_one, CAST(v AS decimal(3,1)) AS ratio,
              CAST('2024-03-01 01:02:03' AS timestamp(6)) AS at, v AS code, count(*) OVER () AS big FROM incoming"
            """));

    load("v;1.1").assertPublished();

    assertThat(rows("SELECT price, n, long_one, ratio, at, code, CAST(big AS decimal(1)) FROM t"))
        .isEqualTo("1.10,11,0.12345678901234566000,1.1,2024-03-01 01:02:03,1.1,1");
  }

  @Test
  void whatOnlyThisEngineWouldChangeIsRefused() {
    Map<String, String> expressions =
        isMysql()
            ? Map.of(
                "enum('b', 'a')",
                "1",
                "binary(4)",
                "v",
                "year",
                "69",
                "double(8,2)",
                "1.005",
                "int",
                "concat(v, '.5')",
                "double",
                "9007199254740993")
            : Map.of(
                "numeric(3,1)[]",
                "ARRAY[1.25]",
                "money",
                "1.005",
                "interval(0)",
                "interval '1.5 s'",
                "time",
                "localtimestamp",
                "float8",
                "9007199254740993");
    expressions.forEach(
        (type, expression) -> {
          db.execute("DROP TABLE IF EXISTS t", "CREATE TABLE t (x " + type + ")");
          transformJob(expression, "");
          load("v;1").assertFailed(ErrorCode.VALUE_REJECTED, "column \"x\"", "would change 1 of");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"replace", "merge"})
  void theRowsThatATransformKeepsAreThoseThatCountAsPublished(String mode) {
    db.execute("CREATE TABLE t (id varchar(9) PRIMARY KEY)");
    fileJob(
        "mode: %s, transform: {sql: \"SELECT id FROM incoming WHERE id < 'd'\", changes_rows: true}"
            .formatted(mode));
    csv("t", "id;a;b;c;d;e");

    CliResult run = cli("run", folder.resolve("mart.yaml").toString());

    assertThat(run.out())
        .contains("t: its transform or latest_by turned 5 rows into 3.", "published 3 rows");
    JsonNode status = onJob("status").json();
    assertThat(status.at("/tables/0/rows").asLong()).isEqualTo(3);
    assertThat(status.at("/tables/0/read_rows").asLong()).isEqualTo(5);
    assertThat(rows("SELECT loaded_rows FROM " + db.ledgerSchema() + ".published_tables"))
        .isEqualTo("3");
  }
}
