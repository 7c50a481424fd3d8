package dev.swapload.faults;

import dev.swapload.testing.db.Brand;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The long run. docs/testing.md describes it. */
@CommandLine.Command(
    name = "test/faults",
    description = "Strikes reloads with seeded faults, and checks that each is survived.")
public final class FaultSuite implements Callable<Integer> {
  private static final int WORTH_AN_ARCHIVE = 100;

  @CommandLine.Spec CommandSpec command;

  @CommandLine.Option(names = "--engine", description = "postgresql or mysql. Default: both.")
  String engine;

  @CommandLine.Option(
      names = "--faults",
      description = "For each engine. Default: ${DEFAULT-VALUE}.")
  int faults = 500;

  @CommandLine.Option(names = "--seed", description = "Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  @CommandLine.Option(names = "--from", description = "The first round. Default: ${DEFAULT-VALUE}.")
  int from = 1;

  @CommandLine.Option(
      names = "--in-place",
      description = "Sync, merge, window and append, in place of replace.")
  boolean inPlace;

  @CommandLine.Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new FaultSuite()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    List<Brand> engines =
        Stream.of(Brand.values())
            .filter(each -> engine == null || each.name().equalsIgnoreCase(engine))
            .toList();
    if (engines.isEmpty() || faults < 1) {
      throw new CommandLine.ParameterException(
          command.commandLine(), "--engine must be postgresql or mysql, and --faults 1 or more.");
    }
    try (Functions functions = new Functions()) {
      List<CompletableFuture<Boolean>> runs =
          engines.stream().map(each -> Background.call(() -> survives(each, functions))).toList();
      return runs.stream().map(CompletableFuture::join).toList().contains(false) ? 1 : 0;
    }
  }

  /** Stops at the first violation, since later rounds would start from its wreckage. */
  private boolean survives(Brand each, Functions functions) throws Exception {
    String name = each.name().toLowerCase(Locale.ROOT);
    try (Rig rig = new Rig(each, inPlace, functions)) {
      Instant start = Instant.now();
      if (faults >= WORTH_AN_ARCHIVE) {
        rig.archiveClasses();
      }
      boolean survived = true;
      int number = from;
      for (; survived && rig.tally.total() < faults; number++) {
        try {
          rig.play(seed, number);
        } catch (AssertionError violation) {
          System.out.println(name + ": " + violation.getMessage());
          survived = false;
        }
        if (number % 10 == 0) {
          System.err.printf("%s: round %d, %d faults%n", name, number, rig.tally.total());
        }
      }
      System.out.println(
          "%n%s, seed %d: %d faults in %d rounds and %d s, %d whole reads, %s%n%s"
              .formatted(
                  name,
                  seed,
                  rig.tally.total(),
                  number - from,
                  Duration.between(start, Instant.now()).toSeconds(),
                  rig.readers.reads(),
                  survived ? "no violation" : "ONE VIOLATION",
                  rig.tally));
      return survived;
    }
  }
}
