package dev.swapload.error;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user, and so must hold no secret. */
public class SwaploadException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final transient List<String> tables;

  public SwaploadException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public SwaploadException(ErrorCode code, String message, @Nullable Throwable cause) {
    this(code, message, List.of(), cause);
  }

  public SwaploadException(Failure failure, @Nullable Throwable cause) {
    this(failure.code(), failure.message(), failure.tables(), cause);
  }

  private SwaploadException(
      ErrorCode code, String message, List<String> tables, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
    this.tables = tables;
  }

  /** Runs work on one table, and names that table in whatever it throws. */
  public static <T> T inTable(String table, Supplier<T> work) {
    try {
      return work.get();
    } catch (SwaploadException e) {
      throw e.inTable(table);
    }
  }

  /** Returns the failure itself if it has a code, and otherwise wraps it as an INTERNAL_ERROR. */
  public static SwaploadException of(Throwable failure) {
    return failure instanceof SwaploadException coded
        ? coded
        : new SwaploadException(ErrorCode.INTERNAL_ERROR, withOrigin(failure), failure);
  }

  /** The ledger keeps no stack trace, so the message says where a fault of swapload's own arose. */
  private static String withOrigin(Throwable failure) {
    return RowValues.mark(failure.toString())
        + Arrays.stream(failure.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.swapload."))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  List<String> tables() {
    return tables;
  }

  /** Returns the same failure with its place in front, such as "row 7". */
  public SwaploadException at(String place) {
    return new SwaploadException(code, place + ": " + getMessage(), tables, this);
  }

  public SwaploadException inTable(String table) {
    return new SwaploadException(Failure.of(this).inTable(table), this);
  }
}
