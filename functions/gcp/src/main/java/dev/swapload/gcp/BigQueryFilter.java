package dev.swapload.gcp;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.SourceType.Kind;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.RowFilter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link RowFilter} as a WHERE clause and the values that it is bound to.
 *
 * @param where empty, or with a space before it
 */
record BigQueryFilter(String where, Map<String, ExportQuery.Bound> bounds) {
  static final BigQueryFilter NONE = new BigQueryFilter("", Map.of());

  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);
  private static final List<Kind> DATED = List.of(Kind.DATE, Kind.DATETIME, Kind.TIMESTAMP);

  /**
   * For a query whose columns are not known yet. BigQuery takes such a string for any dated type.
   */
  static BigQueryFilter untyped(@Nullable RowFilter filter) {
    return filter instanceof RowFilter.Window window ? window(window, Kind.STRING) : NONE;
  }

  static BigQueryFilter of(@Nullable RowFilter filter, BigQueryColumns columns) {
    if (filter instanceof RowFilter.Window window) {
      SourceColumn column = columns.named(window.column(), "window");
      if (!DATED.contains(column.type().kind())) {
        throw new SwaploadException(
            ErrorCode.SCHEMA_MISMATCH,
            "window needs source column \"%s\" to be a DATE, DATETIME or TIMESTAMP. Convert it in a query."
                .formatted(column.name()));
      }
      return new BigQueryFilter(
          " WHERE %1$s >= @window_from AND %1$s < @window_to"
              .formatted(BigQueryColumns.quote(column.name())),
          window(window, column.type().kind()).bounds());
    }
    if (filter instanceof RowFilter.Since since) {
      SourceColumn column = columns.named(since.column(), "since");
      // Nothing says when a row with no value changed, so it is always taken.
      return new BigQueryFilter(
          " WHERE %1$s >= @swapload_since OR %1$s IS NULL"
              .formatted(BigQueryColumns.quote(column.name())),
          Map.of("swapload_since", since(since, column.type().kind())));
    }
    return NONE;
  }

  private static BigQueryFilter window(RowFilter.Window window, Kind kind) {
    return new BigQueryFilter(
        "",
        Map.of(
            "window_from",
            start(window.days().from(), window, kind),
            "window_to",
            start(window.days().end(), window, kind)));
  }

  private static ExportQuery.Bound start(LocalDate day, RowFilter.Window window, Kind kind) {
    ZoneId zone = kind == Kind.TIMESTAMP ? ZoneOffset.UTC : window.columnZone();
    return bound(
        kind,
        zone == null || kind == Kind.DATE || kind == Kind.STRING
            ? day.atStartOfDay()
            : day.atStartOfDay(window.zone()).withZoneSameInstant(zone).toLocalDateTime());
  }

  private static ExportQuery.Bound since(RowFilter.Since since, Kind kind) {
    if ((kind == Kind.INT64) != since.mark().matches("-?\\d+")
        || !(kind == Kind.INT64 || DATED.contains(kind))) {
      throw new SwaploadException(
          ErrorCode.SCHEMA_MISMATCH,
          "source column \"%s\" has changed its type since the last run. Run once without since."
              .formatted(since.column()));
    }
    return kind == Kind.INT64
        ? new ExportQuery.Bound(kind.name(), since.mark())
        : bound(
            kind,
            Collections.max(
                List.of(EARLIEST, LocalDateTime.parse(since.mark()).minus(since.overlap()))));
  }

  private static ExportQuery.Bound bound(Kind kind, LocalDateTime moment) {
    return new ExportQuery.Bound(
        kind.name(),
        switch (kind) {
          case TIMESTAMP -> MOMENT.format(moment) + "+00:00";
          case DATETIME -> MOMENT.format(moment);
          default -> moment.toLocalDate().toString();
        });
  }
}
