package dev.swapload.error;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * An error as the ledger keeps it and the result shows it.
 *
 * @param tables the job's tables that it is about, if any
 * @param advice what to do next, which the ledger does not keep
 */
@JsonIgnoreProperties(value = "live", allowGetters = true)
public record Failure(
    ErrorCode code,
    String message,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> tables,
    String advice) {
  /**
   * Finds the password in a URL. A user may give a URL where a path is expected, and a message then
   * repeats it with only one slash.
   */
  private static final Pattern PASSWORD = Pattern.compile("(:/{1,2}[^:/\\s]*:)\\S*@");

  public Failure {
    message = PASSWORD.matcher(message).replaceAll("$1***@");
    tables = requireNonNullElse(tables, List.of());
    advice = requireNonNullElse(advice, code.advice());
  }

  public Failure(ErrorCode code, String message, List<String> tables) {
    this(code, message, tables, code.advice());
  }

  public Failure(ErrorCode code, String message) {
    this(code, message, List.of());
  }

  /**
   * Joins failures into one, with the first one's code, a line for each message, and the ending.
   */
  public static Failure joined(List<Failure> all, String ending) {
    return new Failure(
        all.get(0).code(),
        all.stream().map(Failure::message).collect(joining("\n", "", ending)),
        all.stream().flatMap(each -> each.tables().stream()).distinct().toList());
  }

  /** Returns the stack trace without the messages, since a driver's may quote a row or a login. */
  public static String stackTrace(Throwable thrown) {
    return ExceptionUtils.getThrowableList(thrown).stream()
        .map(
            cause ->
                Stream.of(cause.getStackTrace())
                    .map(frame -> "\n\tat " + frame)
                    .collect(joining("", cause.getClass().getName(), "")))
        .collect(joining("\nCaused by: "));
  }

  public static Failure of(Throwable thrown) {
    SwaploadException coded = SwaploadException.of(thrown);
    return new Failure(coded.code(), coded.getMessage(), coded.tables());
  }

  @JsonProperty
  public ErrorCode.Live live() {
    return code.live();
  }

  /** Returns the failure with the advice that fits this operation. */
  public Failure after(Operation operation) {
    return new Failure(code, message, tables, operation.advice(code));
  }

  /** Says in a sentence what has become of the live tables. */
  public String consequence() {
    return switch (live()) {
      case UNCHANGED -> "This has not changed the live tables.";
      case UNKNOWN ->
          code == ErrorCode.INTERRUPTED
              ? "The live tables have changed only if a publish had begun."
              : "The tables may or may not have been published.";
      case PUBLISHED -> "The tables are published and stay live.";
      case PARTLY_CHANGED -> "Some of the live tables have changed.";
    };
  }

  public Failure inTable(String table) {
    return new Failure(code, "Table " + table + ": " + message, List.of(table));
  }

  public SwaploadException toException() {
    return new SwaploadException(this, null);
  }
}
