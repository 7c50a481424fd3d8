package dev.swapload.format.csv;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.SwaploadException;
import dev.swapload.format.CsvDialect;
import java.io.Reader;
import java.io.StringReader;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Suggests, in a refusal, the dialects in which the lines around it have equally many fields. */
record DialectAdvice(CsvText text, char delimiter, int width) {
  /** An excerpt may begin or end inside a value, so up to this many lines are left off each end. */
  private static final int SPARE_LINES = 8;

  private static final Map<CsvDialect, String> WRITERS =
      new EnumMap<>(
          Map.of(
              CsvDialect.POSTGRES_TEXT, "COPY TO",
              CsvDialect.MYSQL, "INTO OUTFILE",
              CsvDialect.MYSQL_QUOTED, "INTO OUTFILE with ENCLOSED BY",
              CsvDialect.CLOUD_SQL_MYSQL, "Cloud SQL for MySQL",
              CsvDialect.SPARK, "Spark"));

  /** Returns the refusal itself if no other dialect fits. A width of 0 stands for any. */
  SwaploadException addTo(SwaploadException refusal) {
    List<CsvDialect> fitting = fitting(text.excerpt());
    if (fitting.isEmpty()) {
      return refusal;
    }
    return refusal
        .code()
        .exception(
            refusal,
            "%s Its lines fit another dialect: set %s %s.%s",
            refusal.getMessage(),
            CsvOption.DIALECT,
            fitting.stream()
                .map(dialect -> "to " + dialect.word() + " for a file of " + WRITERS.get(dialect))
                .collect(joining(", or ")),
            delimiter == ',' || fitting.stream().noneMatch(CsvDialect::hasQuotes)
                ? ""
                : " Set " + CsvOption.DELIMITER + " too.");
  }

  private List<CsvDialect> fitting(CsvText.Excerpt excerpt) {
    String all = excerpt.text();
    List<Integer> lineStarts =
        IntStream.rangeClosed(1, all.length())
            .filter(at -> all.charAt(at - 1) == '\n')
            .boxed()
            .toList();
    List<Integer> starts =
        excerpt.fromStart() ? List.of(0) : lineStarts.stream().limit(SPARE_LINES).toList();
    List<Integer> ends =
        excerpt.toEnd()
            ? List.of(all.length())
            : lineStarts.stream().sorted(Comparator.reverseOrder()).limit(SPARE_LINES).toList();
    for (int start : starts) {
      for (int end : ends) {
        String lines = all.substring(start, Math.max(start, end));
        if (isRegular(new StringReader(lines))) {
          return List.of();
        }
        List<CsvDialect> fitting =
            WRITERS.keySet().stream()
                .filter(dialect -> dialect.hasQuotes() || delimiter == '\t')
                .filter(dialect -> fits(dialect, lines))
                .toList();
        if (!fitting.isEmpty()) {
          return fitting;
        }
      }
    }
    return List.of();
  }

  private boolean fits(CsvDialect dialect, String lines) {
    // MYSQL refuses a CRLF as ambiguous. The user gets that refusal after naming the dialect.
    CsvDialect read = dialect == CsvDialect.MYSQL ? CsvDialect.MYSQL_LF : dialect;
    return isRegular(new DialectReader(new StringReader(lines), read, delimiter, null));
  }

  private boolean isRegular(Reader lines) {
    Set<Integer> widths = new HashSet<>();
    try (CsvRecords records =
        new CsvRecords(CsvText.of(lines), new CsvLayout(delimiter, 1, List.of()), false)) {
      CsvFields fields = records.fields();
      while (widths.size() < 2 && records.advance()) {
        if (fields.count() > 1 || !fields.isEmpty()) {
          widths.add(fields.count());
        }
      }
    } catch (SwaploadException e) {
      return false;
    }
    return widths.size() == 1 && (width == 0 || widths.contains(width));
  }
}
