package dev.swapload.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.pubsub.v1.PubsubMessage;
import dev.swapload.testing.google.ExportFaults;
import dev.swapload.testing.google.GoogleEvents;
import dev.swapload.testing.google.PushSubscription;
import dev.swapload.testing.google.WorkflowsStandIn;
import dev.swapload.testing.workflow.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The Trigger function behind a topic of the test's own. */
abstract class TriggerFixture extends ServerlessFixture {
  FunctionProcess trigger;
  PushSubscription events;

  @BeforeEach
  final void subscribe() throws IOException, InterruptedException {
    trigger = cloud.trigger();
    google.pubSub().createTopic(topic());
    events = google.pubSub().subscribe(topic(), "projects/test-project/subscriptions/" + db.name());
    events.pushTo(trigger.uri());
  }

  @AfterEach
  final void unsubscribe() {
    events.pushTo();
    triggered().forEach(execution -> execution.cancel(true));
  }

  /** Deploys a job of the one table {@code orders}, and returns the faults of its exports. */
  final ExportFaults deployTriggers(String triggers) throws IOException {
    deploy("tables: {orders: }\ntriggers: " + triggers);
    return putTable("orders", Orders.source(3));
  }

  /** Returns when all of them are acknowledged. */
  final void deliver(PubsubMessage... messages) throws InterruptedException {
    Stream.of(messages).forEach(this::publish);
    events.awaitIdle();
  }

  final void publish(PubsubMessage message) {
    google.pubSub().publish(topic(), message);
  }

  final PubsubMessage change(String table, String insertId) {
    return GoogleEvents.fromSink(
        GoogleEvents.auditEntry("tableDataChange", db.name(), table, insertId));
  }

  final void fireSchedule(String time) throws IOException, InterruptedException {
    assertThat(
            trigger
                .post("?job=" + db.name(), GoogleEvents.schedulerHeaders(time), Map.of())
                .statusCode())
        .isEqualTo(204);
  }

  final List<Future<Outcome>> triggered() {
    return cloud.workflows().executionsOf(db.name()).stream()
        .map(WorkflowsStandIn.Started::outcome)
        .toList();
  }

  final void assertOneRunPublishes() throws ExecutionException, InterruptedException {
    assertThat(triggered()).hasSize(1);
    assertPublishesOrders(3, triggered().get(0));
    assertThat(exports()).hasSize(1);
  }

  private String topic() {
    return "projects/test-project/topics/" + db.name();
  }
}
