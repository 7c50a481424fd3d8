package dev.swapload.handlers.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          * * * * *           | PT1M    | 3
          */25 * * * *        | PT25M   | 3
          5/20 * * * *        | PT20M   | 3
          0 1,20 * * *        | PT19H   | 23
          0,30 9-17/4 * * *   | PT15H30M | 20
          30 3 * * *          | P1D     | 30
          0 4 * * mon-FRI     | P3D     | 90
          0 4 * * 0           | P7D     | 192
          0 4 * * 7           | P7D     | 192
          0 4 1 * *           | P31D    | 768
          0 4 31 * *          | P61D    | 1488
          0 4 13 * FRI        | P7D     | 192
          0 0 1 JAN,jul *     | P184D   | 4440
          0 0 29 2 *          | P1461D  | 35088
          """)
  void theAgeLimitIsTheLongestGapAndAMargin(String cron, Duration gap, long hours) {
    assertThat(Schedule.longestGap(cron)).isEqualTo(gap);
    assertThat(Schedule.maxAgeHours(cron)).isEqualTo(hours);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          60 * * * *     | The minute must be
          */0 * * * *    | The minute must be
          1, * * * *     | The minute must be
          0 22-2 * * *   | The hour must be
          0 0 L * *      | The day of the month must be
          0 0 0 * *      | The day of the month must be
          0 0 * MON *    | The month must be
          0 0 * * 8      | The day of the week must be
          0 0 30 2 *     | None of the schedule's months has that day of the month
          """)
  void aScheduleThatCannotFireIsRefused(String cron, String message) {
    assertThatThrownBy(() -> Schedule.longestGap(cron)).hasMessageStartingWith(message);
  }
}
