package dev.swapload.releases;

import static dev.swapload.testing.google.BigQueryColumn.column;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.testing.CliResult;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.TableData;
import dev.swapload.testing.google.WarehouseSource;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** A database and a bucket, under the names that every recording has. */
final class Installation implements AutoCloseable {
  static final String DATABASE = "recorded";

  final TestDatabase db;
  final GoogleStandIns google = new GoogleStandIns();

  Installation(DatabaseServer server) {
    db = server.newDatabase(DATABASE);
  }

  /** Runs a command on one of the bucket's job files. */
  CliResult on(String job, String command, String... options) {
    Map<String, String> environment = new HashMap<>(google.environment());
    environment.putAll(Map.of("DB_URL", db.url(), "DB_PASSWORD", db.password()));
    return CliResult.of(
        environment,
        ArrayUtils.addAll(
            new String[] {command, "gs://staging/" + job + ".yaml", "--json"}, options));
  }

  void put(String name, String text) {
    google.storage().put(GoogleStandIns.BUCKET, name, text.getBytes(UTF_8));
  }

  /** Gives BigQuery's table {@code visits} one row for each of these hours of one day. */
  void putVisits(int... hours) {
    google
        .bigQuery()
        .putTable(
            "visits",
            TableData.of(
                List.of(
                    column("id", BigQueryType.INTEGER),
                    column("remark", BigQueryType.STRING),
                    column("price", BigQueryType.FLOAT),
                    column("modified", BigQueryType.TIMESTAMP)),
                IntStream.of(hours)
                    .mapToObj(
                        hour ->
                            TableData.row(
                                (long) hour,
                                "at " + hour,
                                1.26,
                                Instant.parse("2024-03-01T00:00:00Z").plus(Duration.ofHours(hour))))
                    .toList()));
  }

  /** Gives BigQuery a table {@code shops} with one row, whose queries really run. */
  WarehouseSource putShops(String name) throws SQLException {
    WarehouseSource bigQuery = google.bigQuery().runInWarehouse();
    bigQuery
        .warehouse()
        .execute(
            "shops",
            "CREATE TABLE shops (id bigint, name varchar); INSERT INTO shops VALUES (1, '%s')"
                .formatted(name));
    return bigQuery;
  }

  String text(String name) {
    return new String(google.storage().bytes(name), UTF_8);
  }

  /**
   * Returns the path of a release's recording for this engine, which is SQL or the bucket's
   * objects.
   */
  Path file(String release, String extension) {
    return Programs.projectRoot()
        .resolve("test/releases")
        .resolve(release)
        .resolve(db.engine().name().toLowerCase(Locale.ROOT) + extension);
  }

  @Override
  public void close() {
    google.close();
    db.close();
  }
}
