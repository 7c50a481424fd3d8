package dev.swapload.testing.workflow;

import static dev.swapload.testing.workflow.Syntax.allowKeys;
import static dev.swapload.testing.workflow.Syntax.required;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** A {@code retry} block whose predicate is a subworkflow. Delays are in seconds. */
record RetryPolicy(
    Subworkflow predicate, int maxRetries, int initialDelay, int maxDelay, int multiplier) {

  static RetryPolicy parse(JsonNode retry, Map<String, Subworkflow> subworkflows) {
    allowKeys(retry, "predicate", "max_retries", "backoff");
    JsonNode backoff = required(retry, "backoff");
    allowKeys(backoff, "initial_delay", "max_delay", "multiplier");
    String reference = required(retry, "predicate").asText();
    Subworkflow predicate =
        subworkflows.entrySet().stream()
            .filter(named -> reference.equals("${" + named.getKey() + "}"))
            .map(Map.Entry::getValue)
            .filter(subworkflow -> subworkflow.parameters().size() == 1)
            .findFirst()
            .orElseThrow(() -> new InvalidWorkflowException("Unknown predicate " + reference));
    return new RetryPolicy(
        predicate,
        integer(retry, "max_retries"),
        integer(backoff, "initial_delay"),
        integer(backoff, "max_delay"),
        integer(backoff, "multiplier"));
  }

  Step around(Step attempt) {
    return scope -> {
      long delay = initialDelay;
      for (int retries = 0; ; retries++) {
        try {
          return attempt.run(scope);
        } catch (Raised e) {
          if (retries == maxRetries
              || !Operators.isTrue(predicate.call(scope, List.of(e.value())))) {
            throw e;
          }
        }
        scope.execution().countStep();
        scope.execution().sleep((double) delay);
        delay = Math.min(maxDelay, delay * multiplier);
      }
    };
  }

  private static int integer(JsonNode map, String key) {
    if (!required(map, key).isInt()) {
      throw new InvalidWorkflowException(key + " must be an integer");
    }
    return map.get(key).intValue();
  }
}
