package dev.swapload.job;

import dev.swapload.error.ErrorCode;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a table's rows must pass before they go live, unless the run is forced.
 *
 * @param maxShrink a percentage, or null for the default, which does not apply to small tables
 * @param assertions named queries, each of which must find no row
 * @param content whether each column's aggregates are compared with the source's
 * @param maxRejects null if any bad row fails the run; forcing a run does not lift it
 */
public record Checks(
    @Nullable Long minRows,
    @Nullable Integer maxShrink,
    @Nullable Long expectedRows,
    Map<String, String> assertions,
    boolean content,
    @Nullable MaxRejects maxRejects) {
  public static Checks expecting(@Nullable Long rows) {
    return new Checks(null, null, rows, Map.of(), false, null);
  }

  public Checks rejecting(@Nullable MaxRejects limit) {
    return new Checks(minRows, maxShrink, expectedRows, assertions, content, limit);
  }

  /**
   * How many bad rows may be rejected before the run fails.
   *
   * @param percent whether the amount is a percentage of the source's rows, and not a count
   */
  public record MaxRejects(BigDecimal amount, boolean percent) {

    private static final Pattern FORM =
        Pattern.compile("\\d{1,18}|(?:100|\\d\\d?(?:\\.\\d{1,9})?)%");

    public static MaxRejects parse(String text) {
      if (!FORM.matcher(text).matches()) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "The limit on rejects must be a number of rows such as 100, or a percentage such as"
                + " 0.1%.");
      }
      return new MaxRejects(new BigDecimal(text.replace("%", "")), text.endsWith("%"));
    }

    /**
     * Returns how many bad rows a source of this many rows may have. Without a limit it may have
     * none.
     */
    public static long allowed(@Nullable MaxRejects limit, long sourceRows) {
      if (limit == null) {
        return 0;
      }
      return (limit.percent
              ? limit.amount.multiply(BigDecimal.valueOf(sourceRows)).movePointLeft(2)
              : limit.amount)
          .longValue();
    }

    @Override
    public String toString() {
      return amount.toPlainString() + (percent ? "%" : "");
    }
  }
}
