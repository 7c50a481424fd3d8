package dev.swapload.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "test/benchmark",
    description = "Times swapload beside a script of the database's own clients.")
public final class Benchmark implements Callable<Integer> {
  @Spec CommandSpec command;

  @Option(names = "--engine", description = "postgresql or mysql. Default: both.")
  String engine;

  @Option(names = "--rows", description = "Default: ${DEFAULT-VALUE}.")
  int rows = 5_000_000;

  @Option(names = "--runs", description = "Timings of each side. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    List<Engine> engines =
        Stream.of(new PostgresEngine(), new MysqlEngine())
            .filter(each -> engine == null || each.name().equals(engine))
            .toList();
    if (engines.isEmpty() || rows < 1 || runs < 1) {
      throw new ParameterException(
          command.commandLine(),
          "--engine must be postgresql or mysql, and --rows and --runs must be 1 or more.");
    }
    Path folder = Files.createTempDirectory("swapload-benchmark");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
    System.out.printf(
        Locale.ROOT,
        "%,d rows in %d shards, on %d cores%n",
        rows,
        Facts.SHARDS,
        Runtime.getRuntime().availableProcessors());
    Checksums checksums = Facts.write(folder, rows);
    for (Engine each : engines) {
      compare(new Trial(each, folder, rows, checksums));
    }
    return 0;
  }

  /** The sides take turns, so that a change in the machine's speed falls on both. */
  private void compare(Trial trial) throws IOException, SQLException, InterruptedException {
    double[] script = new double[runs];
    double[] swapload = new double[runs];
    for (int run = 0; run < runs; run++) {
      script[run] = trial.nativeSeconds();
      report(trial, "run " + (run + 1), "native script", script[run]);
      swapload[run] = trial.swaploadSeconds();
      report(trial, "run " + (run + 1), "swapload", swapload[run]);
    }
    report(trial, "median", "native script", median(script));
    report(trial, "median", "swapload", median(swapload));
    System.out.printf(
        Locale.ROOT,
        "%-10s  swapload takes %.2f x the native script's time%n",
        trial.engine().name(),
        median(swapload) / median(script));
  }

  private static void report(Trial trial, String run, String side, double seconds) {
    System.out.printf(
        Locale.ROOT, "%-10s  %-6s  %-13s  %7.2f s%n", trial.engine().name(), run, side, seconds);
  }

  private static double median(double[] seconds) {
    double[] sorted = Arrays.stream(seconds).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
