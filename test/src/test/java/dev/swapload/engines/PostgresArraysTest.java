package dev.swapload.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.AvroExport;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.TableData;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** Arrays, ranges and vectors, in columns of those types. */
class PostgresArraysTest extends EngineFixture {
  private static final BigQueryColumn ID = BigQueryColumn.column("id", BigQueryType.INTEGER);

  @Override
  protected DatabaseServer server() {
    return PostgresServer.withExtensions();
  }

  @Test
  void theExtremesOfEveryTypeArriveAsElements() {
    db.execute(
        Scalar.ALL.stream()
            .map(scalar -> scalar.name() + " " + scalar.postgresType() + "[]")
            .collect(joining(", ", "CREATE TABLE items (", ")")));
    write(
        "items.avro",
        AvroExport.of(
                Scalar.ALL.stream()
                    .map(scalar -> BigQueryColumn.column(scalar.name(), scalar.type()).repeated())
                    .toList())
            .bytes(List.of(Scalar.ALL.stream().map(Scalar::values).toList())));
    job("tables: {items: {files: items.avro}}");

    onJob("run").assertPublished();

    for (Scalar scalar : Scalar.ALL) {
      String element = "unnest(" + scalar.name() + ")";
      String printed =
          scalar.type() == BigQueryType.BYTES ? "encode(" + element + ", 'hex')" : element;
      assertThat(
              db.column("SELECT " + printed + " FROM items").stream().map(scalar::parse).toList())
          .as(scalar.name())
          .isEqualTo(scalar.expected().subList(0, scalar.values().size()));
    }
  }

  @Test
  void whatPostgresWritesToCsvLoadsBackTheSame() throws Exception {
    administer("CREATE EXTENSION citext", "CREATE EXTENSION vector");
    db.execute(
        "CREATE TYPE mood AS ENUM ('calm', 'a \"b\", c')",
        "CREATE TYPE floatrange AS RANGE (subtype = float8)",
        "CREATE DOMAIN code AS varchar(3)",
        "CREATE DOMAIN codes AS code[] CHECK (cardinality(VALUE) < 3)",
        "CREATE DOMAIN few_codes AS codes",
        """
        CREATE TABLE original AS SELECT
          ARRAY['a,b', '', 'NULL', NULL, 'q"x', E'\\\\\\t\\n', ' {a} ', '　😀'] AS texts,
          ARRAY[[1.50, NULL], [-2, 3]]::numeric(5,2)[] AS grid, '{}'::int[] AS nothing,
          ARRAY['\\x005c22'::bytea] AS blobs, '\\x00ff'::bytea AS blob, ARRAY['a "b", c']::mood[] AS moods,
          ARRAY['{"a": "\\\\"}', 'null', NULL]::jsonb[] AS documents, ARRAY[gen_random_uuid()] AS ids,
          ARRAY['2024-03-10 02:30:00.5+09'::timestamptz] AS moments, ARRAY['1 year -2 days'::interval] AS spans,
          '{abc}'::few_codes AS codes, ARRAY['{a}'::codes, '{b,c}'::codes] AS lists,
          tstzrange('2024-01-01 00:00:00.000001+09', NULL, '(]') AS during, 'empty'::daterange AS never,
          ARRAY[tsrange('2024-01-01', '2024-01-02')] AS shifts, numrange(1.50, 2, '[]') AS prices,
          int8range(NULL, 5) AS counts, floatrange(0.1, 1e300) AS ratios,
          'MiXed'::citext AS name, ARRAY['10.0.0.1/8', '::1']::inet[] AS hosts, '10.1.0.0/16'::cidr AS network,
          '08:00:2b:01:02:03'::macaddr AS card, '[0.1,-1e-45,3.4028235e38]'::vector(3) AS embedding,
          ARRAY['[1,2]'::vector, '[3]'] AS embeddings\
        """,
        "CREATE TABLE items (LIKE original)");
    try (Connection connection = db.connect();
        OutputStream file = Files.newOutputStream(folder.resolve("items.csv"))) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyOut("COPY original TO STDOUT (FORMAT csv, HEADER)", file);
    }
    csvJob("items");

    onJob("run").assertPublished();

    assertThat(db.rows("SELECT * FROM items"))
        .hasSize(1)
        .isEqualTo(db.rows("SELECT * FROM original"));
  }

  @Test
  void embeddingsArriveBitForBitUnlessRoundingIsAllowed() throws SQLException {
    administer("CREATE EXTENSION vector");
    db.execute(
        "CREATE TABLE items (id int, embedding vector(768))",
        "CREATE INDEX near ON items USING hnsw (embedding vector_cosine_ops)");
    Random random = new Random(1);
    List<Double> floats =
        Stream.generate(() -> (double) (float) random.nextGaussian()).limit(768).toList();
    AvroExport export =
        AvroExport.of(
            List.of(ID, BigQueryColumn.column("embedding", BigQueryType.FLOAT).repeated()));
    write("items.avro", export.bytes(List.of(List.of(1, floats))));
    job("tables: {items: {files: items.avro}}");

    reloadTwice();
    write(
        "items.avro",
        export.bytes(List.of(List.of(1, floats), List.of(2, Collections.nCopies(768, 0.1)))));
    onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "row 2", "\"embedding\"", "rounded");

    assertThat(
            db.column("SELECT unnest(embedding::real[])::float8 FROM items").stream()
                .map(Double::valueOf))
        .isEqualTo(floats);

    job("tables: {items: {files: items.avro, columns: {embedding: {allow: [round]}}}}");
    assertThat(onJob("run").assertPublished().json().at("/tables/0/losses/0/rows").asInt())
        .isEqualTo(1);
    assertThat(db.column("SELECT DISTINCT unnest(embedding::real[]) FROM items WHERE id = 2"))
        .containsExactly("0.1");
  }

  @Test
  void bigQuerysRangesArriveAndWrongElementsAreRefusedBeforeTheExport() throws SQLException {
    db.execute("CREATE TABLE items (days tstzrange, counts date[])");
    try (GoogleStandIns google = new GoogleStandIns()) {
      environment.putAll(google.environment());
      google
          .bigQuery()
          .putTable(
              "items",
              TableData.of(
                  List.of(
                      BigQueryColumn.column("days", BigQueryType.RANGE),
                      BigQueryColumn.column("counts", BigQueryType.INTEGER).repeated()),
                  List.of(
                      List.of("[0001-01-01, 9999-12-31)", List.of(1, 2)),
                      List.of("[UNBOUNDED, 2024-01-01)", List.of()))));
      job(
          """
          source: {url: bigquery://test-project/mart}
          staging: gs://staging/swapload
          tables: {items: }
          """);

      onJob("run").assertFailed(ErrorCode.SCHEMA_MISMATCH, "RANGE<DATE>", "ARRAY<INT64>");
      assertNothingCreated();
      db.execute("DROP TABLE items", "CREATE TABLE items (days daterange, counts smallint[])");
      onJob("run").assertPublished();
    }

    assertThat(db.rows("SELECT * FROM items ORDER BY days"))
        .containsExactly(
            List.of("(,2024-01-01)", "{}"), List.of("[0001-01-01,9999-12-31)", "{1,2}"));
  }
}
