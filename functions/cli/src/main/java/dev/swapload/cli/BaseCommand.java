package dev.swapload.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.cli.output.Console;
import dev.swapload.cli.output.Log;
import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.Operation;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Job;
import dev.swapload.job.Schemas;
import dev.swapload.job.file.DatabaseUrl;
import dev.swapload.job.file.SqlNames;
import dev.swapload.report.Event;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.run.Runner;
import dev.swapload.util.Lazy;
import dev.swapload.wiring.Wiring;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The options that every command has, and the one place where a failure becomes a result. */
abstract class BaseCommand implements Callable<Integer> {
  @ParentCommand @Nullable Main main;

  @Option(
      names = "--json",
      order = 97,
      description = "Print the result on stdout as one JSON object.")
  boolean json;

  @Option(
      names = "--log-format",
      order = 98,
      paramLabel = "FORMAT",
      description =
          "The format of the log on stderr: auto, text or json. Default: auto, which shows live"
              + " progress on a terminal.")
  Log.Format logFormat = Log.Format.AUTO;

  @Option(
      names = "--verbose",
      order = 99,
      description =
          "Also show each shard, the stack trace of a failure and, for `check`, each table's"
              + " columns.")
  boolean verbose;

  private final Supplier<Log> log = new Lazy<>(() -> Log.of(console(), logFormat, verbose));
  private final Supplier<Wiring> wiring = new Lazy<>(() -> new Wiring(environment()));

  /** Returns the exit status. */
  abstract int execute(ResultPrinter printer);

  /** Returns the kind of command, which decides the advice that follows a failure. */
  Operation operation() {
    return Operation.OTHER;
  }

  @Override
  public final Integer call() {
    ResultPrinter printer = new ResultPrinter(console(), log.get(), json, operation());
    if (console().ownsProcess()) {
      // This replaces the JVM's stack trace. The run notices that the thread's work has stopped.
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, thrown) ->
              progress()
                  .report(
                      Event.Level.WARNING, "", null, progress().trace("", null, thrown).message()));
    }
    try {
      return execute(printer);
    } catch (RuntimeException | Error e) {

      return printer.print(RunResult.failure(null, null, progress().trace("", null, e)));
    }
  }

  final Console console() {
    return requireNonNull(main).console;
  }

  final Map<String, String> environment() {
    return console().environment();
  }

  /** Returns the database of a URL that is given in place of a job file. */
  final DatabaseSpec databaseAt(
      String url, @Nullable String schema, @Nullable String ledgerSchema) {
    DatabaseSpec database = DatabaseUrl.parse(url, environment().get("SWAPLOAD_PASSWORD"), schema);
    Schemas usual = database.schemas();
    String ledger =
        SqlNames.checked(
            database.engine(), "--ledger-schema", requireNonNullElse(ledgerSchema, usual.ledger()));
    return database.withSchemas(new Schemas(usual.live(), usual.importing(), usual.old(), ledger));
  }

  final Runner runner(Job job) {
    return wiring().runner(job, progress());
  }

  final Wiring wiring() {
    return wiring.get();
  }

  final Reporter progress() {
    return log.get();
  }
}
