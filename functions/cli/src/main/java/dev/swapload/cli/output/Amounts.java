package dev.swapload.cli.output;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Formats counts, times and sizes for people. */
public final class Amounts {
  private static final List<String> UNITS = List.of("bytes", "KB", "MB", "GB", "TB", "PB");

  private Amounts() {}

  /** Returns text such as 4s, 3m 05s or 26h 10m. */
  static String clock(long seconds) {
    Duration time = Duration.ofSeconds(seconds);
    if (time.toHours() > 0) {
      return "%dh %02dm".formatted(time.toHours(), time.toMinutesPart());
    }
    return time.toMinutes() > 0
        ? "%dm %02ds".formatted(time.toMinutes(), time.toSecondsPart())
        : time.toSeconds() + "s";
  }

  public static String took(@Nullable Duration time) {
    if (time == null) {
      return "-";
    }
    return time.toMinutes() > 0
        ? clock(time.toSeconds())
        : "%.1fs".formatted(time.toMillis() / 1e3);
  }

  public static String since(@Nullable Instant time) {
    return time == null ? "-" : clock(Duration.between(time, Instant.now()).toSeconds());
  }

  public static String moment(@Nullable Instant time) {
    return time == null ? "-" : time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** Each unit is 1,024 of the one before, as on BigQuery's bill. */
  static String bytes(long bytes) {
    int unit =
        Math.min(
            UNITS.size() - 1, (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
    return unit == 0
        ? bytes + " bytes"
        : "%.1f %s".formatted(bytes / Math.pow(1024, unit), UNITS.get(unit));
  }
}
