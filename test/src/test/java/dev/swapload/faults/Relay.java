package dev.swapload.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes Pub/Sub's pushes in the loaders' place, and repeats, delays or loses some of them. */
final class Relay implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<URI> loaders;
  private final List<String> delayed = new ArrayList<>();
  private final List<CompletableFuture<HttpResponse<String>>> sent = new ArrayList<>();
  private final Set<Fault> struck = new TreeSet<>();
  private Iterator<Optional<Fault>> fates = Collections.emptyIterator();
  private @Nullable String job;

  Relay(List<URI> loaders) throws IOException {
    this.loaders = loaders;
    server.createContext("/", this::take);
    server.start();
  }

  URI uri() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  /** Passes on this job's messages alone. The first ones meet these fates, in order. */
  synchronized void serve(String job, List<Optional<Fault>> fates) {
    this.job = job;
    this.fates = fates.iterator();
    struck.clear();
    sent.clear();
    delayed.clear();
  }

  /** Delivers the late messages, and returns the faults that struck once all are acknowledged. */
  Set<Fault> finish() throws Exception {
    synchronized (this) {
      job = null;
      delayed.forEach(this::deliver);
    }
    for (CompletableFuture<HttpResponse<String>> reply : sent) {
      assertThat(Background.await("a loader", reply).statusCode())
          .as("a loader's answer")
          .isEqualTo(204);
    }
    return Set.copyOf(struck);
  }

  CompletableFuture<HttpResponse<String>> post(URI function, String body) {
    return client.sendAsync(
        HttpRequest.newBuilder(function).POST(HttpRequest.BodyPublishers.ofString(body)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private synchronized void take(HttpExchange exchange) throws IOException {
    String message = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (job != null && message.contains(job)) {
      Fault fate = fates.hasNext() ? fates.next().orElse(null) : null;
      if (fate != null) {
        struck.add(fate);
      }
      if (fate == Fault.LATE_MESSAGES) {
        delayed.add(message);
      } else if (fate == Fault.DUPLICATE_MESSAGES) {
        loaders.forEach(each -> deliver(message));
      } else if (fate == null) {
        deliver(message);
      }
    }
    exchange.sendResponseHeaders(204, -1);
    exchange.close();
  }

  private void deliver(String message) {
    sent.add(post(loaders.get(sent.size() % loaders.size()), message));
  }
}
