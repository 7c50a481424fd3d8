package dev.swapload.gcp.cloudsql;

import static java.util.Objects.requireNonNullElse;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpResponseException;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Route;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Gives an error code to each failure of the Cloud SQL connector. */
final class CloudSqlErrors {
  /**
   * The list has 409, which the API answers during an operation on the instance, such as
   * maintenance.
   */
  private static final Set<Integer> WORTH_WAITING = Set.of(408, 409, 429, 500, 502, 503, 504);

  private CloudSqlErrors() {}

  /** Returns nothing if the connector has done its part, and the failure is the database's. */
  static Optional<SwaploadException> translate(Throwable failure, Route.CloudSql route) {
    // Only the root is kept: the connector prints the credentials in what it wraps around it.
    Throwable root = ExceptionUtils.getRootCause(failure);
    if (ExceptionUtils.stream(failure).noneMatch(CloudSqlErrors::aroseInConnector)) {
      return Optional.empty();
    }
    HttpResponseException reply =
        ExceptionUtils.throwableOfType(failure, HttpResponseException.class);
    if (reply != null) {
      return Optional.of(refused(reply, route));
    }
    // A retry also helps after a certificate rotation, since the connector then fetches a new one.
    if (ExceptionUtils.indexOfType(failure, IOException.class) >= 0) {
      return Optional.of(unreachable(root.toString(), root));
    }
    return Optional.of(
        ErrorCode.DATABASE_ERROR.exception(
            root, root.getMessage() + " Check target.cloud_sql against the instance."));
  }

  static SwaploadException unreachable(String reason, Throwable cause) {
    return ErrorCode.DATABASE_UNAVAILABLE.exception(
        cause,
        "the instance or the Cloud SQL Admin API cannot be reached (%s). If this lasts, check that"
            + " the instance is running, and that this machine can reach port 3307 of the address"
            + " that cloud_sql.ip selects.",
        reason);
  }

  private static SwaploadException refused(HttpResponseException reply, Route.CloudSql route) {
    int status = reply.getStatusCode();
    String answer = "Google answered %d: %s".formatted(status, words(reply));
    if (WORTH_WAITING.contains(status)) {
      return ErrorCode.DATABASE_UNAVAILABLE.exception(reply, answer);
    }
    String remedy;
    if (reply instanceof GoogleJsonResponseException) {
      remedy =
          "Check cloud_sql.instance, that the instance is running, that sqladmin.googleapis.com is enabled, and that %s has roles/cloudsql.client."
              .formatted(requireNonNullElse(route.impersonate(), "the caller"));
    } else if (route.impersonate() != null) {
      remedy =
          "Check the caller's credentials, that iamcredentials.googleapis.com is enabled, and that the caller has roles/iam.serviceAccountTokenCreator on %s."
              .formatted(route.impersonate());
    } else {
      remedy = "Check the caller's credentials.";
    }
    return ErrorCode.DATABASE_ERROR.exception(reply, answer + " " + remedy);
  }

  private static String words(HttpResponseException reply) {
    if (reply instanceof GoogleJsonResponseException json && json.getDetails() != null) {
      return String.valueOf(json.getDetails().getMessage());
    }
    return requireNonNullElse(reply.getContent(), "").replaceAll("\\s+", " ").strip();
  }

  /**
   * The connector throws the JDK's types or hidden ones, and the drivers wrap them like their own.
   */
  private static boolean aroseInConnector(Throwable cause) {
    return Arrays.stream(cause.getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith("com.google.cloud.sql."));
  }
}
