package dev.swapload.cli;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.cli.demo.DemoDatabase;
import dev.swapload.cli.demo.DemoReader;
import dev.swapload.cli.demo.SampleMart;
import dev.swapload.cli.output.Log;
import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.job.file.JobFile;
import dev.swapload.report.RunResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Reload a sample mart into an embedded PostgreSQL while a reader keeps querying.",
    footer = {"%nExamples:", "  swapload demo", "  swapload demo --serve"})
final class DemoCommand extends BaseCommand {
  private static final int TUTORIAL_PORT = 15432;

  @Option(
      names = "--serve",
      description = "Load nothing, and keep the database running for your own commands.")
  boolean serve;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description =
          "The database's port. Default: " + TUTORIAL_PORT + " with --serve, or else a free one.")
  @Nullable Integer port;

  @Option(
      names = "--dir",
      paramLabel = "FOLDER",
      description = "Where to leave the job file and exports. Default: ${DEFAULT-VALUE}.")
  Path folder = Path.of("swapload-demo");

  @Override
  int execute(ResultPrinter printer) {
    try {
      Path jobFile = SampleMart.write(folder);
      narration().println("Starting an embedded PostgreSQL with yesterday's mart in it.");
      DemoDatabase database = new DemoDatabase(requireNonNullElse(port, serve ? TUTORIAL_PORT : 0));
      return serve ? serve(database) : reload(database, jobFile, printer);
    } catch (IOException | SQLException e) {
      throw ErrorCode.INTERNAL_ERROR.exception(e, "The demo could not be set up: " + e);
    }
  }

  private int serve(DemoDatabase database) throws SQLException {
    PrintWriter out = narration();
    out.println(
        "The database is %s, with the password %s."
            .formatted(database.url(), DemoDatabase.PASSWORD));
    out.println(
        "Today's exports are in %s. Ctrl-C stops the database and deletes it.\n"
            .formatted(folder.resolve("exports")));
    DemoReader.narrate(database.connectAsReader(), out);
    return 0;
  }

  private int reload(DemoDatabase database, Path jobFile, ResultPrinter printer)
      throws SQLException {
    PrintWriter out = narration();
    out.println(
        "Running `swapload run %s` while an application reads the three tables.\n"
            .formatted(jobFile));
    String url = database.url().replace("@", ":" + DemoDatabase.PASSWORD + "@");
    Job job = JobFile.read(jobFile, Map.of("MART_URL", url));
    DemoReader reader = new DemoReader(database.connectAsReader());
    RunResult result = runner(job).run(RunOptions.DEFAULTS);
    String seen = reader.stop();
    int status = printer.print(result);
    out.println("\n" + seen);
    out.println(
        "\nNext, follow docs/tutorial.md, or load the same files into a database of yours:");
    out.println("  MART_URL=postgresql://user:password@host/database swapload run " + jobFile);
    return status;
  }

  /** The demo's own words stay out of any stream that holds JSON. */
  private PrintWriter narration() {
    if (!json) {
      return console().out();
    }
    return logFormat == Log.Format.JSON ? new PrintWriter(Writer.nullWriter()) : console().err();
  }
}
