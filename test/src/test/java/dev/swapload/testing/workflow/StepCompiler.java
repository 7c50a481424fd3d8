package dev.swapload.testing.workflow;

import static dev.swapload.testing.workflow.Syntax.allowKeys;
import static dev.swapload.testing.workflow.Syntax.list;
import static dev.swapload.testing.workflow.Syntax.named;
import static dev.swapload.testing.workflow.Syntax.required;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns YAML into steps. It checks every branch, as a deployment does, before any of them runs. */
final class StepCompiler {
  private static final int MAX_STEPS = 100_000;
  private static final int MAX_ASSIGNMENTS = 50;
  private static final int MAX_CONDITIONS = 50;

  private final Map<String, Subworkflow> subworkflows;
  private final Set<String> variables;
  private final List<String> jumpTargets = new ArrayList<>();

  StepCompiler(Map<String, Subworkflow> subworkflows, Collection<String> variables) {
    this.subworkflows = subworkflows;
    this.variables = new HashSet<>(variables);
  }

  Step steps(JsonNode yaml) {
    List<Map.Entry<String, JsonNode>> entries =
        list(yaml, MAX_STEPS).stream().map(Syntax::named).toList();
    List<String> names = entries.stream().map(Map.Entry::getKey).toList();
    for (String name : names) {
      if (jumpTargets.contains(name)) {
        throw new InvalidWorkflowException("Two steps are named " + name);
      }
      jumpTargets.add(name);
    }
    List<Step> steps = entries.stream().map(entry -> step(entry.getValue())).toList();
    return scope -> {
      int position = 0;
      while (position < steps.size()) {
        scope.execution().countStep();
        Step.Flow flow = steps.get(position).run(scope);
        if (flow instanceof Step.Onward) {
          position++;
        } else if (flow instanceof Step.Jump jump && names.contains(jump.step())) {
          position = names.indexOf(jump.step());
        } else {
          return flow;
        }
      }
      return Step.ONWARD;
    };
  }

  private Step step(JsonNode yaml) {
    Step action = action(yaml);
    if (!yaml.has("next")) {
      return action;
    }
    String target = yaml.get("next").asText();
    if (!jumpTargets.contains(target)) {
      throw new InvalidWorkflowException("Unknown step " + target);
    }
    return action.then(scope -> new Step.Jump(target));
  }

  private Step action(JsonNode yaml) {
    if (yaml.has("assign")) {
      allowKeys(yaml, "assign", "next");
      return list(yaml.get("assign"), MAX_ASSIGNMENTS).stream()
          .map(this::assignment)
          .reduce(Step::then)
          .orElseThrow();
    } else if (yaml.has("call")) {
      allowKeys(yaml, "call", "args", "result", "next");
      return call(yaml);
    } else if (yaml.has("switch")) {
      allowKeys(yaml, "switch", "next");
      return firstMatch(list(yaml.get("switch"), MAX_CONDITIONS));
    } else if (yaml.has("try")) {
      allowKeys(yaml, "try", "retry", "except");
      return attempt(yaml);
    } else if (yaml.has("return")) {
      allowKeys(yaml, "return");
      Expression value = expression(yaml.get("return"));
      return scope -> new Step.Return(value.evaluate(scope));
    } else if (yaml.has("raise")) {
      allowKeys(yaml, "raise");
      Expression error = expression(yaml.get("raise"));
      return scope -> {
        throw new Raised(error.evaluate(scope));
      };
    }
    allowKeys(yaml, "next");
    required(yaml, "next");
    return scope -> Step.ONWARD;
  }

  private Step assignment(JsonNode yaml) {
    Map.Entry<String, JsonNode> assignment = named(yaml);
    Expression value = expression(assignment.getValue());
    variables.add(assignment.getKey());
    return scope -> {
      scope.set(assignment.getKey(), value.evaluate(scope));
      return Step.ONWARD;
    };
  }

  private Step call(JsonNode yaml) {
    JsonNode args = required(yaml, "args");
    Calls.Callee callee = Calls.resolve(yaml.get("call").asText(), args, subworkflows);
    Expression arguments = expression(args);
    String result = yaml.path("result").textValue();
    if (result != null) {
      variables.add(result);
    }
    return scope -> {
      JsonNode value = callee.call(scope, arguments.evaluate(scope));
      if (result != null) {
        scope.set(result, value);
      }
      return Step.ONWARD;
    };
  }

  private Step firstMatch(List<JsonNode> branches) {
    if (branches.isEmpty()) {
      return scope -> Step.ONWARD;
    }
    Expression condition = expression(required(branches.get(0), "condition"));
    Step matched = step(branches.get(0).<ObjectNode>deepCopy().without("condition"));
    Step otherwise = firstMatch(branches.subList(1, branches.size()));
    return scope -> (Operators.isTrue(condition.evaluate(scope)) ? matched : otherwise).run(scope);
  }

  private Step attempt(JsonNode yaml) {
    Step body = step(yaml.get("try"));
    Step retried =
        yaml.has("retry") ? RetryPolicy.parse(yaml.get("retry"), subworkflows).around(body) : body;
    JsonNode except = required(yaml, "except");
    allowKeys(except, "as", "steps");
    String errorName = required(except, "as").asText();
    StepCompiler block = new StepCompiler(subworkflows, variables);
    block.variables.add(errorName);
    block.jumpTargets.addAll(jumpTargets);
    Step handler = block.steps(required(except, "steps"));
    return scope -> {
      try {
        return retried.run(scope);
      } catch (Raised e) {
        Scope inner = scope.block();
        inner.set(errorName, e.value());
        return handler.run(inner);
      }
    };
  }

  private Expression expression(JsonNode yaml) {
    return ExpressionParser.parse(yaml, variables);
  }
}
