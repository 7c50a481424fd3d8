package dev.swapload.source;

import dev.swapload.job.DayRange;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of a table's rows an export takes, by a column of the source. */
public sealed interface RowFilter {
  /**
   * The rows of some days.
   *
   * @param zone the zone of the days
   * @param columnZone the zone of the column's values, if they have none of their own and the job
   *     names one
   */
  record Window(String column, DayRange days, ZoneId zone, @Nullable ZoneId columnZone)
      implements RowFilter {}

  /**
   * The rows from a watermark on. That is a whole number, or an ISO date and time, which for an
   * instant is in UTC.
   */
  record Since(String column, String watermark, Duration overlap) implements RowFilter {}

  /** Every row, but only these columns. */
  record Only(List<String> columns) implements RowFilter {}
}
