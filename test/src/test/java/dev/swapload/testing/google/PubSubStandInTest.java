package dev.swapload.testing.google;

import static dev.swapload.testing.google.GoogleStandIns.BUCKET;
import static dev.swapload.testing.google.GoogleStandIns.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.api.gax.core.NoCredentialsProvider;
import com.google.api.gax.grpc.GrpcTransportChannel;
import com.google.api.gax.rpc.FixedTransportChannelProvider;
import com.google.api.gax.rpc.NotFoundException;
import com.google.cloud.pubsub.v1.Publisher;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import com.google.pubsub.v1.PubsubMessage;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PubSubStandInTest {
  private final GoogleStandIns google = new GoogleStandIns();
  private final PushSubscription subscription = google.subscription();
  private final List<LoopbackServer> endpoints = new ArrayList<>();
  private final List<JsonNode> envelopes = new CopyOnWriteArrayList<>();

  @AfterEach
  void stop() {
    google.close();
    endpoints.forEach(LoopbackServer::close);
  }

  @Test
  void publishedMessageArrivesInThePushEnvelope() throws Exception {
    subscription.pushTo(endpoint(() -> 204));

    String id = publishWithGooglesClient(TOPIC);
    subscription.awaitIdle();

    JsonNode envelope = envelopes.get(0);
    assertThat(envelope.path("subscription").asText()).isEqualTo(GoogleStandIns.SUBSCRIPTION);
    assertThat(envelope.at("/message/data").asText()).isEqualTo("d2FrZQ==");
    assertThat(envelope.at("/message/messageId").asText()).isEqualTo(id);
    assertThat(envelope.at("/message/message_id").asText()).isEqualTo(id);
    assertThat(envelope.path("message").has("attributes")).isFalse();
    assertThat(google.pubSub().published()).hasSize(1);
  }

  @Test
  void unknownTopicIsNotFound() {
    assertThatThrownBy(() -> publishWithGooglesClient("projects/test-project/topics/absent"))
        .hasCauseInstanceOf(NotFoundException.class);
  }

  @Test
  void notificationWaitsForAnEndpoint() throws Exception {
    writeShard();
    assertThat(subscription.delivered()).isZero();

    subscription.pushTo(endpoint(() -> 200));
    subscription.awaitIdle();

    assertThat(envelopes.get(0).at("/message/attributes/objectId").asText()).isEqualTo("shard");
  }

  @Test
  void anyOtherAnswerIsRedeliveredAfterAGrowingPause() throws Exception {
    URI slow = endpoint(() -> answerWhenOpen(new CountDownLatch(1)));
    URI[] working = {endpoint(() -> 203), endpoint(() -> 404), endpoint(() -> 202)};
    LoopbackServer stopped = new LoopbackServer(exchange -> {});
    stopped.close();
    subscription.ackDeadline(Duration.ofSeconds(2));
    subscription.pushTo(stopped.uri(), slow, working[0], working[1], working[2]);
    long start = System.nanoTime();

    writeShard();
    subscription.awaitIdle();

    assertThat(subscription.nacked()).isEqualTo(4);
    assertThat(subscription.acknowledged()).isEqualTo(1);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThan(Duration.ofMillis(2000 + 100 + 200 + 400 + 800));
  }

  @Test
  void doubleDeliveryReachesTwoEndpointsAtOnce() throws Exception {
    CountDownLatch first = new CountDownLatch(1);
    CountDownLatch second = new CountDownLatch(1);
    subscription.deliverTwice(true);
    subscription.pushTo(endpoint(() -> meet(first, second)), endpoint(() -> meet(second, first)));

    writeShard();
    subscription.awaitIdle();

    assertThat(subscription.nacked()).isZero();
    assertThat(envelopes).hasSize(2).containsOnly(envelopes.get(0));
  }

  private static int meet(CountDownLatch own, CountDownLatch other) {
    own.countDown();
    return answerWhenOpen(other);
  }

  private static int answerWhenOpen(CountDownLatch latch) {
    return Uninterruptibles.awaitUninterruptibly(latch, Duration.ofSeconds(10)) ? 200 : 500;
  }

  private void writeShard() {
    google.storage().put(BUCKET, "shard", new byte[1]);
  }

  private URI endpoint(IntSupplier status) {
    LoopbackServer server =
        new LoopbackServer(
            exchange -> {
              envelopes.add(new ObjectMapper().readTree(exchange.getRequestBody()));
              new Reply(status.getAsInt(), "").send(exchange);
            });
    endpoints.add(server);
    return server.uri();
  }

  private String publishWithGooglesClient(String topic) throws Exception {
    ManagedChannel channel =
        ManagedChannelBuilder.forTarget(google.environment().get("PUBSUB_EMULATOR_HOST"))
            .usePlaintext()
            .build();
    Publisher publisher =
        Publisher.newBuilder(topic)
            .setEndpoint(google.pubSub().hostAndPort())
            .setChannelProvider(
                FixedTransportChannelProvider.create(GrpcTransportChannel.create(channel)))
            .setCredentialsProvider(NoCredentialsProvider.create())
            .build();
    try {
      return publisher
          .publish(PubsubMessage.newBuilder().setData(ByteString.copyFromUtf8("wake")).build())
          .get();
    } finally {
      publisher.shutdown();
      channel.shutdownNow();
    }
  }
}
