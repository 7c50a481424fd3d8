package dev.swapload.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.DayRange;
import dev.swapload.value.LossCount;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result object, which is public as JSON: docs/reference/commands.md describes it.
 *
 * @param run null when the run was refused before it began
 */
public record RunResult(
    @Nullable String run,
    @Nullable String job,
    State state,
    @Nullable Instant startedAt,
    @Nullable Instant endedAt,
    List<Table> tables,
    List<String> warnings,
    @Nullable Failure error) {
  /** A run's state as users see it. The last three describe a command that has no run. */
  public enum State {
    RUNNING,
    HELD,
    PUBLISHED,
    ROLLED_BACK,
    FAILED,
    ABORTED,
    SUPERSEDED,
    INTERRUPTED,
    UNKNOWN,
    WAITING,
    SKIPPED,
    NONE;

    public static State afterPublish(boolean rollback) {
      return rollback ? ROLLED_BACK : PUBLISHED;
    }

    public boolean hasPublished() {
      return this == PUBLISHED || this == ROLLED_BACK;
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One table of the run.
   *
   * @param rows the rows loaded so far, or those that its transform or {@code latest_by} gave
   * @param rejected the bad rows found so far, which are not among those loaded
   * @param readRows the rows that went into its transform or {@code latest_by}; null until then
   * @param sourceRows null when the source has no count of its own
   * @param created whether the run creates the table, rather than replacing one
   * @param changes null until the table has been changed in place
   * @param losses counts the values that were changed in a way that the job allows, as by rounding
   * @param previousRows the rows that its last publish loaded; null if there was none
   * @param comparison null unless it is a sync from a source with a work dataset
   */
  public record Table(
      String name,
      String stage,
      long rows,
      long rejected,
      @Nullable Long readRows,
      @Nullable Long sourceRows,
      int shards,
      boolean created,
      String mode,
      @Nullable DayRange window,
      @Nullable RowChanges changes,
      List<String> addedColumns,
      List<LossCount> losses,
      @Nullable Long previousRows,
      List<Span> stages,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Compared comparison) {}

  /**
   * How a sync with {@code work_dataset} was compared.
   *
   * @param kind "changes" if BigQuery found the changes, or "full" if the target compared every row
   * @param reason why it was compared in full
   * @param exportedRows null until the export is done
   */
  public record Compared(String kind, @Nullable String reason, @Nullable Long exportedRows) {}

  /** Returns the result of a failure of which the ledger has no record. */
  public static RunResult failure(@Nullable String run, @Nullable String job, Failure error) {
    State state = error.code() == ErrorCode.OUTCOME_UNKNOWN ? State.UNKNOWN : State.FAILED;
    return new RunResult(run, job, state, null, null, List.of(), List.of(), error);
  }

  public static RunResult noRun(String job, State state) {
    return new RunResult(null, job, state, null, null, List.of(), List.of(), null);
  }

  public RunResult withState(State newState, @Nullable Failure newError) {
    return new RunResult(run, job, newState, startedAt, endedAt, tables, warnings, newError);
  }

  public RunResult withWarning(String warning) {
    List<String> all = Stream.concat(warnings.stream(), Stream.of(warning)).toList();
    return new RunResult(run, job, state, startedAt, endedAt, tables, all, error);
  }

  /** Returns null while the run is under way. */
  public @Nullable Duration duration() {
    return startedAt == null || endedAt == null ? null : Duration.between(startedAt, endedAt);
  }

  /**
   * Returns how the run ended for someone who reads its history. One that failed stays failed,
   * although a later run has superseded it.
   */
  public State outcome() {
    return state == State.SUPERSEDED && error != null && error.code() != ErrorCode.RUN_ENDED
        ? State.FAILED
        : state;
  }

  public long loadedRows() {
    return tables.stream()
        .filter(table -> !table.stage().equals("unchanged"))
        .mapToLong(Table::rows)
        .sum();
  }
}
