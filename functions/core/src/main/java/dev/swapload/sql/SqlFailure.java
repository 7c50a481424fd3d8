package dev.swapload.sql;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.sql.SQLException;

/** An error from a database or its driver. */
public final class SqlFailure extends SwaploadException {
  private static final long serialVersionUID = 1L;

  private final String sqlState;
  private final int vendorCode;

  public SqlFailure(ErrorCode code, String message, SQLException cause) {
    super(code, message, cause);
    sqlState = requireNonNullElse(cause.getSQLState(), "");
    vendorCode = cause.getErrorCode();
  }

  public String sqlState() {
    return sqlState;
  }

  public int vendorCode() {
    return vendorCode;
  }
}
