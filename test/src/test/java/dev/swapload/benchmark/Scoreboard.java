package dev.swapload.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects timings, and prints each contender's median run beside its baseline's. */
public final class Scoreboard {
  private record Entry(String baseline, List<Timing> timings) {
    Timing median() {
      return timings.stream()
          .sorted(Comparator.comparingDouble(Timing::seconds))
          .toList()
          .get(timings.size() / 2);
    }
  }

  private final String title;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  public Scoreboard(String title) {
    this.title = title;
  }

  public void enter(String name, String baseline) {
    entries.put(name, new Entry(baseline, new ArrayList<>()));
  }

  public void note(String name, Timing timing) {
    entries.get(name).timings().add(timing);
    System.err.printf(Locale.ROOT, "  %s, %s: %.2f s%n", title, name, timing.seconds());
  }

  public void print() {
    System.out.printf("%n%s%n", title);
    entries.forEach(
        (name, entry) -> {
          Timing median = entry.median();
          DoubleSummaryStatistics range =
              entry.timings().stream().mapToDouble(Timing::seconds).summaryStatistics();
          System.out.printf(
              Locale.ROOT,
              "%-28s %7.2f s (%.1f to %.1f)%s%n",
              name,
              median.seconds(),
              range.getMin(),
              range.getMax(),
              name.equals(entry.baseline()) ? "" : ratio(entry));
          if (median.cpuSeconds() > 0) {
            System.out.printf(
                Locale.ROOT,
                "%29s %sclient CPU %.1f s, peak %d MB%n",
                "",
                median.stages().entrySet().stream()
                    .map(
                        stage ->
                            String.format(
                                Locale.ROOT, "%s %.1f s, ", stage.getKey(), stage.getValue()))
                    .collect(joining()),
                median.cpuSeconds(),
                median.peakMegabytes());
          }
        });
  }

  private String ratio(Entry entry) {
    double ratio = entry.median().seconds() / entries.get(entry.baseline()).median().seconds();
    return String.format(Locale.ROOT, "  %.2f x %s", ratio, entry.baseline());
  }
}
