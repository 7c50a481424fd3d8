package dev.swapload.handlers.deploy;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads the five cron fields of Cloud Scheduler, to find how old a job's tables may become. */
final class Schedule {
  private static final Pattern RANGE =
      Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/([1-9]\\d{0,3}))?");
  private static final int DAY = 24 * 60;

  private static final Field MINUTE = new Field("minute", 0, 59, "");
  private static final Field HOUR = new Field("hour", 0, 23, "");
  private static final Field DATE = new Field("day of the month", 1, 31, "");
  private static final Field MONTH =
      new Field("month", 1, 12, "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC");
  private static final Field WEEKDAY =
      new Field("day of the week", 0, 7, "SUN MON TUE WED THU FRI SAT");

  private Schedule() {}

  /**
   * Returns the longest gap, plus a quarter of it for the run itself. That margin is at least two
   * hours, which also covers a change of the clocks, and at most a day.
   */
  static long maxAgeHours(String cron) {
    long gap = longestGap(cron).plusMinutes(59).toHours();
    return gap + Math.min(24, Math.max(2, gap / 4));
  }

  /** Returns the longest time on the wall clock between one start and the next. */
  static Duration longestGap(String cron) {
    String[] fields = cron.split(" +", -1);
    BitSet minutes = MINUTE.parse(fields[0]);
    long[] times =
        HOUR.parse(fields[1]).stream()
            .flatMap(hour -> minutes.stream().map(minute -> hour * 60 + minute))
            .asLongStream()
            .toArray();
    long[] days = days(fields[2], fields[3], fields[4]);
    if (days.length == 0) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "None of the schedule's months has that day of the month.");
    }
    long overnight = longestStep(days) * DAY - (times[times.length - 1] - times[0]);
    return Duration.ofMinutes(Math.max(overnight, longestStep(times)));
  }

  /** Returns the days with a start, over enough years that every kind of year is among them. */
  private static long[] days(String dateField, String monthField, String weekdayField) {
    BitSet dates = DATE.parse(dateField);
    BitSet months = MONTH.parse(monthField);
    BitSet weekdays = WEEKDAY.parse(weekdayField);
    // Sunday is both 0 and 7.
    weekdays.set(7, weekdays.get(0) || weekdays.get(7));
    // Where both kinds of day are restricted, cron starts on either.
    boolean either = !dateField.equals("*") && !weekdayField.equals("*");
    return LocalDate.of(2000, 1, 1)
        .datesUntil(LocalDate.of(2033, 1, 1))
        .filter(day -> months.get(day.getMonthValue()))
        .filter(
            day -> {
              boolean date = dates.get(day.getDayOfMonth());
              boolean weekday = weekdays.get(day.getDayOfWeek().getValue());
              return either ? date || weekday : date && weekday;
            })
        .mapToLong(LocalDate::toEpochDay)
        .toArray();
  }

  private static long longestStep(long[] ascending) {
    long longest = 0;
    for (int i = 1; i < ascending.length; i++) {
      longest = Math.max(longest, ascending[i] - ascending[i - 1]);
    }
    return longest;
  }

  /** One of the five fields. Its names, which spaces separate, stand for the values from least. */
  private record Field(String title, int least, int most, String names) {
    BitSet parse(String text) {
      BitSet values = new BitSet();
      for (String part : text.split(",", -1)) {
        Matcher range = RANGE.matcher(part);
        if (!range.matches()) {
          throw refusal();
        }
        int from = range.group(1) == null ? least : value(range.group(1));
        boolean single = range.group(1) != null && range.group(3) == null;
        int to = range.group(2) != null ? value(range.group(2)) : single ? from : most;
        if (to < from) {
          throw refusal();
        }
        for (int value = from; value <= to; value += NumberUtils.toInt(range.group(3), 1)) {
          values.set(value);
        }
      }
      return values;
    }

    private int value(String word) {
      int named = List.of(names.split(" ", -1)).indexOf(word.toUpperCase(Locale.ROOT));
      int value = named >= 0 ? least + named : NumberUtils.toInt(word, -1);
      if (value < least || value > most) {
        throw refusal();
      }
      return value;
    }

    private SwaploadException refusal() {
      return ErrorCode.INVALID_ARGUMENT.exception(
          "The %s must be *, or values and ascending ranges from %d to %d.", title, least, most);
    }
  }
}
