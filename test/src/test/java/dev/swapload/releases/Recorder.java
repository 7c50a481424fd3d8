package dev.swapload.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.Brand;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.testing.db.Tools;
import dev.swapload.testing.google.WarehouseSource;
import dev.swapload.util.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Leaves every kind of stored state behind, and dumps it for {@link ReleaseContract}. */
public final class Recorder {
  private static final String TARGET =
      "target: {url: '${DB_URL}', password: '${DB_PASSWORD}', ledger_schema: recorded_ledger}\n";

  private Recorder() {}

  public static void main(String[] arguments) throws Exception {
    for (DatabaseServer server : List.of(PostgresServer.shared(), MysqlServer.shared())) {
      try (Installation site = new Installation(server)) {
        publishTwice(site);
        leaveUnfinished(site);
        deliverTwice(site);
        leaveWatermarkAndBatch(site);
        leaveVersion(site);
        copyWithTransform(site);
        leaveRejectsAndAfterPublish(site);
        leaveBaseline(site);
        save(site, arguments[0]);
      }
    }
    System.exit(0);
  }

  private static void publishTwice(Installation site) {
    site.db.execute(
        "CREATE TABLE orders (id bigint PRIMARY KEY, note varchar(20))",
        "CREATE INDEX by_note ON orders (note)",
        "CREATE TABLE users (id bigint PRIMARY KEY, note varchar(20))",
        "CREATE TABLE days (day date, note varchar(20))",
        "CREATE TABLE logs (id bigint, note varchar(20))");
    site.put(
        "mart.yaml",
        TARGET
            + """
            atomic: false
            defaults: {files: "{param.batch}/rows.csv"}
            tables:
              orders:
              users: {mode: merge}
              logs: {mode: append}
              days: {mode: window, window: {column: day, days: 1}, files: "{param.batch}/days.csv"}
            """);
    for (String batch : List.of("first", "second")) {
      site.put(batch + "/rows.csv", "id,note\n1," + batch + "\n");
      site.put(batch + "/days.csv", "day,note\n2024-03-01," + batch + "\n");
      site.on("mart", "run", "--date", "2024-03-01", "--param", "batch=" + batch).assertPublished();
    }
  }

  private static void leaveUnfinished(Installation site) {
    site.db.execute("CREATE TABLE prices (id bigint PRIMARY KEY, price decimal(5,1))");
    site.put("held.yaml", TARGET + "tables: {rates: {files: first/rows.csv, key: id}}\n");
    site.on("held", "run", "--no-publish").assertState("held");
    site.put(
        "failed.yaml",
        TARGET
            + "workers: 1\n"
            + "tables: {prices: {files: prices-*.csv, columns: {price: {allow: round}}}}\n");
    site.put("prices-a.csv", "id,price\n1,1.26\n2,2.00\n");
    site.put("prices-b.csv", "id,price\n3,x\n");
    site.on("failed", "run").assertFailed(ErrorCode.VALUE_REJECTED);
  }

  private static void deliverTwice(Installation site) {
    site.put(
        "out.yaml",
        """
        source: {url: '${DB_URL}', password: '${DB_PASSWORD}'}
        target: {url: 'gs://staging/out', format: csv}
        tables: {orders: {}}
        """);
    site.on("out", "run").assertPublished();
    site.on("out", "run").assertPublished();
  }

  private static void leaveWatermarkAndBatch(Installation site) {
    site.db.execute(
        "CREATE TABLE visits (id bigint PRIMARY KEY, note varchar(20), price decimal(5,1), modified"
            + " timestamp(6) NULL)",
        "CREATE TABLE visit_log (entry serial PRIMARY KEY, id bigint)");
    site.put(
        "visits.yaml",
        TARGET
            + """
            source: {url: bigquery://test-project/mart}
            staging: gs://staging/swapload
            tables:
              visits:
                mode: merge
                key: id
                since: {column: modified, overlap: 1h}
                delete_missing: true
                latest_by: modified
                columns: {note: {from: remark}, price: {allow: round}}
              visit_log: {from: visits, mode: append, new_columns: ignore}
            """);
    site.putVisits(1, 5);
    site.on("visits", "run", "--date", "2024-03-01").assertPublished();
    site.putVisits(1, 5, 9);
    site.on("visits", "run", "--date", "2024-03-02").assertPublished();
  }

  private static void leaveVersion(Installation site) {
    site.db.execute("CREATE TABLE codes (id bigint PRIMARY KEY, note varchar(20), day date)");
    site.put("codes.csv", "id;Remark;day\n1;NA;01/03/2024\n");
    site.put(
        "codes.yaml",
        TARGET
            + """
            tables:
              codes:
                files: codes.csv
                skip_unchanged: true
                csv: {delimiter: ";", null: NA}
                checks: {min_rows: 1, max_shrink: 10%}
                columns: {note: {from: Remark}, day: {format: "%d/%m/%Y"}}
            """);
    site.on("codes", "run").assertPublished();
  }

  private static void copyWithTransform(Installation site) {
    site.db.execute(
        "CREATE TABLE doubled (id bigint PRIMARY KEY)", "INSERT INTO doubled VALUES (7)");
    site.put(
        "copy.yaml",
        TARGET
            + """
            source: {url: '${DB_URL}', password: '${DB_PASSWORD}'}
            staging: gs://staging/swapload
            tables:
              doubled:
                from: orders
                split: {column: id, parts: 2}
                transform: SELECT id * 2 AS id FROM incoming
            """);
    site.on("copy", "run").assertPublished();
  }

  private static void leaveRejectsAndAfterPublish(Installation site) {
    site.db.execute(
        "CREATE TABLE stock (id bigint PRIMARY KEY, n int)",
        "INSERT INTO stock VALUES (1, 10), (2, 20), (3, 30)");
    site.put("stock.csv", "id,n\n1,11\n2,many\n4,40\n");
    site.put(
        "stock.yaml",
        TARGET
            + """
            after_publish: [INSERT INTO refreshes VALUES (1)]
            tables: {stock: {mode: sync, files: stock.csv, max_rejects: 1}}
            """);
    site.on("stock", "run").assertFailed(ErrorCode.AFTER_PUBLISH_FAILED);
  }

  private static void leaveBaseline(Installation site) throws SQLException {
    site.db.execute("CREATE TABLE shops (id bigint PRIMARY KEY, name varchar(20))");
    site.put(
        "shops.yaml",
        TARGET
            + """
            source: {url: bigquery://test-project/mart, work_dataset: swapload_work}
            staging: gs://staging/swapload
            tables: {shops: {mode: sync}}
            """);
    try (WarehouseSource bigQuery = site.putShops("first")) {
      site.on("shops", "run").assertPublished();
      bigQuery.warehouse().execute("shops", "UPDATE shops SET name = 'second'");
      site.on("shops", "run").assertPublished();
    }
  }

  private static void save(Installation site, String release)
      throws IOException, InterruptedException {
    Files.createDirectories(site.file(release, ".sql").getParent());
    Files.writeString(site.file(release, ".sql"), dump(site.db), StandardOpenOption.CREATE_NEW);
    Map<String, String> objects =
        new TreeMap<>(
            site.google.storage().names("").stream().collect(toMap(name -> name, site::text)));
    ObjectWriter writer = Json.MAPPER.writerWithDefaultPrettyPrinter();
    writer.writeValue(site.file(release, ".json").toFile(), objects);
    writer.writeValue(
        site.file(release, ".generations.json").toFile(),
        new TreeMap<>(
            objects.keySet().stream()
                .collect(toMap(name -> name, site.google.storage()::generation))));
  }

  private static String dump(TestDatabase db) throws IOException, InterruptedException {
    URI server = URI.create(db.url());
    ProcessBuilder dumper =
        db.engine() == Brand.MYSQL
            ? new ProcessBuilder(
                Programs.find("mysqldump", "mysql").toString(),
                "-h" + server.getHost(),
                "-P" + server.getPort(),
                "-u" + db.name(),
                "--compact",
                "--hex-blob",
                "--no-tablespaces",
                "--databases",
                "recorded",
                "recorded_import",
                "recorded_old",
                "recorded_ledger")
            : new ProcessBuilder(Tools.pgDump().toString(), "--inserts", "--no-owner", db.url());
    dumper.environment().putAll(Map.of("PGPASSWORD", db.password(), "MYSQL_PWD", db.password()));
    Process process = dumper.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String sql = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    // Comments, psql's own commands, and settings that older servers lack.
    return sql.replaceAll("(?m)^(--.*|\\\\.*|SET \\w+_timeout .*|)\n", "");
  }
}
