package dev.swapload.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.sql.SqlFailure;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives MySQL's errors a code, by their number or SQLSTATE. */
final class MysqlErrors {
  static final int DUPLICATE_INDEX_NAME = 1061;
  static final int DUPLICATE_ENTRY = 1062;
  static final int NO_SUCH_THREAD = 1094;
  static final int NEEDS_PRIVILEGE = 1227;

  /** Lock wait timeout, deadlock, and KILL QUERY. */
  static final Set<Integer> LOCK_NOT_HAD = Set.of(1205, 1213, 1317);

  /** Too many connections in three forms, shutdown, killed, and idle for too long. */
  private static final Set<Integer> NO_CONNECTION = Set.of(1040, 1203, 1226, 1053, 3169, 4031);

  private static final Pattern QUOTED_VALUE =
      Pattern.compile("(?<=value|string): '.*'(?= for |$)", Pattern.DOTALL);

  private MysqlErrors() {}

  static SqlFailure translate(SQLException e) {
    String state = requireNonNullElse(e.getSQLState(), "");
    int number = e.getErrorCode();
    String message = String.valueOf(e.getMessage());
    if (state.startsWith("08") || NO_CONNECTION.contains(number) || LOCK_NOT_HAD.contains(number)) {
      // The driver's further lines only count the milliseconds since the last packet.
      String cause =
          e.getCause() == null || e.getCause().getCause() == null
              ? ""
              : ": " + e.getCause().getCause().getMessage();
      return new SqlFailure(
          ErrorCode.DATABASE_UNAVAILABLE, message.lines().findFirst().orElse("") + cause, e);
    }
    if (number == DUPLICATE_ENTRY || state.startsWith("22")) {
      return new SqlFailure(codeOfRejection(number), describe(number, message), e);
    }
    return new SqlFailure(ErrorCode.DATABASE_ERROR, describe(number, message), e);
  }

  static ErrorCode codeOfRejection(int number) {
    return number == DUPLICATE_ENTRY ? ErrorCode.DUPLICATE_KEY : ErrorCode.VALUE_REJECTED;
  }

  /** Shows no value but a key. */
  static String describe(int number, String message) {
    return QUOTED_VALUE.matcher(message).replaceFirst("") + " (MySQL " + number + ")";
  }
}
