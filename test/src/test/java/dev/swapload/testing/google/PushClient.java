package dev.swapload.testing.google;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.util.Timestamps;
import com.google.pubsub.v1.PubsubMessage;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Posts a message to an endpoint in Pub/Sub's envelope. */
final class PushClient {
  private static final Set<Integer> ACKNOWLEDGING = Set.of(102, 200, 201, 202, 204);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String subscription;

  PushClient(String subscription) {
    this.subscription = subscription;
  }

  /** Completes with whether the endpoint acknowledged before the deadline. */
  CompletableFuture<Boolean> push(PubsubMessage message, URI endpoint, Duration ackDeadline) {
    HttpRequest request =
        HttpRequest.newBuilder(endpoint)
            .timeout(ackDeadline)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(envelope(message).toString()))
            .build();
    return http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
        .handle(
            (response, failure) ->
                failure == null && ACKNOWLEDGING.contains(response.statusCode()));
  }

  private ObjectNode envelope(PubsubMessage message) {
    ObjectNode envelope = Reply.object();
    ObjectNode body = envelope.putObject("message");
    message
        .getAttributesMap()
        .forEach((name, value) -> body.withObjectProperty("attributes").put(name, value));
    if (!message.getData().isEmpty()) {
      body.put("data", message.getData().toByteArray());
    }
    String publishTime = Timestamps.toString(message.getPublishTime());
    body.put("messageId", message.getMessageId())
        .put("message_id", message.getMessageId())
        .put("publishTime", publishTime)
        .put("publish_time", publishTime);
    return envelope.put("subscription", subscription);
  }
}
