package dev.swapload.source;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The greatest value of a database's {@code since} column, read before the export began. A row that
 * the export does not see has at least this value, unless one of the open transactions writes it.
 *
 * @param value a whole number, or a date and time in ISO form; null if no row has one
 */
public record WatermarkReading(@Nullable String value, OpenTransactions open) {
  /**
   * Returns the earliest time that a clock in UTC or in the zone can still show. In the hour before
   * the zone's clocks go back, that is earlier than now.
   */
  public static LocalDateTime earliestLocalTime(Instant now, ZoneId zone) {
    return Collections.min(
        List.of(
            LocalDateTime.ofInstant(now, ZoneOffset.UTC),
            LocalDateTime.ofInstant(now, zone),
            LocalDateTime.ofInstant(now.plus(Duration.ofHours(1)), zone).minusHours(1)));
  }
}
