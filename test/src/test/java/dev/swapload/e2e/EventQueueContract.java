package dev.swapload.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.pubsub.v1.PubsubMessage;
import dev.swapload.testing.google.Gate;
import dev.swapload.testing.google.WorkflowsStandIn;
import dev.swapload.util.Json;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How events become runs, which the ledger of either engine decides. */
abstract class EventQueueContract extends TriggerFixture {
  @Test
  void aBurstGivesOneRunAndEventsDuringItOneMore() throws Exception {
    Gate export = deployTriggers("{tables: '*', quiet: 1h}").holdAfter(0);
    events.deliverTwice(true);

    deliver(
        IntStream.range(0, 12)
            .mapToObj(i -> change("t" + i, "e" + i))
            .toArray(PubsubMessage[]::new));
    assertThat(triggered()).hasSize(1);
    assertThat(askAsWaiter(0)).isEqualTo("waiting");
    assertThat(exports()).isEmpty();

    deploy("tables: {orders: }\ntriggers: {tables: '*', quiet: 1h, max_wait: 1ms}");
    export.awaitHeld();
    putTable("orders", Orders.source(7));
    deliver(change("orders", "late-1"));
    assertThat(askAsWaiter(1)).isEqualTo("waiting");
    deliver(change("orders", "late-2"), change("t0", "e0"));
    export.release();

    assertThat(assertReturns("published", triggered().get(0)).at("/tables/0/rows").asInt())
        .isEqualTo(3);
    assertPublishesOrders(7, triggered().get(1));
    assertThat(triggered()).hasSize(2);
    assertThat(logged("events served"))
        .extracting(line -> line.field("message"))
        .containsExactly("events served by this run: 12", "events served by this run: 2");
  }

  private String askAsWaiter(int number) throws IOException, InterruptedException {
    WorkflowsStandIn.Started waiter = cloud.workflows().executionsOf(db.name()).get(number);
    String reply =
        cloud
            .exporter()
            .post(Map.of("execution", waiter.id(), "argument", waiter.argument()))
            .body();
    return Json.read(reply, JsonNode.class).path("state").asText();
  }
}
