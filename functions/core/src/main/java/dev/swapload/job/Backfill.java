package dev.swapload.job;

import dev.swapload.error.ErrorCode;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The days that a backfill reloads, in place of each window's usual {@code days}.
 *
 * @param stepDays the days in each slice, which is a run of its own, or null for a single run
 * @param sliceStart the first day of the current slice
 * @param forced whether --force applies to every slice, and not only to one that was resumed with
 *     it
 */
public record Backfill(
    DayRange days, @Nullable Integer stepDays, LocalDate sliceStart, boolean forced) {
  private static final Pattern STEP = Pattern.compile("([1-9]\\d{0,4})d");

  /** Returns null if neither a day nor a step is given. */
  public static @Nullable Backfill of(
      @Nullable LocalDate from, @Nullable LocalDate to, @Nullable String step, boolean forced) {
    if (from == null && to == null && step == null) {
      return null;
    }
    if (from == null
        || to == null
        || to.isBefore(from)
        || from.getYear() < 1
        || to.getYear() >= 9999) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "A backfill needs both from and to, and the to date must not be before the from date.");
    }
    if (step == null) {
      return new Backfill(new DayRange(from, to), null, from, forced);
    }
    Matcher days = STEP.matcher(step);
    if (!days.matches()) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "The step must be a number of days, such as 1d or 7d.");
    }
    return new Backfill(new DayRange(from, to), Integer.valueOf(days.group(1)), from, forced);
  }

  public DayRange slice() {
    LocalDate last = stepDays == null ? days.to() : sliceStart.plusDays(stepDays - 1L);
    return new DayRange(sliceStart, last.isAfter(days.to()) ? days.to() : last);
  }

  /** Returns the backfill at its next slice, or nothing after the last one. */
  public Optional<Backfill> rest() {
    return slice().to().equals(days.to())
        ? Optional.empty()
        : Optional.of(new Backfill(days, stepDays, slice().end(), forced));
  }
}
