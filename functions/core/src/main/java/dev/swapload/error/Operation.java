package dev.swapload.error;

/**
 * The kind of command that failed. It chooses the advice, because a way out of a failed run, such
 * as resuming it, may not exist for another command.
 */
public enum Operation {
  /** A run of a job file, or its resumption. */
  RUN,
  CHECK,
  /** A run with no job file, which keeps nothing after a failure. */
  LOAD,
  ROLLBACK,
  /** A command that loads and publishes nothing, such as {@code status}. */
  OTHER;

  private static final String NEEDS_A_JOB =
      " If the message names a key that `swapload load` has no flag for, use a job file, which"
          + " `swapload init` drafts.";

  public String advice(ErrorCode code) {
    return switch (this) {
      case RUN ->
          code.then() == ErrorCode.Then.RESUME || code == ErrorCode.INTERRUPTED
              ? again(code) + " `swapload run --resume` keeps the rows that are already loaded."
              : again(code);
      case CHECK -> afterCheck(code);
      case LOAD -> afterLoad(code);
      case ROLLBACK -> afterRollback(code);
      case OTHER -> again(code);
    };
  }

  private static String afterCheck(ErrorCode code) {
    return switch (code) {
      case INVALID_JOB -> "Correct the job file or its environment variables.";
      case SCHEMA_MISMATCH ->
          "Change the table, the source or the job's columns. --verbose shows which source column"
              + " goes into which table column.";
      default -> again(code);
    };
  }

  private static String afterLoad(ErrorCode code) {
    return switch (code) {
      case INVALID_JOB ->
          "Correct the arguments. If a file's extension does not give its format, add --format.";
      case OUTCOME_UNKNOWN ->
          "Run `swapload status` with the database's URL to see whether the table was published.";
      case SCHEMA_MISMATCH -> "Change the table or the files, then try again." + NEEDS_A_JOB;
      case ORPHAN_ROWS -> "Correct the files or the foreign key's other table, then try again.";
      case TABLE_UNSUPPORTED, VALUE_REJECTED, PUBLISH_BLOCKED -> again(code) + NEEDS_A_JOB;
      default -> again(code);
    };
  }

  /** A rollback reads no source, and a new run would not bring the earlier rows back. */
  private static String afterRollback(ErrorCode code) {
    return switch (code) {
      case ORPHAN_ROWS, DUPLICATE_KEY, VALUE_REJECTED, COUNT_MISMATCH ->
          "Correct the live rows that conflict with the earlier ones, then try again.";
      case DEFINITION_CHANGED, TABLE_UNSUPPORTED ->
          "Undo the change to the table and try again, or load the earlier rows with a new run.";
      default -> again(code);
    };
  }

  private static String again(ErrorCode code) {
    return code.then() == ErrorCode.Then.NOTHING
        ? code.remedy()
        : code.remedy() + ", then try again.";
  }
}
