package dev.swapload.job;

/**
 * What a run must know of a table's files besides their patterns.
 *
 * @param movingPath whether the path should give new files in each run, as one with a date does.
 *     Loading the same files again then does not make the table fresh
 */
public record FileRules(boolean movingPath, RepeatedRows repeatedRows) {
  public static final FileRules DEFAULTS = new FileRules(false, RepeatedRows.FAIL);

  /** What an append does with a file that repeats the rows of another. */
  public enum RepeatedRows {
    FAIL,
    SKIP,
    ADD
  }
}
