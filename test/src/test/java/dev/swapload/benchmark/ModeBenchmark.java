package dev.swapload.benchmark;

import dev.swapload.testing.PackagedCli;
import dev.swapload.testing.db.TestDatabase;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "test/modes",
    description = "Times a small window and a small merge beside a full replace.")
public final class ModeBenchmark implements Callable<Integer> {
  /** The last four days of the facts' year, which hold 1.1% of the rows. */
  private static final String WINDOW_FROM = "2023-12-28";

  private static final Map<String, String> OPTIONS =
      Map.of(
          "replace", "files: facts-*.avro",
          "merge", "files: merge.csv, csv: {header: false}, mode: merge",
          "window",
              "files: window.csv, csv: {header: false}, mode: window, window: {column: col3, days:"
                  + " 4}");

  @Option(names = "--engine", description = "postgresql or mysql. Default: both.")
  String engine;

  @Option(names = "--rows", description = "Default: ${DEFAULT-VALUE}.")
  int rows = 5_000_000;

  @Option(names = "--runs", description = "Timings of each mode. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  private Path folder;
  private long merged;
  private long windowed;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ModeBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    folder = Files.createTempDirectory("swapload-modes");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
    Facts.write(folder, rows);
    writeChanges();
    for (Engine each : List.of(new PostgresEngine(), new MysqlEngine())) {
      if (engine == null || each.name().equals(engine)) {
        try (TestDatabase database = each.server().newDatabase()) {
          compare(each, database);
        }
      }
    }
    return 0;
  }

  /** The merge raises col5 in every hundredth row, and the window raises col4 in all of its own. */
  private void writeChanges() throws IOException {
    try (BufferedWriter merge = Files.newBufferedWriter(folder.resolve("merge.csv"));
        BufferedWriter window = Files.newBufferedWriter(folder.resolve("window.csv"))) {
      long seen = 0;
      for (int shard = 0; shard < Facts.SHARDS; shard++) {
        for (String line : Files.readAllLines(folder.resolve(Facts.fileName(shard, "csv")))) {
          String[] fields = line.split(",", -1);
          if (seen++ % 100 == 0) {
            merge.write(raised(fields, 4));
            merged++;
          }
          if (fields[2].compareTo(WINDOW_FROM) >= 0) {
            window.write(raised(fields, 3));
            windowed++;
          }
        }
      }
    }
  }

  private static String raised(String[] fields, int column) {
    String[] copy = fields.clone();
    copy[column] = Long.toString(Long.parseLong(copy[column]) + 1);
    return String.join(",", copy) + "\n";
  }

  private void compare(Engine each, TestDatabase database) throws Exception {
    database.execute(Facts.CREATE_KEYED_TABLE, Facts.CREATE_INDEX);
    Map<String, List<Double>> seconds = new TreeMap<>();
    for (int run = 0; run < runs; run++) {
      seconds
          .computeIfAbsent("replace", first -> new ArrayList<>())
          .add(time(each, database, "replace"));
      seconds
          .computeIfAbsent("merge", first -> new ArrayList<>())
          .add(timeRaising(each, database, "merge", "col5", merged));
      seconds
          .computeIfAbsent("window", first -> new ArrayList<>())
          .add(timeRaising(each, database, "window", "col4", windowed));
    }
    seconds.values().forEach(Collections::sort);
    double replace = seconds.get("replace").get(runs / 2);
    seconds.forEach(
        (mode, timings) ->
            System.out.printf(
                Locale.ROOT,
                "%-10s %-7s median %6.2f s, %.2f x the replace%n",
                each.name(),
                mode,
                timings.get(runs / 2),
                timings.get(runs / 2) / replace));
  }

  private double timeRaising(
      Engine each, TestDatabase database, String mode, String column, long by) throws Exception {
    String query = "SELECT sum(%s) FROM facts".formatted(column);
    BigInteger before = new BigInteger(database.column(query).get(0));
    double seconds = time(each, database, mode);
    if (new BigInteger(database.column(query).get(0)).subtract(before).longValueExact() != by
        || database.count("facts") != rows) {
      throw new IllegalStateException("The " + mode + " left wrong data");
    }
    return seconds;
  }

  private double time(Engine each, TestDatabase database, String mode) throws Exception {
    Files.writeString(
        folder.resolve("job.yaml"),
        "target: %s\ntables: {facts: {%s}}\n".formatted(database.targetYaml(), OPTIONS.get(mode)));
    each.checkpoint(database);
    long start = System.nanoTime();
    Child.start(PackagedCli.command("run", "job.yaml", "--date", "2023-12-31"), folder)
        .awaitSuccess();
    return (System.nanoTime() - start) / 1e9;
  }
}
