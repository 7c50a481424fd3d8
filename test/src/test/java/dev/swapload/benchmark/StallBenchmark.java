package dev.swapload.benchmark;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "test/stalls",
    description = "Reports the longest that a reader waits during reloads and rollbacks.")
public final class StallBenchmark implements Callable<Integer> {
  private static final int ROWS = 1_000;
  private static final int BLOCKED_ATTEMPTS = 3;

  @Option(names = "--engine", description = "postgresql or mysql. Default: both.")
  String engine;

  @Option(names = "--tables", description = "Default: ${DEFAULT-VALUE}.")
  int tables = 50;

  @Option(names = "--runs", description = "Of each case. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  private Path folder;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new StallBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    folder = Files.createTempDirectory("swapload-stalls");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
    Files.write(
        folder.resolve("rows.csv"),
        Stream.concat(Stream.of("id,note"), IntStream.range(0, ROWS).mapToObj(id -> id + ",n" + id))
            .toList());
    for (Engine each : List.of(new PostgresEngine(), new MysqlEngine())) {
      if (engine == null || each.name().equals(engine)) {
        try (TestDatabase database = each.server().newDatabase()) {
          measure(each, database);
        }
      }
    }
    return 0;
  }

  private void measure(Engine each, TestDatabase database) throws Exception {
    List<String> names = IntStream.range(0, tables).mapToObj(number -> "t" + number).toList();
    for (String name : names) {
      database.execute(
          "CREATE TABLE %s (id serial PRIMARY KEY, note varchar(20))".formatted(name),
          "CREATE INDEX %1$s_note ON %1$s (note)".formatted(name),
          "INSERT INTO %s VALUES (1, 'old')".formatted(name));
    }
    Files.writeString(
        folder.resolve("job.yaml"),
        "target: %s\ndefaults: {files: rows.csv}\ntables:\n  %s:\n"
            .formatted(database.targetYaml(), String.join(":\n  ", names)));
    try (ReadLoad readers = new ReadLoad(database, names)) {
      for (int run = 0; run < runs; run++) {
        start("run").awaitSuccess();
      }
      report(each, "reloads", readers);
      for (int run = 0; run < runs; run++) {
        reloadPastBlocker(database, names.get(tables - 1));
      }
      report(each, "blocked reloads", readers);
      start("rollback").awaitSuccess();
      report(each, "rollback", readers);
    }
  }

  /** The blocker has read one table, and idles in its transaction through several attempts. */
  private void reloadPastBlocker(TestDatabase database, String table) throws Exception {
    Child swapload;
    try (Connection blocker = database.connect();
        Statement statement = blocker.createStatement()) {
      blocker.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      blocker.setAutoCommit(false);
      // After a SELECT, pgJDBC's open portal would also keep a snapshot, which is waited out first.
      statement.execute(
          (database.engine() == TargetSpec.Engine.POSTGRESQL
                  ? "LOCK TABLE %s IN ACCESS SHARE MODE"
                  : "SELECT count(*) FROM %s")
              .formatted(table));
      swapload = start("run");
      while (Files.readAllLines(swapload.stderr()).stream()
              .filter(line -> line.contains("is blocked by"))
              .count()
          < BLOCKED_ATTEMPTS) {
        if (swapload.process().waitFor(100, TimeUnit.MILLISECONDS)) {
          throw new IllegalStateException(
              "The run was not blocked: " + Files.readString(swapload.stderr()));
        }
      }
    }
    swapload.awaitSuccess();
  }

  private Child start(String command) throws IOException {
    return Child.start(PackagedCli.command(command, "job.yaml"), folder);
  }

  private static void report(Engine each, String during, ReadLoad readers) {
    ReadLoad.Tally tally = readers.takeTally();
    System.out.printf(
        Locale.ROOT,
        "%-10s  %-15s  longest of %,8d queries: %4d ms%n",
        each.name(),
        during,
        tally.queries(),
        tally.longest().toMillis());
  }
}
