package dev.swapload.testing.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** A call to one of Google's JSON APIs, made directly or inside a batch. */
record ApiRequest(String method, String path, Map<String, String> query, String body) {
  private static final Set<String> STANDARD_PARAMETERS = Set.of("alt", "fields", "prettyPrint");

  static ApiRequest read(HttpExchange exchange) throws IOException {
    InputStream body = exchange.getRequestBody();
    if ("gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"))) {
      body = new GZIPInputStream(body);
    }
    return of(
        exchange.getRequestMethod(),
        exchange.getRequestURI(),
        new String(body.readAllBytes(), UTF_8));
  }

  static ApiRequest of(String method, URI uri, String body) {
    Map<String, String> query = new HashMap<>();
    if (uri.getRawQuery() != null) {
      for (String pair : uri.getRawQuery().split("&", -1)) {
        String[] parts = pair.split("=", 2);
        query.put(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return new ApiRequest(method, uri.getPath(), query, body);
  }

  /** Refuses any other parameter, since ignoring it would answer a different question. */
  void allowOnly(String... parameters) {
    for (String name : query.keySet()) {
      if (!STANDARD_PARAMETERS.contains(name) && !List.of(parameters).contains(name)) {
        throw ApiError.invalid("The stand-in does not take the parameter " + name);
      }
    }
  }

  /** Drops the members that a {@code fields} parameter does not name. */
  ObjectNode selectFields(ObjectNode resource) {
    String fields = query.get("fields");
    return fields == null ? resource : resource.retain(fields.split("\\W+", -1));
  }

  ApiError unknownMethod() {
    return ApiError.invalid("The stand-in does not serve %s %s".formatted(method, path));
  }
}
