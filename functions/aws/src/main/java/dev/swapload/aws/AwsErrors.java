package dev.swapload.aws;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.io.UncheckedIOException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Turns what an AWS client throws into a failure with a code. A message never quotes a request. */
public final class AwsErrors {
  /** These come with a status of 400 or 409, and yet the same request can succeed later. */
  private static final Set<String> TRANSIENT_CODES =
      Set.of(
          "RequestTimeout",
          "BadDigest",
          "IncompleteBody",
          "ConditionalRequestConflict",
          "OperationAborted",
          "IDPCommunicationError");

  private AwsErrors() {}

  /**
   * Translates any exception of a call, including one from its login.
   *
   * @param action such as "Cannot list s3://bucket/folder/"
   */
  public static SwaploadException translate(
      String action, RuntimeException e, ErrorCode refused, ErrorCode unavailable) {
    AwsLogin.Failed login = ExceptionUtils.throwableOfType(e, AwsLogin.Failed.class);
    if (login != null) {
      return new SwaploadException(
          login.isTransient ? unavailable : refused, action + ": " + login.getMessage(), e);
    }
    if (e instanceof SdkException failure) {
      return new SwaploadException(
          isTransient(failure) ? unavailable : refused, action + ": " + reason(failure), e);
    }
    if (e instanceof UncheckedIOException) {
      return new SwaploadException(unavailable, action + ": " + e.getMessage(), e);
    }
    return SwaploadException.of(e);
  }

  /** Returns AWS's name for the error, such as "NoSuchBucket", or an empty text if it gave none. */
  public static String code(RuntimeException e) {
    return e instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
        ? Objects.toString(refusal.awsErrorDetails().errorCode(), "")
        : "";
  }

  /** Returns the HTTP status, or 0 if no answer came. */
  public static int status(RuntimeException e) {
    return e instanceof AwsServiceException refusal ? refusal.statusCode() : 0;
  }

  static boolean isTransient(SdkException e) {
    if (e instanceof AwsServiceException refusal) {
      int status = refusal.statusCode();
      // An upload's completion can fail after its status of 200 was sent.
      return status == 200
          || status == 408
          || (status >= 500 && status != 501)
          || refusal.isThrottlingException()
          || TRANSIENT_CODES.contains(code(e));
    }
    return ExceptionUtils.throwableOfType(e, CertificateException.class) == null;
  }

  static String reason(SdkException e) {
    String reason;
    if (e instanceof AwsServiceException refusal) {
      AwsErrorDetails details = refusal.awsErrorDetails();
      reason =
          details == null || details.errorMessage() == null
              ? "HTTP status " + refusal.statusCode()
              : code(e) + ": " + details.errorMessage();
    } else {
      reason = ExceptionUtils.getRootCauseMessage(e);
    }
    return reason.lines().findFirst().orElse("").replaceFirst("\\.?$", ".");
  }
}
