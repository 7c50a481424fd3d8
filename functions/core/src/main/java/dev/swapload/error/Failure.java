package dev.swapload.error;

/** An error as the ledger keeps it and the result shows it. */
public record Failure(ErrorCode code, String message) {
  public static Failure of(Throwable thrown) {
    SwaploadException coded = SwaploadException.of(thrown);
    return new Failure(coded.code(), coded.getMessage());
  }

  public SwaploadException toException() {
    return new SwaploadException(code, message);
  }
}
