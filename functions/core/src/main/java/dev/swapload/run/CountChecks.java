package dev.swapload.run;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Checks;
import dev.swapload.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The checks that need only counts, whatever the target is. */
public record CountChecks(String table, Checks checks) {
  private static final int DEFAULT_MAX_SHRINK = 50;

  /** A smaller table is checked for shrinking only if the job sets {@code max_shrink}. */
  private static final long DEFAULT_SHRINK_MIN_ROWS = 100;

  public List<Failure> ofRows(long rows, List<String> files) {
    return ofRows(rows, 0, files);
  }

  /**
   * {@code expected_rows} is about the source, so it counts the rejected rows. {@code min_rows}
   * does not.
   */
  public List<Failure> ofRows(long rows, long rejected, List<String> files) {
    List<Failure> failures = new ArrayList<>();
    if (checks.expectedRows() != null && checks.expectedRows() != rows + rejected) {
      failures.add(
          failure(
              ErrorCode.COUNT_MISMATCH,
              "expected_rows is %s, but its shards%s hold %,d"
                  .formatted(
                      Spelling.counted(checks.expectedRows(), "row"),
                      files.isEmpty() ? "" : " (" + String.join(", ", files) + ")",
                      rows + rejected)));
    }
    if (checks.minRows() != null && rows < checks.minRows()) {
      failures.add(
          failure(
              ErrorCode.CHECK_FAILED,
              "min_rows is %,d, and the source has %,d%s"
                  .formatted(
                      checks.minRows(), rows, rejected == 0 ? "" : " that are not rejected")));
    }
    return failures;
  }

  public boolean limitsShrink() {
    return maxShrinkPercent() < 100;
  }

  /**
   * Checks {@code max_shrink}. With {@code emptied}, an empty source would empty a table that has
   * rows.
   */
  public Optional<Failure> ofShrink(long before, long after, boolean emptied) {
    if (emptied) {
      return Optional.of(
          failure(ErrorCode.EMPTY_SOURCE, "the source has no rows, and the live table has some"));
    }
    return (before >= DEFAULT_SHRINK_MIN_ROWS || checks.maxShrink() != null)
            && (before - after) * 100 > before * maxShrinkPercent()
        ? Optional.of(
            failure(
                ErrorCode.CHECK_FAILED,
                "max_shrink is %d%%, and %s would become %,d"
                    .formatted(maxShrinkPercent(), Spelling.counted(before, "row"), after)))
        : Optional.empty();
  }

  public Failure failure(ErrorCode code, String problem) {
    return new Failure(code, problem + ".").inTable(table);
  }

  private int maxShrinkPercent() {
    return requireNonNullElse(checks.maxShrink(), DEFAULT_MAX_SHRINK);
  }
}
