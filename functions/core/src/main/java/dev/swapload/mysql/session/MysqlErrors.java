package dev.swapload.mysql.session;

import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.exceptions.UnableToConnectException;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.sql.SqlFailure;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Gives MySQL's errors a code, by their number or SQLSTATE. */
public final class MysqlErrors {
  public static final Set<Integer> DUPLICATE_INDEX_NAME = Set.of(1061);
  private static final int DUPLICATE_ENTRY = 1062;
  private static final int DATABASE_DENIED = 1044;

  /** InnoDB cannot log a write under READ COMMITTED as a statement. */
  private static final int UNLOGGABLE = 1665;

  static final Set<Integer> NO_SUCH_THREAD = Set.of(1094);
  public static final Set<Integer> NEEDS_PRIVILEGE = Set.of(1227);
  public static final Set<Integer> QUERY_TIMEOUT = Set.of(3024);

  /** These errors report a variable that the server lacks or reserves for administrators. */
  public static final Set<Integer> UNAVAILABLE_SETTING = Set.of(1193, 1227);

  /** These deny access to a database, and a command on a table. */
  public static final Set<Integer> DENIED = Set.of(DATABASE_DENIED, 1142);

  /** These errors report a duplicate name of a foreign key and of a check constraint. */
  public static final Set<Integer> DUPLICATE_CONSTRAINT_NAME = Set.of(1826, 3822);

  /** These are a lock wait timeout, a deadlock, and KILL QUERY. */
  public static final Set<Integer> LOCK_WAIT_FAILED = Set.of(1205, 1213, 1317);

  /**
   * The first three errors report a connection limit, and the rest a shutdown, a killed session and
   * an idle timeout.
   */
  private static final Set<Integer> NO_CONNECTION = Set.of(1040, 1203, 1226, 1053, 3169, 4031);

  /**
   * The first four errors report a read-only server, as around a failover, and the last offline
   * mode.
   */
  private static final Set<Integer> NO_WRITES = Set.of(1290, 1792, 1836, 1874, 3032);

  /** SIGNAL raises these unless it names a number: a warning, "not found" and an error. */
  private static final Set<Integer> SIGNALLED = Set.of(1642, 1643, 1644);

  /** The messages of these errors name a column or a constraint, and no value. */
  private static final Set<Integer> WITHOUT_VALUES =
      Set.of(1048, 1263, 1264, 1265, 1364, 1406, 1451, 1452, 3819);

  /** The messages of these classes are about a login, a database, syntax or rights. */
  private static final Pattern STATES_WITHOUT_VALUES = Pattern.compile("(?:28|3D|42)...");

  private static final Pattern QUOTED_VALUE =
      Pattern.compile("(?<=value|string): '.*'(?= for |$)", Pattern.DOTALL);

  private MysqlErrors() {}

  public static SqlFailure translate(SQLException e) {
    String state = requireNonNullElse(e.getSQLState(), "");
    int number = e.getErrorCode();
    String message = String.valueOf(e.getMessage());
    if (e.getCause() instanceof UnableToConnectException
        && ExceptionUtils.indexOfType(e, IOException.class) < 0) {
      // The server answered, but cannot do what the driver needs, such as TLS.
      return new SqlFailure(ErrorCode.DATABASE_ERROR, message, e);
    }
    if ((SIGNALLED.contains(number) && !state.startsWith("22")) || state.equals("45000")) {
      return new SqlFailure(ErrorCode.DATABASE_ERROR, numbered(number, RowValues.mark(message)), e);
    }
    if (number == UNLOGGABLE) {
      return new SqlFailure(
          ErrorCode.DATABASE_ERROR, numbered(number, MysqlServerSettings.STATEMENT_FORMAT), e);
    }
    if (NO_WRITES.contains(number)) {
      return new SqlFailure(ErrorCode.DATABASE_UNAVAILABLE, numbered(number, message), e);
    }
    if (state.startsWith("08")
        || NO_CONNECTION.contains(number)
        || LOCK_WAIT_FAILED.contains(number)) {

      String cause =
          e.getCause() == null || e.getCause().getCause() == null
              ? ""
              : ": " + firstLine(ExceptionUtils.getRootCause(e));
      return new SqlFailure(ErrorCode.DATABASE_UNAVAILABLE, firstLine(e) + cause, e);
    }
    if (number == DUPLICATE_ENTRY || state.startsWith("22")) {
      return new SqlFailure(codeOfRejection(number), describe(number, message), e);
    }
    return new SqlFailure(
        ErrorCode.DATABASE_ERROR,
        STATES_WITHOUT_VALUES.matcher(state).matches()
            ? numbered(number, message)
            : describe(number, message),
        e);
  }

  /** The server refuses a user who has no right on the database, before any can be probed. */
  public static SqlFailure translateLogin(SQLException e) {
    return e.getErrorCode() == DATABASE_DENIED
        ? new SqlFailure(
            ErrorCode.DATABASE_ERROR,
            numbered(DATABASE_DENIED, String.valueOf(e.getMessage()))
                + ". Check the database's name, and grant the user SELECT on it. `swapload check`"
                + " then prints the other grants.",
            e)
        : translate(e);
  }

  /** Returns the work's result, or empty if it fails with one of these error numbers. */
  public static <T> Optional<T> unless(Set<Integer> numbers, Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (SqlFailure e) {
      if (!numbers.contains(e.vendorCode())) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Returns false if the work fails with one of these error numbers. */
  public static boolean succeeds(Runnable work, Set<Integer> numbers) {
    Supplier<Boolean> run =
        () -> {
          work.run();
          return true;
        };
    return unless(numbers, run).isPresent();
  }

  public static ErrorCode codeOfRejection(int number) {
    return number == DUPLICATE_ENTRY ? ErrorCode.DUPLICATE_KEY : ErrorCode.VALUE_REJECTED;
  }

  /** Leaves out a rejected value, and marks a text that may still quote a row. */
  public static String describe(int number, String message) {
    String text = QUOTED_VALUE.matcher(message).replaceFirst("");
    return numbered(number, WITHOUT_VALUES.contains(number) ? text : RowValues.mark(text));
  }

  private static String numbered(int number, String text) {
    return text + " (MySQL " + number + ")";
  }

  /** The driver's further lines only count the milliseconds since the last packet. */
  private static String firstLine(Throwable e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }
}
