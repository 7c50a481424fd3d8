package dev.swapload.gcp;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.BigQueryException;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.source.ExportStatus;
import java.util.Set;

/** Says which of BigQuery's errors are worth another request, and which another job. */
final class BigQueryErrors {
  private static final Set<String> RETRY_REQUEST =
      Set.of("backendError", "internalError", "rateLimitExceeded");
  private static final Set<String> RETRY_JOB =
      Set.of(
          "backendError",
          "internalError",
          "rateLimitExceeded",
          "jobBackendError",
          "jobInternalError",
          "jobRateLimitExceeded",
          "tableUnavailable");

  private BigQueryErrors() {}

  static SwaploadException ofRequest(BigQueryException e) {
    int status = e.getCode();
    boolean again =
        status < 400
            || status >= 500
            || status == 429
            || RETRY_REQUEST.contains(requireNonNullElse(e.getReason(), ""));
    return new SwaploadException(
        again ? ErrorCode.SOURCE_UNAVAILABLE : ErrorCode.SOURCE_ERROR,
        "BigQuery: " + e.getMessage(),
        e);
  }

  static ExportStatus.Failed ofJob(BigQueryError error) {
    String reason = requireNonNullElse(error.getReason(), "unknown");
    return new ExportStatus.Failed(
        error.getMessage() + " (" + reason + ")", RETRY_JOB.contains(reason));
  }
}
