package dev.swapload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swapload.cli.output.Console;
import dev.swapload.cli.output.Log;
import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.Operation;
import dev.swapload.report.RunResult;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads the command line and runs one command. */
@Command(
    name = "swapload",
    description =
        "Reloads tables into a live PostgreSQL or MySQL database, or exports them to files or"
            + " BigQuery.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    versionProvider = Main.Version.class,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:success",
      "1:failed or refused; the live tables are unchanged",
      "2:invalid command line or job file",
      "3:another run holds these tables",
      "4:unknown whether the run published; `swapload status` will tell",
      "5:only partly published; `swapload resume` publishes the rest",
      "6:the data is older than --max-age",
      "7:published, but a statement of after_publish failed",
      "130, 143:stopped by Ctrl-C or SIGTERM"
    },
    footer = {
      "%nTo start:",
      "  swapload demo",
      "  swapload init exports/ --to postgresql://app@localhost/shop",
      "  swapload check exports.yaml",
      "  swapload run exports.yaml"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          InitCommand.class,
          CheckCommand.class,
          RunCommand.class,
          ResumeCommand.class,
          StatusCommand.class,
          RejectsCommand.class,
          RollbackCommand.class,
          AbortCommand.class,
          PruneCommand.class,
          LoadCommand.class,
          ExecuteCommand.class,
          SchemaCommand.class,
          CompletionCommand.class);

  final Console console;

  private Main(Console console) {
    this.console = console;
  }

  public static void main(String[] args) {
    // Messages and numbers read the same on every machine.
    Locale.setDefault(Locale.ROOT);
    // Java keeps five idle connections to a host, and reading ahead from a bucket uses many more.
    System.getProperties().putIfAbsent("http.maxConnections", "128");
    new Thread(new WarmUp()).start();
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.exit(execute(args, new Console(System.getenv(), out, err, /* ownsProcess= */ true)));
  }

  public static int execute(
      String[] args, Map<String, String> environment, PrintWriter out, PrintWriter err) {
    return execute(args, new Console(environment, out, err, false));
  }

  private static int execute(String[] args, Console console) {
    CommandLine line = new CommandLine(new Main(console));
    commandsFor(args).forEach(line::addSubcommand);
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(console.out())
        .setErr(console.err())
        .setParameterExceptionHandler((wrong, all) -> refuse(wrong, List.of(all), console))
        .execute(args);
  }

  /** Reading a command's options takes time, so only help and completion get all commands. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (command != CompletionCommand.class
          && args.length > 0
          && requireNonNull(command.getAnnotation(Command.class)).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private static int refuse(ParameterException wrong, List<String> args, Console console) {
    String guess =
        wrong instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()
            ? " Did you mean " + unmatched.getSuggestions().get(0) + "?"
            : "";
    String help = wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help";
    Failure failure =
        ErrorCode.INVALID_ARGUMENT.failure(
            wrong.getMessage() + "." + guess + " See `" + help + "`.");
    boolean jsonLog = String.join("=", args).contains("--log-format=json");
    Log log = Log.of(console, jsonLog ? Log.Format.JSON : Log.Format.TEXT, false);
    return new ResultPrinter(console, log, args.contains("--json"), Operation.OTHER)
        .print(RunResult.failure(null, null, failure));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"swapload " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
