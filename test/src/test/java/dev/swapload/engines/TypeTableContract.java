package dev.swapload.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.testing.db.Programs;
import dev.swapload.testing.google.BigQueryColumn;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.TableData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The table in docs/reference/types.md has every BigQuery type, and the column that swapload
 * creates.
 */
abstract class TypeTableContract extends EngineFixture {
  private static final Pattern FIRST_CODE = Pattern.compile("`([^`]+)`");

  @Test
  void theCreatedColumnsAreTheDocumentedOnes() throws IOException {
    Map<String, BigQueryColumn> columns = everyType();
    Map<String, String> documented = documentedColumns();
    assertThat(documented.keySet()).isEqualTo(columns.keySet());
    db.execute(
        columns.keySet().stream()
            .map(type -> columns.get(type).name() + " " + documented.get(type))
            .collect(joining(", ", "CREATE TABLE documented (", ")")));
    try (GoogleStandIns google = new GoogleStandIns()) {
      environment.putAll(google.environment());
      google
          .bigQuery()
          .putTable(
              "created",
              TableData.of(
                  List.copyOf(columns.values()),
                  List.of(Collections.nCopies(columns.size(), null))));
      job(
          """
          source: {url: bigquery://test-project/mart}
          staging: gs://staging/swapload
          tables: {created: }
          """);

      onJob("run").assertPublished();
    }

    assertThat(declared("created")).hasSize(columns.size()).isEqualTo(declared("documented"));
  }

  private static Map<String, BigQueryColumn> everyType() {
    Map<BigQueryType, String> newNames =
        Map.of(
            BigQueryType.INTEGER,
            "INT64",
            BigQueryType.FLOAT,
            "FLOAT64",
            BigQueryType.BOOLEAN,
            "BOOL");
    Map<String, BigQueryColumn> columns = new LinkedHashMap<>();
    for (BigQueryType type : EnumSet.complementOf(EnumSet.of(BigQueryType.RECORD))) {
      columns.put(
          newNames.getOrDefault(type, type.name()),
          BigQueryColumn.column("c" + columns.size(), type));
    }
    columns.put(
        "NUMERIC(10,2)", BigQueryColumn.column("price", BigQueryType.NUMERIC).digits(10, 2));
    columns.put("ARRAY", BigQueryColumn.column("list", BigQueryType.INTEGER).repeated());
    columns.put(
        "STRUCT", BigQueryColumn.struct("pair", BigQueryColumn.column("n", BigQueryType.INTEGER)));
    return columns;
  }

  private Map<String, String> documentedColumns() throws IOException {
    List<List<String>> table =
        Files.readAllLines(Programs.projectRoot().resolve("docs/reference/types.md")).stream()
            .dropWhile(line -> !line.startsWith("| BigQuery |"))
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
            .toList();
    int created = table.get(0).indexOf(pick("PostgreSQL", "MySQL") + " creates");
    Map<String, String> types = new HashMap<>();
    for (List<String> row : table.subList(2, table.size())) {
      types.put(
          row.get(1),
          FIRST_CODE.matcher(row.get(created)).results().findFirst().orElseThrow().group(1));
    }
    return types;
  }

  private List<List<String>> declared(String table) {
    return db.rows(
        pick(
                "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid"
                    + " = '%s'::regclass AND attnum > 0 ORDER BY attnum",
                "SELECT column_name, column_type FROM information_schema.columns WHERE table_schema"
                    + " = database() AND table_name = '%s' ORDER BY ordinal_position")
            .formatted(table));
  }
}
