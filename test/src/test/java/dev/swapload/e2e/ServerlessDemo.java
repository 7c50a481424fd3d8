package dev.swapload.e2e;

import static dev.swapload.testing.google.BigQueryColumn.column;
import static dev.swapload.testing.google.BigQueryType.DATE;
import static dev.swapload.testing.google.BigQueryType.INTEGER;
import static dev.swapload.testing.google.BigQueryType.NUMERIC;
import static dev.swapload.testing.google.BigQueryType.STRING;

import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.testing.google.BigQueryStandIn;
import dev.swapload.testing.google.TableData;
import dev.swapload.testing.workflow.Outcome;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reloads a small mart through the workflow and the functions, and shows what they do. */
@Command(
    name = "test/serverless",
    description = "Runs the workflow and the functions here, against stand-ins for Google.")
public final class ServerlessDemo implements Callable<Integer> {
  private static final String TOP_ITEMS =
      "SELECT item, COUNT(*) AS n FROM mart.orders WHERE day < @run_date GROUP BY item";
  private static final String JOB =
      """
      source: {url: bigquery://test-project/mart}
      target: %s
      staging: gs://staging/swapload
      tables:
        orders: {key: id, indexes: [customer]}
        customers: {key: id}
        top_items: {query: "%s"}
      """;

  private enum Engine {
    POSTGRESQL,
    MYSQL
  }

  @Option(names = "--engine", description = "postgresql (the default) or mysql")
  private Engine engine = Engine.POSTGRESQL;

  @Option(names = "--help", usageHelp = true, description = "Shows this text")
  boolean help;

  private final Map<FunctionProcess, Integer> printedLines = new HashMap<>();

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new ServerlessDemo())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws Exception {
    System.out.println("Starting the database, the stand-ins and four function processes.\n");
    try (TestDatabase db =
            (engine == Engine.MYSQL ? MysqlServer.shared() : PostgresServer.shared())
                .newDatabase();
        LocalCloud cloud = new LocalCloud(LocalCloud.CURRENT_INVOKER, null)) {
      fill(cloud.google().bigQuery());
      Files.writeString(
          cloud.jobFolder().resolve("mart.yaml"), JOB.formatted(db.targetYaml(), TOP_ITEMS));

      Future<Outcome> execution = cloud.execute(UUID.randomUUID().toString(), null);
      boolean ended;
      do {
        Thread.sleep(20);
        ended = execution.isDone();
        cloud.functions().forEach(this::printNewLines);
      } while (!ended);

      Outcome outcome = execution.get();
      System.out.printf(
          "%nThe workflow %s:%n%s%n%n",
          outcome.succeeded() ? "returned" : "raised", outcome.value().toPrettyString());
      if (!outcome.succeeded()) {
        return 1;
      }
      for (String table : List.of("orders", "customers", "top_items")) {
        System.out.printf("%-10s %,7d rows live%n", table, db.count(table));
      }
      return 0;
    }
  }

  private void printNewLines(FunctionProcess function) {
    List<LogLine> lines = LogLine.of(function);
    lines.stream().skip(printedLines.getOrDefault(function, 0)).forEach(System.out::println);
    printedLines.put(function, lines.size());
  }

  private static void fill(BigQueryStandIn bigQuery) {
    bigQuery.putTable(
        "orders",
        TableData.generate(
                List.of(
                    column("id", INTEGER).required(),
                    column("customer", INTEGER),
                    column("item", STRING),
                    column("day", DATE),
                    column("amount", NUMERIC)),
                60_000,
                id ->
                    List.of(
                        id,
                        1 + id % 2_000,
                        "item " + id % 50,
                        LocalDate.of(2025, 1, 1).plusDays(id % 90),
                        BigDecimal.valueOf(id % 10_000, 2)))
            .rowsPerShard(15_000));
    bigQuery.putTable(
        "customers",
        TableData.generate(
            List.of(column("id", INTEGER).required(), column("name", STRING)),
            2_000,
            id -> List.of(id, "customer " + id)));
    bigQuery.registerQuery(
        TOP_ITEMS,
        TableData.generate(
            List.of(column("item", STRING), column("n", INTEGER)),
            50,
            item -> List.of("item " + item % 50, 1_200)));
  }
}
