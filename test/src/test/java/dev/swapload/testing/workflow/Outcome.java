package dev.swapload.testing.workflow;

import com.fasterxml.jackson.databind.JsonNode;

/** How an execution ended: {@code value} is what it returned if it succeeded, or else raised. */
public record Outcome(boolean succeeded, JsonNode value) {}
