package dev.swapload.report;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.util.Json;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Posts a run's result to the job's webhook, once. Nothing that goes wrong here changes the result.
 */
public record Notifier(Webhook webhook, Duration timeLimit) {
  public Notifier(Webhook webhook) {
    this(webhook, Duration.ofSeconds(10));
  }

  /** Posts the result if the job asks for it. Returns a warning if the post failed. */
  public Optional<String> post(RunResult result) {
    if (result.error() == null
        && (!webhook.always() || result.state() == RunResult.State.SKIPPED)) {
      return Optional.empty();
    }
    return send(ChatText.of(webhook.job(), result))
        .map(cause -> "The webhook in notify.url " + cause + ".");
  }

  /**
   * Returns what went wrong. The client's messages and the reply's body may repeat the URL, so
   * neither is shown.
   */
  private Optional<String> send(String text) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(webhook.url())
              .version(HttpClient.Version.HTTP_1_1)
              .header("Content-Type", "application/json; charset=UTF-8")
              // Slack and Google Chat have only this field in common, and Google Chat refuses any
              // that it does not know.
              .POST(HttpRequest.BodyPublishers.ofString(Json.write(Map.of("text", text))))
              .build();
      int status = exchange(request);
      return status / 100 == 2
          ? Optional.empty()
          : Optional.of("answered with HTTP status " + status);
    } catch (TimeoutException e) {
      return Optional.of("did not answer within %d s".formatted(timeLimit.toSeconds()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("had not answered when swapload was interrupted");
    } catch (ExecutionException | RuntimeException e) {
      return Optional.of(
          "could not be reached (%s)"
              .formatted(requireNonNullElse(e.getCause(), e).getClass().getSimpleName()));
    }
  }

  /** A request's own timeout ends at the reply's headers, so the whole exchange is timed here. */
  private int exchange(HttpRequest request)
      throws InterruptedException, ExecutionException, TimeoutException {
    CompletableFuture<HttpResponse<Void>> reply =
        HttpClient.newBuilder()
            .followRedirects(HttpClient.Redirect.NEVER)
            .build()
            .sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      return reply.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS).statusCode();
    } finally {
      reply.cancel(true);
    }
  }
}
