package dev.swapload.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.swapload.error.Failure;
import dev.swapload.error.RowValues;
import dev.swapload.util.Json;
import java.io.PrintWriter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object per line, which Cloud Logging turns into a structured entry. */
public final class JsonLog implements Reporter {
  private final PrintWriter out;
  private final boolean deployed;

  /** Makes a log for whoever runs the job, who is shown the values that a message quotes. */
  public JsonLog(PrintWriter out) {
    this(out, /* deployed= */ false);
  }

  private JsonLog(PrintWriter out, boolean deployed) {
    this.out = out;
    this.deployed = deployed;
  }

  /**
   * Makes a deployment's log, whose readers may have no right to the tables and no route to them.
   */
  public static JsonLog withoutRowValues(PrintWriter out) {
    return new JsonLog(out, /* deployed= */ true);
  }

  @Override
  public void report(Event event) {
    String severity = event.level() == Event.Level.DETAIL ? "DEBUG" : event.level().name();
    write(
        entry(severity, event.message(), event.job(), event.run())
            .put("table", event.table())
            .put("shard", event.shard()));
  }

  public void result(RunResult result) {
    Failure error = result.error();
    ObjectNode entry =
        error == null
            ? entry("INFO", result.state().toString(), result.job(), result.run())
            : entry("ERROR", error, result.job(), result.run());
    write(entry.putPOJO("state", result.state()));
  }

  /** Logs a call that failed without ending its run. */
  public void setback(Failure failure, @Nullable String job, @Nullable String run) {
    write(entry("WARNING", failure, job, run));
  }

  public void failure(Failure failure, @Nullable String job, @Nullable String run) {
    write(entry("ERROR", failure, job, run));
  }

  private ObjectNode entry(
      String severity, Failure failure, @Nullable String job, @Nullable String run) {
    return entry(severity, failure.message(), job, run)
        .put("code", failure.code().name())
        .putPOJO("live", failure.live())
        .put(
            "advice",
            failure.advice()
                + (deployed ? " To give a command to this deployed job, add --cloud." : ""));
  }

  private ObjectNode entry(
      String severity, String message, @Nullable String job, @Nullable String run) {
    return Json.MAPPER
        .createObjectNode()
        .put("time", Instant.now().toString())
        .put("severity", severity)
        .put("message", deployed ? RowValues.withhold(message) : message)
        .put("job", job)
        .put("run", run);
  }

  private void write(ObjectNode entry) {
    out.println(Json.write(entry));
  }
}
