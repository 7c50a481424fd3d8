package dev.swapload.job;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.value.BytesForm;
import dev.swapload.value.Loss;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.ValueSink;
import dev.swapload.value.sink.DateReading;
import dev.swapload.value.text.DatePattern;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry under a table's {@code columns}.
 *
 * @param name its name in the table, or for a skipped column in either the table or the source
 * @param from its name in the source, if that differs
 * @param bytes how its bytes are written as text, if the job says
 * @param compare whether a difference in it makes a merge or a sync write the row
 * @param value what it gets in every row, in place of a column of the source
 * @param inherited whether it comes from {@code defaults}, so that the table need not have it
 */
public record ColumnRule(
    String name,
    @Nullable String from,
    boolean skip,
    @Nullable String format,
    @Nullable ZoneId timezone,
    List<Loss> allow,
    @Nullable BytesForm bytes,
    boolean compare,
    @Nullable FixedValue value,
    boolean inherited) {
  /** Returns the rule for a column that the job does not mention. */
  public static ColumnRule plain(String name) {
    return new ColumnRule(name, null, false, null, null, List.of(), null, true, null, true);
  }

  /** Returns a rule that leaves the column out, wherever it exists. */
  public static ColumnRule skipping(String name) {
    return new ColumnRule(name, null, true, null, null, List.of(), null, true, null, true);
  }

  public DateReading dates() {
    return new DateReading(format == null ? null : DatePattern.parse(format), timezone);
  }

  /** Returns whether the rule has an option that only a column of the source can take. */
  public boolean saysHowToRead() {
    return hasOtherSource() || format != null || timezone != null || bytes != null;
  }

  public ColumnRule asInherited() {
    return new ColumnRule(name, from, skip, format, timezone, allow, bytes, compare, value, true);
  }

  /**
   * Returns whether the column is filled by {@code from} or {@code value}, and not by the source
   * column of its own name.
   */
  public boolean hasOtherSource() {
    return from != null || value != null;
  }

  /**
   * Returns the column's name in the source. A value is read like one more column of the source.
   */
  public String sourceName() {
    return value != null ? "(value of " + name + ")" : requireNonNullElse(from, name);
  }

  /**
   * The value that a job gives a column in every row.
   *
   * @param kind the kind of a column that is created for it
   */
  public record FixedValue(String text, Kind kind) {
    public static final FixedValue RUN_TIME = new FixedValue("@run_time", Kind.TIMESTAMP);
    public static final FixedValue RUN_DATE = new FixedValue("@run_date", Kind.DATE);

    public boolean followsTheRun() {
      return equals(RUN_TIME) || equals(RUN_DATE);
    }

    /**
     * Returns the value's text in this run. The time has whole seconds, so that it fits every
     * timestamp column.
     */
    public String in(RunParameters run) {
      if (equals(RUN_TIME)) {
        return run.runTime().truncatedTo(ChronoUnit.SECONDS).toString();
      }
      return equals(RUN_DATE) ? run.runDate().toString() : text;
    }

    /**
     * Pushes a value's text into its column's sink. A refusal is then a fault of the job, and not
     * of the source.
     */
    public static void check(String text, ValueSink column) {
      try {
        column.pushText(text);
        column.finish();
      } catch (SwaploadException e) {
        throw ErrorCode.INVALID_JOB.exception(e, "the job's value does not fit: " + e.getMessage());
      }
    }
  }
}
