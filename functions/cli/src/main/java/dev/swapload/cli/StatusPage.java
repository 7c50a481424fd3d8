package dev.swapload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.cli.output.Amounts;
import dev.swapload.cli.output.Html;
import dev.swapload.cli.output.ResultText;
import dev.swapload.cli.output.Timeline;
import dev.swapload.error.Failure;
import dev.swapload.report.JobStatus;
import dev.swapload.report.RunResult;
import dev.swapload.util.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.commons.io.IOUtils;

/** One page of a job's tables, trends and runs, which loads nothing and runs no script. */
final class StatusPage {
  private StatusPage() {}

  static String of(JobStatus status) {
    List<RunResult> oldestFirst = new ArrayList<>(status.runs());
    Collections.reverse(oldestFirst);
    return Html.of(
            """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s: swapload</title>
            <style>%2$s</style>
            <h1>%1$s</h1>
            <p class="muted">As of %3$s</p>
            <h2>Live tables</h2>
            <table><tr><th>Table<th class="number">Rows loaded<th>Published<th class="number">Age
            %4$s</table>
            <h2>Trend</h2>
            <div class="trends">%5$s%6$s</div>
            <h2>Runs</h2>
            %7$s
            </html>
            """,
            status.job(),
            new Html(styleSheet()),
            Amounts.moment(Instant.now()),
            Html.join(status.live().stream().map(StatusPage::live)),
            trend("Rows", oldestFirst, RunResult::loadedRows, "%,d"::formatted),
            trend(
                "Duration",
                oldestFirst,
                run -> requireNonNullElse(run.duration(), Duration.ZERO).toMillis(),
                millis -> Amounts.took(Duration.ofMillis(millis))),
            status.runs().isEmpty()
                ? "The job has never run."
                : Html.join(
                    status.runs().stream()
                        .map(run -> run(run, Objects.equals(run.run(), status.run())))))
        .markup();
  }

  private static String styleSheet() {
    try {
      return IOUtils.toString(StatusPage.class.getResource("status.css"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Html live(JobStatus.Live table) {
    return Html.of(
        "<tr><td>%s<td class=\"number\">%s<td>%s<td class=\"number\">%s",
        table.name(),
        table.rows() == null ? null : "%,d".formatted(table.rows()),
        Amounts.moment(table.publishedAt()),
        Amounts.since(table.checkedAt()));
  }

  private static Html trend(
      String title,
      List<RunResult> runs,
      ToLongFunction<RunResult> measure,
      LongFunction<String> words) {
    long most = runs.stream().mapToLong(measure).max().orElse(0);
    return Html.of(
        "<figure><figcaption>%s <span class=\"muted\">up to %s, oldest run"
            + " first</span></figcaption><div class=\"bars\">%s</div></figure>",
        title,
        words.apply(most),
        Html.join(
            runs.stream()
                .map(
                    run ->
                        Html.of(
                            "<a href=\"#%1$s\" class=\"%2$s\" style=\"height:%3$.1f%%\""
                                + " title=\"%1$s, %2$s: %4$s\"></a>",
                            run.run(),
                            run.outcome(),
                            100.0 * measure.applyAsLong(run) / Math.max(1, most),
                            words.apply(measure.applyAsLong(run))))));
  }

  /** Only the latest run gets advice, since no earlier one can be resumed. */
  private static Html run(RunResult run, boolean latest) {
    Failure error = run.error();
    return Html.of(
        "<details id=\"%s\"%s><summary><i class=\"%s\"></i><b>%3$s</b> %s <span class=\"muted\">%s,"
            + " %s, run %1$s</span></summary>%s%s%s%s</details>",
        run.run(),
        latest ? " open" : "",
        run.outcome(),
        Amounts.moment(run.startedAt()),
        Amounts.took(run.duration()),
        ResultText.rows(run) == null ? "in place" : Spelling.counted(run.loadedRows(), "row"),
        Timeline.of(run),
        Html.join(ResultText.notes(run).stream().map(note -> Html.of("<p>%s</p>", note))),
        Html.join(run.warnings().stream().map(warning -> Html.of("<p>Warning: %s</p>", warning))),
        error == null
            ? ""
            : Html.of(
                "<p class=\"error\"><b>%s</b> %s%s</p>",
                error.code(), error.message(), latest ? "\nNext: " + error.advice() : ""));
  }
}
