package dev.swapload.testing.google;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The named parameters of a query job, as their values' text and their types' names. */
record QueryParameters(Map<String, String> values, Map<String, String> types) {
  /** Quoted text, comments and system variables match first, which hides an @ inside them. */
  private static final Pattern REFERENCE =
      Pattern.compile("'[^']*'|\"[^\"]*\"|`[^`]*`|(?:--|#).*|(?s:/\\*.*?\\*/)|@@\\w+|@(\\w+)");

  static QueryParameters of(JsonNode query) {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (JsonNode parameter : query.path("queryParameters")) {
      String name = parameter.path("name").asText();
      if (name.isEmpty() || values.containsKey(name)) {
        throw ApiError.invalid("Each query parameter needs a name of its own: '" + name + "'");
      }
      values.put(name, parameter.at("/parameterValue/value").textValue());
      types.put(name, parameter.at("/parameterType/type").asText());
    }
    return new QueryParameters(values, types);
  }

  void requireAllOf(String sql) {
    Matcher reference = REFERENCE.matcher(sql);
    while (reference.find()) {
      String name = reference.group(1);
      if (name != null && !values.containsKey(name)) {
        throw ApiError.invalidQuery("Query parameter '" + name + "' not found");
      }
    }
  }

  Instant timestamp(String name) {
    if (!types.get(name).equals("TIMESTAMP") || values.get(name) == null) {
      throw ApiError.invalidQuery("@" + name + " must be a TIMESTAMP that is not NULL");
    }
    try {
      return OffsetDateTime.parse(values.get(name).replace(' ', 'T')).toInstant();
    } catch (DateTimeParseException e) {
      throw ApiError.invalidQuery("Invalid timestamp: '" + values.get(name) + "'");
    }
  }
}
