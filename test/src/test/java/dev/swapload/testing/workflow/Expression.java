package dev.swapload.testing.workflow;

import com.fasterxml.jackson.databind.JsonNode;

/** A value that is worked out when its step runs. */
interface Expression {
  JsonNode evaluate(Scope scope);
}
