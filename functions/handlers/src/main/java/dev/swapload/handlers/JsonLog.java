package dev.swapload.handlers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.swapload.error.Failure;
import dev.swapload.report.Event;
import dev.swapload.report.Reporter;
import dev.swapload.report.RunResult;
import dev.swapload.util.Json;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object per line, which Cloud Logging turns into a structured entry. */
final class JsonLog implements Reporter {
  private final PrintStream out;

  JsonLog(PrintStream out) {
    this.out = out;
  }

  @Override
  public void report(Event event) {
    String severity = event.level() == Event.Level.DETAIL ? "DEBUG" : event.level().name();
    write(
        entry(severity, event.message(), event.job(), event.run())
            .put("table", event.table())
            .put("shard", event.shard()));
  }

  void result(RunResult result) {
    Failure error = result.error();
    ObjectNode entry =
        error == null
            ? entry("INFO", result.state(), result.job(), result.run())
            : entry("ERROR", error.message(), result.job(), result.run())
                .put("code", error.code().name());
    write(entry.put("state", result.state()));
  }

  /** For a call that failed without ending its run. */
  void setback(Failure failure, @Nullable String job, @Nullable String run) {
    write(entry("WARNING", failure.message(), job, run).put("code", failure.code().name()));
  }

  void stale(@Nullable String job, String message) {
    write(entry("ERROR", message, job, null).put("code", "STALE_DATA"));
  }

  private static ObjectNode entry(
      String severity, String message, @Nullable String job, @Nullable String run) {
    return Json.MAPPER
        .createObjectNode()
        .put("severity", severity)
        .put("message", message)
        .put("job", job)
        .put("run", run);
  }

  private void write(ObjectNode entry) {
    out.writeBytes((Json.write(entry) + "\n").getBytes(UTF_8));
    out.flush();
  }
}
