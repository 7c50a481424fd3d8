package dev.swapload.job;

import java.time.LocalDate;

/** Some days, of which both ends are included. */
public record DayRange(LocalDate from, LocalDate to) {
  /** The first day that is outside. */
  public LocalDate end() {
    return to.plusDays(1);
  }

  @Override
  public String toString() {
    return from + " to " + to;
  }
}
