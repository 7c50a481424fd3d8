package dev.swapload.testing.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import java.util.Map;

/** {@code main}, or another top-level block of the file. */
final class Subworkflow {
  private final List<String> parameters;
  private final JsonNode steps;
  private Step body;

  Subworkflow(JsonNode definition) {
    Syntax.allowKeys(definition, "params", "steps");
    parameters = definition.path("params").valueStream().map(JsonNode::asText).toList();
    steps = Syntax.required(definition, "steps");
  }

  /** Comes after construction, because subworkflows refer to each other. */
  void compile(Map<String, Subworkflow> all) {
    body = new StepCompiler(all, parameters).steps(steps);
  }

  List<String> parameters() {
    return parameters;
  }

  /** The arguments are in the order of the parameters. */
  JsonNode call(Scope caller, List<JsonNode> arguments) throws InterruptedException {
    Scope scope = caller.subworkflow();
    for (int i = 0; i < parameters.size(); i++) {
      scope.set(parameters.get(i), arguments.get(i));
    }
    return body.run(scope) instanceof Step.Return done ? done.value() : NullNode.getInstance();
  }
}
