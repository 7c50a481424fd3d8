package dev.swapload.error;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.errorprone.annotations.FormatMethod;
import org.jspecify.annotations.Nullable;

/**
 * The stable name of a kind of failure, and what to do about it. docs/reference/errors.md gives the
 * causes.
 */
public enum ErrorCode {
  INVALID_ARGUMENT(2, "Correct the argument."),
  INVALID_JOB(
      2,
      "Correct the job file or its environment variables. `swapload check` tests the job without"
          + " running it."),
  RUN_IN_PROGRESS(
      3, "To see the other run, give `swapload status` its job file or the database's URL."),
  OUTCOME_UNKNOWN(4, "Run `swapload status` to see whether the tables were published."),
  PARTLY_PUBLISHED(5, "Fix the cause, then run `swapload resume` to publish the other tables."),
  STALE_DATA(6, "Look at how the last run ended, or find out why no run has started."),
  AFTER_PUBLISH_FAILED(
      7, "Correct the statement or fix the cause of its failure, then run `swapload resume`."),
  INTERRUPTED(130, "Run the same command again."),
  NO_RUN(1, "To start a new run, use `swapload run`."),
  RUN_ENDED(1, "Run `swapload status` to see whether there is a later run."),
  NO_PROGRESS(1, "Look in the log for why the workers stopped", Then.RESUME),
  FUNCTION_TIME_LIMIT(
      1, "Set `runner: job` in the job file and deploy it, then run `swapload resume --cloud`."),
  REPLICA_BEHIND(1, "Wait for the replica to catch up", Then.RESUME),
  LEDGER_TOO_NEW(1, "Upgrade swapload to the later release."),
  DATABASE_UNAVAILABLE(1, Advice.UNAVAILABLE, Then.RESUME),
  DATABASE_ERROR(1, Advice.FIX, Then.RESUME),
  STORE_UNAVAILABLE(1, Advice.UNAVAILABLE, Then.RESUME),
  STORE_ERROR(1, Advice.FIX, Then.RESUME),
  SOURCE_UNAVAILABLE(1, Advice.UNAVAILABLE, Then.RESUME),
  SOURCE_ERROR(1, Advice.FIX, Then.RESUME),
  TOPIC_UNAVAILABLE(1, Advice.UNAVAILABLE, Then.RESUME),
  TOPIC_ERROR(1, Advice.FIX, Then.RESUME),
  WORKFLOW_UNAVAILABLE(1, Advice.UNAVAILABLE, Then.RESUME),
  WORKFLOW_ERROR(1, Advice.FIX, Then.RESUME),
  FUNCTION_UNAVAILABLE(1, "Check the deployment, then run again."),
  EXPORT_FAILED(1, Advice.FIX, Then.RESUME),
  NO_FILES(1, "Check the path and any date in it", Then.REPEAT),
  TABLE_UNSUPPORTED(1, "Do as the message says, or change the table or its mode", Then.REPEAT),
  SCHEMA_MISMATCH(
      1, "`swapload check --verbose` shows which source column goes into which table column."),
  SHARD_CORRUPT(1, Advice.CORRECT_DATA, Then.RESUME),
  SHARD_CHANGED(1, "Wait until nothing is writing to the files", Then.RESUME),
  VALUE_REJECTED(1, Advice.CORRECT_DATA, Then.RESUME),
  DUPLICATE_KEY(1, Advice.CORRECT_DATA, Then.RESUME),
  COUNT_MISMATCH(1, "Find out why the counts differ", Then.REPEAT),
  EMPTY_SOURCE(1, Advice.FORCE),
  CHECK_FAILED(1, Advice.FORCE),
  ORPHAN_ROWS(
      1,
      "Correct the source and start a new run, or correct the foreign key's other table and run"
          + " `swapload resume`."),
  NO_ROLLBACK(1, "To get the earlier rows back, load them with a new run."),
  DEFINITION_CHANGED(1, "Start a new run once no migration or other run is changing the table."),
  PUBLISH_BLOCKED(1, "Remove what blocks the publish, such as an open transaction", Then.RESUME),
  INTERNAL_ERROR(1, "This is probably a bug in swapload. Report it with the output of --verbose.");

  /** What the run that failed has done to the live tables. */
  public enum Live {
    @JsonProperty("unchanged")
    UNCHANGED,
    @JsonProperty("unknown")
    UNKNOWN,
    @JsonProperty("partly_changed")
    PARTLY_CHANGED,
    @JsonProperty("published")
    PUBLISHED
  }

  /** What the user does after the remedy. {@link Operation} turns it into advice. */
  enum Then {
    /** The remedy is the whole advice. */
    NOTHING,
    /** The command has to start from the beginning. */
    REPEAT,
    /** A run can be resumed, and keeps the rows that it has loaded. */
    RESUME
  }

  private static final class Advice {
    static final String UNAVAILABLE = "Check that the service is up and can be reached";
    static final String FIX = "Fix the cause that the message names";
    static final String CORRECT_DATA = "Correct the source, or do as the message says";
    static final String FORCE =
        "Correct the source and run again. If the rows are right, use --force to publish them"
            + " anyway.";
  }

  private final int exitStatus;
  private final String remedy;
  private final Then then;

  ErrorCode(int exitStatus, String advice) {
    this(exitStatus, advice, Then.NOTHING);
  }

  ErrorCode(int exitStatus, String remedy, Then then) {
    this.exitStatus = exitStatus;
    this.remedy = remedy;
    this.then = then;
  }

  public SwaploadException exception(String message) {
    return new SwaploadException(this, message);
  }

  @FormatMethod
  public SwaploadException exception(String format, @Nullable Object... values) {
    return exception(format.formatted(values));
  }

  public SwaploadException exception(@Nullable Throwable cause, String message) {
    return new SwaploadException(this, message, cause);
  }

  @FormatMethod
  public SwaploadException exception(Throwable cause, String format, @Nullable Object... values) {
    return exception(cause, format.formatted(values));
  }

  public Failure failure(String message) {
    return new Failure(this, message);
  }

  @FormatMethod
  public Failure failure(String format, @Nullable Object... values) {
    return failure(format.formatted(values));
  }

  public int exitStatus() {
    return exitStatus;
  }

  /** Returns the advice for a run. {@link Operation} has that for the other commands. */
  public String advice() {
    return Operation.RUN.advice(this);
  }

  String remedy() {
    return remedy;
  }

  Then then() {
    return then;
  }

  public Live live() {
    if (this == AFTER_PUBLISH_FAILED) {
      return Live.PUBLISHED;
    }
    if (this == PARTLY_PUBLISHED) {
      return Live.PARTLY_CHANGED;
    }
    return this == OUTCOME_UNKNOWN || this == INTERRUPTED ? Live.UNKNOWN : Live.UNCHANGED;
  }

  /** Returns whether the same step may succeed if it is simply tried again. */
  public boolean isTransient() {
    return this == DATABASE_UNAVAILABLE
        || this == STORE_UNAVAILABLE
        || this == SOURCE_UNAVAILABLE
        || this == TOPIC_UNAVAILABLE
        || this == WORKFLOW_UNAVAILABLE;
  }
}
