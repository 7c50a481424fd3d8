package dev.swapload.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.google.AvroExport;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** An application's own column types hold a value exactly, or the run fails and says where. */
abstract class ColumnsContract extends EngineFixture {
  /** Lines of "column type | CSV field | what the server then prints". */
  abstract String fittingValues();

  /** Lines of "column type | a CSV field that fits | one that does not". */
  abstract String refusedValues();

  /** Creates the types that those lines name. */
  abstract void createTypes();

  @Test
  void valuesThatFitArriveExactly() {
    createTypes();
    List<List<String>> cases =
        cases(
            """
            smallint      | -32768                       | -32768
            integer       | 2147483647                   | 2147483647
            integer       | 1.00                         | 1
            varchar(3)    | 😀😀😀                        | 😀😀😀
            char(3)       | abc                          | abc
            decimal(5,2)  | -999.990                     | -999.99
            decimal(5,2)  | 1e2                          | 100.00
            float4        | 0.1                          | 0.1
            float8        | 0.10000000000000001          | 0.1
            time(0)       | 23:59:59.000                 | 23:59:59
            """
                + fittingValues());
    List<String> names = IntStream.range(0, cases.size()).mapToObj(i -> "c" + i).toList();
    db.execute(
        IntStream.range(0, cases.size())
            .mapToObj(i -> names.get(i) + " " + cases.get(i).get(0))
            .collect(joining(", ", "CREATE TABLE items (", ")")));
    write(
        "items.csv",
        String.join(",", names)
            + "\n"
            + cases.stream().map(each -> each.get(1)).collect(joining(",")));
    csvJob("items");

    onJob("run").assertPublished();

    assertThat(db.rows("SELECT * FROM items"))
        .containsExactly(cases.stream().map(each -> each.get(2)).toList());
  }

  @Test
  void valuesThatWouldChangeAreRefusedByPlace() {
    createTypes();
    csvJob("items");
    String common =
        """
        varchar(3)       | abc      | abcdef
        varchar(3)       | abc      | "abc   "
        char(5)          | abc      | "xyz "
        smallint         | 1        | 32768000
        integer          | 1        | 1.625
        integer NOT NULL | 1        |
        decimal(5,2)     | 1.5      | 1.239
        float4           | 0.5      | 0.123456789012
        float8           | 0.5      | 9007199254740993
        date             | 2024-02-29 | 2024-02-29 10:00:00
        """;
    SoftAssertions softly = new SoftAssertions();
    for (List<String> each : cases(common + refusedValues())) {
      db.execute(
          "DROP TABLE IF EXISTS items", "CREATE TABLE items (id int, amount " + each.get(0) + ")");
      write("items.csv", "id,amount\n1," + each.get(1) + "\n2," + each.get(2) + "\n");

      CliResult result = onJob("run");

      softly
          .assertThat(result.json().at("/error/code").asText())
          .as("%s", each)
          .isEqualTo("VALUE_REJECTED");
      softly
          .assertThat(result.json().at("/error/message").asText())
          .as("%s", each)
          .contains("Table items", "items.csv", "row 2", "amount");
      if (!each.get(2).isEmpty()) {
        softly
            .assertThat(result.out() + result.err())
            .doesNotContain(each.get(2).replace("\"", ""));
      }
      softly.assertThat(db.count("items")).as("%s", each).isZero();
    }
    softly.assertAll();
  }

  @Test
  void nulCharacterIsKeptOrLocated() {
    db.execute("CREATE TABLE items (note text)", "INSERT INTO items VALUES ('old')");
    write("items-0.csv", "note\nfirst\n");
    write("items-3.csv", "note\nsecond\na\0b\n");
    job("tables: {items: {files: items-*.csv}}");

    CliResult result = onJob("run");

    if (isPostgres()) {
      result.assertFailed(ErrorCode.VALUE_REJECTED, "items-3.csv", "row 2", "\"note\"", "NUL");
    }
    assertThat(db.column("SELECT note FROM items ORDER BY note"))
        .isEqualTo(pick(List.of("old"), List.of("a\0b", "first", "second")));
  }

  @Test
  void nanAndInfinitiesAreKeptOrLocated() {
    List<List<Double>> rows =
        List.of(
            List.of(Double.NEGATIVE_INFINITY),
            List.of(Double.POSITIVE_INFINITY),
            List.of(Double.NaN));
    write(
        "items.avro",
        AvroExport.of(List.of(BigQueryColumn.column("ratio", BigQueryType.FLOAT))).bytes(rows));
    job("tables: {items: {files: items.avro}}");

    CliResult result = onJob("run");

    if (isPostgres()) {
      assertThat(db.column("SELECT ratio FROM items ORDER BY 1"))
          .containsExactly("-Infinity", "Infinity", "NaN");
    } else {
      result.assertFailed(ErrorCode.VALUE_REJECTED, "items.avro", "row 1", "\"ratio\"");
      assertThat(tablesIn(db.liveSchema())).isEmpty();
    }
  }

  @Test
  void rowsThatBreakAConstraintAreNotSkipped() {
    db.execute(
        "CREATE TABLE items (id int PRIMARY KEY, code varchar(9) UNIQUE, CONSTRAINT sane CHECK"
            + " (code <> 'secret'))",
        "INSERT INTO items VALUES (7, 'old')");
    job("tables: {items: {files: items-*.csv}}");
    write("items-0.csv", "id,code\n41,a\n");

    write("items-1.csv", "id,code\n41,b\n");
    onJob("run").assertFailed(ErrorCode.DUPLICATE_KEY, "Table items", pick("(41)", "'41'"));
    write("items-1.csv", "id,code\n42,a\n");
    onJob("run").assertFailed(ErrorCode.DUPLICATE_KEY, "Table items", pick("(a)", "'a'"));
    write("items-1.csv", "id,code\n42,secret\n");
    CliResult result = onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "items-1.csv", "sane");

    assertThat(result.out() + result.err()).doesNotContain("secret");
    assertThat(db.column("SELECT code FROM items")).containsExactly("old");
  }

  @Test
  void columnsThatCannotBeLoadedExactlyAreRefusedAtBegin() throws SQLException {
    db.execute(
        "CREATE TABLE items (id int, twice int GENERATED ALWAYS AS (id * 2) STORED, place point,"
            + " price "
            + pick("money)", "float(7,2))"));
    write("items.csv", "id,twice,place,price\n1,3,POINT(10 50),1.239\n");
    csvJob("items");

    onJob("run").assertFailed(ErrorCode.SCHEMA_MISMATCH, "\"twice\"", "\"place\"", "\"price\"");

    assertNothingCreated();
  }

  private static List<List<String>> cases(String table) {
    return table
        .lines()
        .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
        .toList();
  }
}
