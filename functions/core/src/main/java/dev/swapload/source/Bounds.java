package dev.swapload.source;

import dev.swapload.error.ErrorCode;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a {@link RowFilter} into a SQL condition with bound parameters. */
public final class Bounds {
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
  private static final String UTC = "+00:00";
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);
  private static final List<Kind> DATED = List.of(Kind.DATE, Kind.DATETIME, Kind.TIMESTAMP);

  /** A condition with {@code @name} parameters, and their values. */
  public record Condition(String sql, Map<String, ExportQuery.Bound> bounds) {}

  /** Writes the SQL that compares a column with a parameter, by {@code <} or {@code >=}. */
  public interface Comparison {
    String of(String quoted, Kind kind, String operator, String parameter);
  }

  private Bounds() {}

  public static String compare(String quoted, Kind kind, String operator, String parameter) {
    return quoted + " " + operator + " @" + parameter;
  }

  /**
   * Returns the parameters for a query whose columns are not known yet. As strings they fit any
   * date or time type.
   */
  public static Map<String, ExportQuery.Bound> untyped(@Nullable RowFilter filter) {
    return filter instanceof RowFilter.Window window ? window(window, Kind.STRING) : Map.of();
  }

  /** Returns nothing if the filter takes every row. */
  public static Optional<Condition> of(
      @Nullable RowFilter filter,
      List<SourceColumn> columns,
      UnaryOperator<String> quote,
      Comparison comparison) {
    if (filter instanceof RowFilter.Window window) {
      SourceColumn column = named(window.column(), "window", columns);
      if (!isDated(column.type().kind())) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "window needs source column \"%s\" to be a date or a timestamp, and it is %s. Convert"
                + " it in a query.",
            column.name(), column.typeName());
      }
      String quoted = quote.apply(column.name());
      Kind kind = column.type().kind();
      String from = comparison.of(quoted, kind, ">=", "window_from");
      String to = comparison.of(quoted, kind, "<", "window_to");
      return Optional.of(new Condition(from + " AND " + to, window(window, kind)));
    }
    if (filter instanceof RowFilter.Since since) {
      SourceColumn column = named(since.column(), "since", columns);
      String quoted = quote.apply(column.name());
      Kind kind = column.type().kind();
      // Nothing says when a row with no value changed, so it is always taken.
      String sql =
          comparison.of(quoted, kind, ">=", "swapload_since") + " OR " + quoted + " IS NULL";
      return Optional.of(new Condition(sql, Map.of("swapload_since", since(since, kind))));
    }
    return Optional.empty();
  }

  public static SourceColumn named(String name, String option, List<SourceColumn> columns) {
    int position = ColumnNames.position(name, columns.stream().map(SourceColumn::name).toList());
    if (position < 0) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "%s needs column \"%s\", which the source lacks.", option, name);
    }
    return columns.get(position);
  }

  public static boolean isDated(Kind kind) {
    return DATED.contains(kind);
  }

  /** Writes a moment as a parameter of this kind. For a TIMESTAMP, the moment is in UTC. */
  public static ExportQuery.Bound bound(Kind kind, LocalDateTime moment) {
    return new ExportQuery.Bound(
        kind.name(),
        switch (kind) {
          case TIMESTAMP -> MOMENT.format(moment) + UTC;
          case DATETIME -> MOMENT.format(moment);
          default -> moment.toLocalDate().toString();
        });
  }

  /** Reads back a DATETIME or TIMESTAMP parameter. */
  public static LocalDateTime moment(ExportQuery.Bound bound) {
    return LocalDateTime.parse(bound.value().replace(UTC, ""), MOMENT);
  }

  private static Map<String, ExportQuery.Bound> window(RowFilter.Window window, Kind kind) {
    return Map.of(
        "window_from",
        bound(kind, startOf(window.days().from(), window, kind)),
        "window_to",
        bound(kind, startOf(window.days().end(), window, kind)));
  }

  /**
   * Returns the value that a column of this kind has when a day of the window starts. For a
   * TIMESTAMP it is in UTC.
   */
  public static LocalDateTime startOf(LocalDate day, RowFilter.Window window, Kind kind) {
    ZoneId zone = kind == Kind.TIMESTAMP ? ZoneOffset.UTC : window.columnZone();
    return zone == null || kind == Kind.DATE || kind == Kind.STRING
        ? day.atStartOfDay()
        : day.atStartOfDay(window.zone()).withZoneSameInstant(zone).toLocalDateTime();
  }

  private static ExportQuery.Bound since(RowFilter.Since since, Kind kind) {
    if ((kind == Kind.INT64) != since.watermark().matches("-?\\d+")
        || !(kind == Kind.INT64 || isDated(kind))) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "source column \"%s\" has changed its type since the last run, so the stored watermark no"
              + " longer applies. Run once without since, which resets the watermark.",
          since.column());
    }
    if (kind == Kind.INT64) {
      return new ExportQuery.Bound(kind.name(), since.watermark());
    }
    LocalDateTime start = LocalDateTime.parse(since.watermark()).minus(since.overlap());
    return bound(kind, start.isBefore(EARLIEST) ? EARLIEST : start);
  }
}
