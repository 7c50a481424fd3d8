package dev.swapload.benchmark.export;

import static java.util.stream.Collectors.joining;

import dev.swapload.benchmark.Child;
import dev.swapload.benchmark.Engine;
import dev.swapload.benchmark.Exports;
import dev.swapload.benchmark.Scoreboard;
import dev.swapload.benchmark.Stopwatch;
import dev.swapload.testing.PackagedCli;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.util.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "test/export", description = "Times reading a database beside its own client.")
public final class ExportBenchmark implements Callable<Integer> {
  private static final String CLIENT = "own client to /dev/null";
  private static final String SWAPLOAD = "swapload to a folder";
  private static final int TEXTS = 10;
  private static final int DIGESTS_IN_TEXT = 8;

  @Option(names = "--engine", description = "postgresql or mysql. Default: both.")
  String engineName;

  @Option(names = "--rows", description = "Of 2.5 KB each. Default: ${DEFAULT-VALUE}.")
  int rows = 2_000_000;

  @Option(names = "--runs", description = "Timings of each side. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ExportBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    for (Engine engine : Engine.named(engineName)) {
      try (Exports scratch = new Exports(List.of());
          TestDatabase database = engine.server().newDatabase()) {
        fill(database);
        engine.settle(database);
        compare(engine, database, scratch.folder());
      }
    }
    return 0;
  }

  private void fill(TestDatabase database) {
    String texts =
        IntStream.range(0, TEXTS)
            .mapToObj(text -> "repeat(md5(concat(n, '-%d')), %d)".formatted(text, DIGESTS_IN_TEXT))
            .collect(joining(", "));
    database.execute(
        IntStream.range(0, TEXTS)
            .mapToObj(text -> "text" + text + " varchar(300)")
            .collect(
                joining(
                    ", ",
                    "CREATE TABLE wide (id bigint PRIMARY KEY, amount decimal(12,2), day date, ",
                    ")")),
        "CREATE TABLE thousand AS WITH RECURSIVE s (k) AS (SELECT 0 UNION ALL SELECT k + 1 FROM s"
            + " WHERE k < 999) SELECT k FROM s");
    for (int first = 0; first < rows; first += 100_000) {
      database.execute(
          "INSERT INTO wide SELECT n, n / 100.0, '2024-03-01', %s FROM (SELECT %d + 1000 * a.k + b.k AS n FROM thousand a, thousand b WHERE a.k < 100) numbers WHERE n < %d ORDER BY n"
              .formatted(texts, first, rows));
    }
  }

  private void compare(Engine engine, TestDatabase database, Path folder) throws Exception {
    Scoreboard board = new Scoreboard("%s, %,d rows".formatted(engine.name(), rows));
    board.enter(CLIENT, CLIENT);
    board.enter(SWAPLOAD, CLIENT);
    Files.writeString(
        folder.resolve("job.yaml"),
        "source: {url: '%s', password: '%s', workers: %d}\ntarget: {url: 'file://out'}\nkeep_old: false\ntables: {wide: {split: {column: id, parts: 16}}}\n"
            .formatted(
                database.url(), database.password(), Runtime.getRuntime().availableProcessors()));
    // With no such folder, any temporary file would fail the run.
    List<String> noTemporaryFiles =
        List.of("-XX:+UseSerialGC", "-Djava.io.tmpdir=" + folder.resolve("absent"));
    for (int run = 0; run < runs; run++) {
      Stopwatch client = new Stopwatch(folder);
      client.run(List.of(engine.dumpToNull(database, "wide")));
      board.note(CLIENT, client.stop());
      Stopwatch swapload = new Stopwatch(folder);
      Child child =
          swapload
              .run(List.of(PackagedCli.command(noTemporaryFiles, "run", "job.yaml", "--json")))
              .get(0);
      board.note(SWAPLOAD, swapload.stop());
      if (Json.MAPPER.readTree(child.stdout().toFile()).at("/tables/0/rows").asLong() != rows) {
        throw new IllegalStateException("swapload did not write " + rows + " rows");
      }
      FileUtils.deleteDirectory(folder.resolve("out").toFile());
    }
    board.print();
  }
}
