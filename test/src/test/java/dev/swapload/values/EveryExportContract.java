package dev.swapload.values;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.DuckDb;
import dev.swapload.testing.ReloadFixture;
import dev.swapload.testing.SharedFiles;
import dev.swapload.testing.db.Brand;
import dev.swapload.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every data file among the real exports, against what another reader finds in it. */
@Tag("slow")
abstract class EveryExportContract extends ReloadFixture {
  private static final Pattern DATA = Pattern.compile(".*\\.(avro|parquet|csv|json)");
  private static final Pattern DESCRIPTION =
      Pattern.compile("export_tables_info.*|.*\\.avsc\\.json");

  /** docs/reference/formats.md lists the same files. */
  private static final Map<String, String> REFUSED =
      Map.of("int96_from_spark.parquet", "outside the years 0001 to 9999");

  private static final Map<String, String> REFUSED_ON_MYSQL =
      Map.of("nans.parquet", "is NaN or infinite");

  @Test
  void loadsWithItsValuesOrIsRefusedWithItsReason() throws IOException, SQLException {
    Map<String, String> refused = new HashMap<>(REFUSED);
    if (db.engine() == Brand.MYSQL) {
      refused.putAll(REFUSED_ON_MYSQL);
    }
    Map<String, Path> tables = new LinkedHashMap<>();
    for (Path file : dataFiles()) {
      String reason = refused.remove(file.getFileName().toString());
      if (reason == null) {
        tables.put("t" + tables.size(), file);
      } else {
        load(Map.of("refused", file))
            .assertFailed(ErrorCode.VALUE_REJECTED, file.toString(), "row ", "column \"", reason);
      }
    }
    assertThat(refused).as("refusals that name no file").isEmpty();
    assertThat(tables).hasSizeGreaterThan(100);

    load(tables).assertPublished();

    List<String> differences = new ArrayList<>();
    try (Connection duckDb = DuckDb.open();
        Connection target = db.connect()) {
      for (Map.Entry<String, Path> table : tables.entrySet()) {
        List<String> stored = sorted(Canonical.rows(target, "SELECT * FROM " + table.getKey()));
        firstDifference(stored, sorted(OtherReaders.rows(table.getValue(), duckDb)))
            .ifPresent(difference -> differences.add(table.getValue() + ": " + difference));
      }
    }

    assertThat(differences).isEmpty();
  }

  private static Optional<String> firstDifference(List<String> stored, List<String> expected) {
    if (stored.size() != expected.size()) {
      return Optional.of(stored.size() + " rows, not " + expected.size());
    }
    return IntStream.range(0, stored.size())
        .filter(row -> !stored.get(row).equals(expected.get(row)))
        .mapToObj(row -> stored.get(row) + ", not " + expected.get(row))
        .findFirst();
  }

  private static List<String> sorted(List<Object> rows) {
    return rows.stream().map(Json::write).sorted().toList();
  }

  private CliResult load(Map<String, Path> tables) {
    StringBuilder yaml = new StringBuilder("tables:\n");
    tables.forEach(
        (name, file) -> {
          String options = "";
          if (file.toString().contains(".psv.")) {
            // It has no header, so its table must exist.
            db.execute(
                IntStream.rangeClosed(1, 41)
                    .mapToObj(i -> "c" + i + " text")
                    .collect(joining(", ", "CREATE TABLE " + name + " (", ")")));
            options = ", csv: {header: false}";
          } else if (file.endsWith("duration_uuid.avro")) {
            // So that both engines print it alike.
            db.execute("CREATE TABLE " + name + " (duration_field text, uuid_field text)");
          }
          yaml.append(
              "  %s: {files: %s%s}\n".formatted(name, Json.write(file.toString()), options));
        });
    job(yaml.toString());
    return onJob("run");
  }

  private static List<Path> dataFiles() throws IOException {

    try (Stream<Path> all = Files.walk(SharedFiles.path("exports"))) {
      return all.filter(file -> DATA.matcher(file.toString()).matches())
          .filter(file -> !DESCRIPTION.matcher(file.getFileName().toString()).matches())
          .sorted()
          .toList();
    }
  }
}
