package dev.swapload.report;

import java.net.URI;

/**
 * Where a job's results are posted. It is not part of {@code Job}, so that its URL cannot reach a
 * plan or a digest, and so that a job with a fault elsewhere can still be reported.
 *
 * @param url a secret, since whoever has it can post there
 * @param always whether a run with no error is reported too
 */
public record Webhook(String job, URI url, boolean always) {
  @Override
  public String toString() {
    return "the webhook of " + job;
  }
}
