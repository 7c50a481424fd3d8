package dev.swapload.postgres.session;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.sql.SqlFailure;
import java.sql.SQLException;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Gives PostgreSQL's errors a code, by SQLSTATE, and marks the text that may quote a row. */
public final class PostgresErrors {
  public static final Set<String> LOCK_WAIT_FAILED = Set.of("55P03", "57014", "40P01");

  /**
   * These are a lost connection, a rollback, too many connections, a lock timeout, a server that is
   * stopping or starting, and one that is read-only, as it is around a failover.
   */
  private static final Pattern TRANSIENT =
      Pattern.compile("08...|40...|53300|55P03|57P0[1235]|25P03|25006");

  /** The driver uses this for a login that it cannot complete, such as without a password. */
  private static final String LOGIN_REJECTED = "08004";

  private static final String NO_PRIVILEGE = "42501";
  private static final String OUT_OF_MEMORY = "53200";

  private static final Pattern OUTERMOST_FUNCTION =
      Pattern.compile("(?m)^PL/pgSQL function (.+\\(\\)) line .*\\z");
  private static final Pattern QUOTED_VALUE = Pattern.compile(": \".*", Pattern.DOTALL);

  /**
   * The server's messages of these classes name only objects and settings. Those of class 23 keep
   * the row's values in their detail.
   */
  private static final Pattern WITHOUT_VALUES =
      Pattern.compile("(?:08|0A|23|25|28|2B|3D|40|42|53|55|57)...|22001|22012");

  private PostgresErrors() {}

  public static SqlFailure translate(SQLException e) {
    String state = requireNonNullElse(e.getSQLState(), "");
    ServerErrorMessage server = serverMessage(e);
    String message = String.valueOf(server == null ? e.getMessage() : server.getMessage());
    String detail = server == null || server.getDetail() == null ? "" : ". " + server.getDetail();
    if (state.equals("23505") || state.equals("23P01")) {
      return new SqlFailure(ErrorCode.DUPLICATE_KEY, RowValues.mark(message + detail), e);
    }
    UnaryOperator<String> shown = mayQuoteRow(server, state) ? RowValues::mark : text -> text;
    if (state.startsWith("22") || state.startsWith("23")) {
      return new SqlFailure(
          ErrorCode.VALUE_REJECTED, shown.apply(QUOTED_VALUE.matcher(message).replaceFirst("")), e);
    }
    if (state.equals(OUT_OF_MEMORY)
        && server != null
        && requireNonNullElse(server.getHint(), "").contains("max_locks_per_transaction")) {
      return new SqlFailure(
          ErrorCode.DATABASE_ERROR,
          "The server has no room for more locks. Raise max_locks_per_transaction, which needs a"
              + " restart, or split the job (SQLSTATE 53200)",
          e);
    }
    // For a table that lacks a replica identity, only the hint gives the way out.
    String hint =
        server != null && state.equals("55000") && server.getHint() != null
            ? ". " + server.getHint()
            : "";
    boolean isTransient = TRANSIENT.matcher(state).matches() && !state.equals(LOGIN_REJECTED);
    return new SqlFailure(
        isTransient ? ErrorCode.DATABASE_UNAVAILABLE : ErrorCode.DATABASE_ERROR,
        "%s%s (SQLSTATE %s)"
            .formatted(shown.apply(message + detail + hint), deniedFunction(server, state), state),
        e);
  }

  /**
   * A trigger can be denied a table that the job never names, so the message names its function.
   */
  private static String deniedFunction(@Nullable ServerErrorMessage server, String state) {
    if (server == null || !state.equals(NO_PRIVILEGE)) {
      return "";
    }
    Matcher outermost = OUTERMOST_FUNCTION.matcher(requireNonNullElse(server.getWhere(), ""));
    if (!outermost.find()) {
      return "";
    }
    String advice =
        "check_enable_rls".equals(server.getRoutine())
            ? "swapload turns row_security off, so that no policy hides a row from it. To let the"
                + " function follow the policy, run ALTER FUNCTION %1$s SET row_security = on"
            : "A trigger's function runs as the job's user, so grant that user what it needs";
    return (", in function %1$s. " + advice).formatted(outermost.group(1));
  }

  /**
   * A function can raise any text under any SQLSTATE, or build a statement from a row. A lookup by
   * a row's value, such as a cast to regclass, reports the value as a missing object. Such an error
   * has no position, unlike a mistake in the query's text.
   */
  private static boolean mayQuoteRow(@Nullable ServerErrorMessage server, String state) {
    if (server == null) {
      return false;
    }
    if (state.startsWith("42") && !state.equals(NO_PRIVILEGE) && server.getPosition() == 0) {
      return true;
    }
    return !WITHOUT_VALUES.matcher(state).matches()
        || requireNonNullElse(server.getFile(), "").startsWith("pl");
  }

  public static boolean isWorthRetrying(SqlFailure e) {
    return e.code().isTransient() || LOCK_WAIT_FAILED.contains(e.sqlState());
  }

  public static @Nullable ServerErrorMessage serverMessage(@Nullable Throwable e) {
    return e instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
  }
}
