package dev.swapload.testing.google;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A failure as Google's JSON APIs report it, in a reply or in a job's status. */
final class ApiError extends RuntimeException {
  private final int status;
  private final String reason;

  ApiError(int status, String reason, String message) {
    super(message);
    this.status = status;
    this.reason = reason;
  }

  static ApiError notFound(String message) {
    return new ApiError(404, "notFound", message);
  }

  static ApiError invalid(String message) {
    return new ApiError(400, "invalid", message);
  }

  static ApiError invalidQuery(String message) {
    return new ApiError(400, "invalidQuery", message);
  }

  static ApiError unavailable() {
    return new ApiError(503, "backendError", "The service is currently unavailable.");
  }

  ObjectNode detail() {
    return Reply.object().put("reason", reason).put("message", getMessage());
  }

  Reply reply() {
    ObjectNode body = Reply.object();
    body.putObject("error")
        .put("code", status)
        .put("message", getMessage())
        .putArray("errors")
        .add(detail().put("domain", "global"));
    return new Reply(status, body.toString());
  }
}
