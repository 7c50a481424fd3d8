package dev.swapload.testing.workflow;

/** The file would not deploy, or uses something outside the subset that the runner knows. */
public final class InvalidWorkflowException extends RuntimeException {
  InvalidWorkflowException(String message) {
    super(message);
  }
}
