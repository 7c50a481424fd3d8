package dev.swapload.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.sql.SqlFailure;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Gives PostgreSQL's errors a code, by SQLSTATE, and a message that shows no value but a key. */
final class PostgresErrors {
  static final Set<String> LOCK_NOT_HAD = Set.of("55P03", "57014", "40P01");

  /**
   * Connection, rollback, too many connections, lock timeout, ended by the server or not yet let
   * in, and read-only, as a server is around a failover.
   */
  private static final Pattern TRANSIENT =
      Pattern.compile("08...|40...|53300|55P03|57P0[1235]|25P03|25006");

  /** The driver's own state for a login that it cannot complete, such as without a password. */
  private static final String LOGIN_REJECTED = "08004";

  private static final Pattern QUOTED_VALUE = Pattern.compile(": \".*", Pattern.DOTALL);

  private PostgresErrors() {}

  static SqlFailure translate(SQLException e) {
    String state = requireNonNullElse(e.getSQLState(), "");
    ServerErrorMessage server = serverMessage(e);
    String message = String.valueOf(server == null ? e.getMessage() : server.getMessage());
    String detail = server == null || server.getDetail() == null ? "" : ". " + server.getDetail();
    if (state.equals("23505") || state.equals("23P01")) {
      return new SqlFailure(ErrorCode.DUPLICATE_KEY, message + detail, e);
    }
    if (state.startsWith("22") || state.startsWith("23")) {
      return new SqlFailure(
          ErrorCode.VALUE_REJECTED, QUOTED_VALUE.matcher(message).replaceFirst(""), e);
    }
    boolean isTransient = TRANSIENT.matcher(state).matches() && !state.equals(LOGIN_REJECTED);
    return new SqlFailure(
        isTransient ? ErrorCode.DATABASE_UNAVAILABLE : ErrorCode.DATABASE_ERROR,
        "%s%s (SQLSTATE %s)".formatted(message, detail, state),
        e);
  }

  static @Nullable ServerErrorMessage serverMessage(@Nullable Throwable e) {
    return e instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
  }
}
