package dev.swapload.testing.google;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An item of a select list that rebuilds one column with ARRAY(SELECT), IF, STRUCT and CAST. Names
 * and types are checked as it is parsed.
 */
final class NestedCast {
  private static final Pattern NAME = Pattern.compile("`([^`]+)`");
  private static final Pattern UNNEST =
      Pattern.compile(
          " FROM UNNEST\\(([^()]+)\\) AS `([^`]+)` WITH OFFSET AS (`[^`]+`) ORDER BY \\3\\)");

  /** The value is computed from those of the names in scope. */
  record Expression(BigQueryColumn type, Function<Map<String, Object>, Object> value) {}

  private final String text;
  private int at;

  NestedCast(String text, int start) {
    this.text = text;
    at = start;
  }

  int end() {
    return at;
  }

  Expression aliased(List<BigQueryColumn> scope) {
    Expression expression = expression(scope);
    expect(" AS ");
    return new Expression(expression.type().selectedAs(name()), expression.value());
  }

  boolean take(String token) {
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private Expression expression(List<BigQueryColumn> scope) {
    if (take("ARRAY(SELECT ")) {
      return array(scope);
    }
    if (take("IF(")) {
      return struct(scope);
    }
    return take("CAST(") ? cast(scope) : path(scope);
  }

  private Expression array(List<BigQueryColumn> scope) {
    // The element's name is defined after its use, by the FROM at this depth.
    int from = at;
    for (int depth = 0; depth > 0 || !text.startsWith(" FROM ", from); from++) {
      require(from < text.length());
      depth += text.charAt(from) == '(' ? 1 : text.charAt(from) == ')' ? -1 : 0;
    }
    Matcher unnest = UNNEST.matcher(text).region(from, text.length());
    require(unnest.lookingAt());
    Expression array = new NestedCast(unnest.group(1), 0).path(scope);
    require(array.type().mode() == BigQueryColumn.Mode.REPEATED);
    String name = unnest.group(2);
    Expression element = expression(List.of(array.type().required().selectedAs(name)));
    require(at == from && element.type().mode() != BigQueryColumn.Mode.REPEATED);
    at = unnest.end();
    return new Expression(
        element.type().repeated(),
        values ->
            array.value().apply(values) instanceof List<?> items
                ? items.stream().map(item -> element.value().apply(Map.of(name, item))).toList()
                : List.of());
  }

  private Expression struct(List<BigQueryColumn> scope) {
    Expression tested = path(scope);
    expect(" IS NULL, NULL, STRUCT(");
    List<Expression> members = new ArrayList<>();
    do {
      members.add(aliased(scope));
    } while (take(", "));
    expect("))");
    return new Expression(
        BigQueryColumn.struct(
            "", members.stream().map(Expression::type).toArray(BigQueryColumn[]::new)),
        values -> {
          Map<String, Object> struct = new HashMap<>();
          members.forEach(member -> struct.put(member.type().name(), member.value().apply(values)));
          return tested.value().apply(values) == null ? null : struct;
        });
  }

  private Expression cast(List<BigQueryColumn> scope) {
    Expression operand = path(scope);
    expect(" AS STRING)");
    SelectList.checkCastable(operand.type());
    return new Expression(
        BigQueryColumn.column("", BigQueryType.STRING),
        operand.value().andThen(value -> Objects.toString(value, null)));
  }

  private Expression path(List<BigQueryColumn> scope) {
    BigQueryColumn root = find(name(), scope);
    Expression path = new Expression(root, values -> values.get(root.name()));
    while (take(".")) {
      require(path.type().mode() != BigQueryColumn.Mode.REPEATED);
      BigQueryColumn field = find(name(), path.type().fields());
      path =
          new Expression(
              field,
              path.value()
                  .andThen(
                      struct -> struct == null ? null : ((Map<?, ?>) struct).get(field.name())));
    }
    return path;
  }

  private static BigQueryColumn find(String name, List<BigQueryColumn> columns) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> ApiError.invalidQuery("Unrecognized name: " + name));
  }

  private String name() {
    Matcher name = NAME.matcher(text).region(at, text.length());
    require(name.lookingAt());
    at = name.end();
    return name.group(1);
  }

  private void expect(String token) {
    require(take(token));
  }

  private void require(boolean valid) {
    if (!valid) {
      throw ApiError.invalidQuery("Syntax or type error at: " + text.substring(at));
    }
  }
}
