package dev.swapload.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that BigQuery itself wrote, which are kept outside the project. */
abstract class RealExportsContract extends EngineFixture {
  @Test
  void loadsWithTheirKnownValues() {
    useRealExports();
    String instant = pick("timestamptz", "timestamp");
    db.execute(
        IntStream.rangeClosed(4, 38)
            .mapToObj(i -> "c" + i + " text")
            .collect(
                joining(
                    ", ",
                    "CREATE TABLE calls (id bigint, opened %1$s, closed %1$s, ".formatted(instant),
                    ", latitude float8, longitude float8, place text)")));
    job(
        """
        tables:
          moments: {files: "${EXPORTS}/bq-auto-data-tokenize/*.avro"}
          owners: {files: "${EXPORTS}/bq-philpearl-avro/avro1.avro"}
          nullable: {files: "${EXPORTS}/bq-philpearl-avro/nullavro.avro"}
          plays: {files: "${EXPORTS}/bq-spark-connector/*.avro", expected_rows: 22335}
          sonnets: {files: "${EXPORTS}/bq-scio/*.avro", expected_rows: 10}
          calls: {files: "${EXPORTS}/bq-bigquery-utils/*.csv", csv: {header: false, delimiter: "|"}, expected_rows: 8}
        """);

    onJob("run").assertPublished();

    String utc = pick("+00", "");
    assertThat(db.rows("SELECT dt, ts FROM moments ORDER BY dt"))
        .containsExactly(
            List.of("2021-10-05", "2021-10-05 23:57:51.949099" + utc),
            List.of("2021-10-06", "2021-10-06 23:57:51.949099" + utc));
    assertThat(db.rows("SELECT * FROM owners ORDER BY name"))
        .containsExactly(
            List.of("fred", "1", "[{\"typ\": \"bag\", \"size\": 3.7}]"),
            List.of(
                "jim",
                "1",
                "[{\"typ\": \"hat\", \"size\": 1.0}, {\"typ\": \"shoe\", \"size\": 42.0}]"));
    assertThat(db.rows("SELECT * FROM nullable"))
        .containsExactlyInAnyOrder(
            List.of("String", "42", pick("f", "0"), "13.37"), Collections.nCopies(4, null));
    assertThat(db.rows("SELECT * FROM plays WHERE word = 'augury'"))
        .contains(List.of("augury", "1", "hamlet", "1600"));
    assertThat(db.rows("SELECT * FROM sonnets")).contains(List.of("LVII", "1", "sonnets", "0"));
    assertThat(db.rows("SELECT opened, c8, latitude, place FROM calls WHERE id = 35925007"))
        .containsExactly(
            Arrays.asList(
                "2017-04-11 01:00:00" + utc, null, "40.7602507", "(40.7602507| -73.9696243)"));
  }
}
