package dev.swapload.cli;

import dev.swapload.error.Failure;
import dev.swapload.report.JobStatus;
import dev.swapload.report.RunResult;
import dev.swapload.util.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "status",
    description = "Show the current run, recent runs, and the age of each live table.")
final class StatusCommand extends JobCommand {
  StatusCommand(Console console) {
    super(console);
  }

  @Override
  int execute(ResultPrinter printer) {
    JobStatus status = runner().status();
    console.out().println(json ? Json.write(status) : describe(status));
    return 0;
  }

  private static String describe(JobStatus status) {
    if (status.runs().isEmpty()) {
      return "Job " + status.job() + " has never run.";
    }
    List<String> sections = new ArrayList<>();
    sections.add("Job %s, run %s: %s".formatted(status.job(), status.run(), status.state()));
    sections.add(ResultPrinter.tables(status.tables()));
    Failure error = status.error();
    if (error != null) {
      sections.add(error.code() + ": " + error.message());
    }
    TextTable runs = new TextTable("RUN", "STATE", "STARTED", ">ROWS");
    for (RunResult run : status.runs()) {
      runs.add(run.run(), run.state(), seconds(run.startedAt()), ResultPrinter.loadedRows(run));
    }
    sections.add(runs.toString());
    TextTable live = new TextTable("LIVE TABLE", ">ROWS", "PUBLISHED", "CHECKED", ">AGE");
    for (JobStatus.Live table : status.live()) {
      live.add(
          table.name(),
          table.rows(),
          seconds(table.publishedAt()),
          seconds(table.checkedAt()),
          age(table.checkedAt()));
    }
    sections.add(live.toString());
    return String.join("\n\n", sections);
  }

  private static @Nullable Instant seconds(@Nullable Instant time) {
    return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS);
  }

  private static @Nullable String age(@Nullable Instant since) {
    if (since == null) {
      return null;
    }
    Duration age = Duration.between(since, Instant.now());
    return "%dh %02dm".formatted(age.toHours(), age.toMinutesPart());
  }
}
