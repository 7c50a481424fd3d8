package dev.swapload.job;

import java.util.Locale;

/** What a publish does with a table's loaded rows. */
public enum Mode {
  REPLACE,
  WINDOW,
  MERGE,
  APPEND;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
