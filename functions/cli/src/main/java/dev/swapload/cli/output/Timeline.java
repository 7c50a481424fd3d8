package dev.swapload.cli.output;

import dev.swapload.report.RunResult;
import dev.swapload.report.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Draws a run's stages, a row for each table. */
public record Timeline(Instant start, double seconds) {
  public static Html of(RunResult run) {
    List<Span> spans = run.tables().stream().flatMap(table -> table.stages().stream()).toList();
    Instant start = run.startedAt();
    if (start == null || spans.isEmpty()) {
      return Html.of("");
    }
    DoubleStream ends = spans.stream().mapToDouble(span -> offset(start, span) + span.seconds());
    Timeline timeline = new Timeline(start, ends.reduce(0.001, Math::max));
    Stream<String> stages = spans.stream().map(Span::stage).distinct();
    return Html.of(
        """
        <table class="timeline"><tr><th>Table<th class="number">Rows<th class="number">Change<th class="axis"><span>0s</span><span>%s</span>
        %s</table>
        <p class="muted">%s</p>
        """,
        Amounts.took(Duration.ofMillis(Math.round(timeline.seconds * 1e3))),
        Html.join(run.tables().stream().map(table -> timeline.row(run, table))),
        Html.join(stages.map(stage -> Html.of("<i class=\"%1$s\"></i>%1$s", stage))));
  }

  private Html row(RunResult run, RunResult.Table table) {
    return Html.of(
        "<tr><td class=\"%s\">%s<td class=\"number\">%s%s<td"
            + " class=\"number\">%s<td><div class=\"track\">%s</div>",
        ResultText.failed(run, table) ? "error" : "",
        table.name(),
        ResultText.rows(run, table) == null ? "-" : "%,d".formatted(table.rows()),
        table.rejected() == 0 ? "" : " (%,d rejected)".formatted(table.rejected()),
        ResultText.change(table),
        Html.join(table.stages().stream().map(this::bar)));
  }

  private Html bar(Span span) {
    return Html.of(
        "<span class=\"%1$s\" style=\"left:%2$.2f%%;width:%3$.2f%%\" title=\"%1$s: %4$.1f"
            + " s\"></span>",
        span.stage(),
        100 * offset(start, span) / seconds,
        100 * span.seconds() / seconds,
        span.seconds());
  }

  private static double offset(Instant start, Span span) {
    return Duration.between(start, span.startedAt()).toMillis() / 1e3;
  }
}
