package dev.swapload.testing.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** Checks on the shape of the YAML. */
final class Syntax {
  private Syntax() {}

  static void allowKeys(JsonNode map, String... allowed) {
    if (!map.isObject()) {
      throw new InvalidWorkflowException("Expected a map, not " + map);
    }
    for (Map.Entry<String, JsonNode> member : map.properties()) {
      if (!List.of(allowed).contains(member.getKey())) {
        throw new InvalidWorkflowException(
            "Unknown key %s; expected one of %s".formatted(member.getKey(), List.of(allowed)));
      }
    }
  }

  static JsonNode required(JsonNode map, String key) {
    if (!map.has(key)) {
      throw new InvalidWorkflowException("Missing key " + key + " in " + map);
    }
    return map.get(key);
  }

  static List<JsonNode> list(JsonNode list, int maxSize) {
    if (!list.isArray() || list.isEmpty() || list.size() > maxSize) {
      throw new InvalidWorkflowException(
          "Expected a list of 1 to %d entries, not %s".formatted(maxSize, list));
    }
    return list.valueStream().toList();
  }

  /** Steps and assignments are both maps with a single key, which is their name. */
  static Map.Entry<String, JsonNode> named(JsonNode map) {
    if (!map.isObject() || map.size() != 1) {
      throw new InvalidWorkflowException("Expected a map with one key, not " + map);
    }
    return map.properties().iterator().next();
  }
}
