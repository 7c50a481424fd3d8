package dev.swapload.job.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The keys of one section of a job file. Each is declared once, and that declaration gives the
 * parser, the JSON Schema and the tables of docs/reference/job-file.md.
 */
public final class Keys {
  private final Map<String, Key<?>> keys = new LinkedHashMap<>();
  private final Map<String, Object> schemas = new LinkedHashMap<>();
  private final List<String> required = new ArrayList<>();

  /** A key is added to its section only by {@link #means}, so no key lacks a description. */
  public interface Declaration<T> {
    /** Takes Markdown, which may end in "Default: ..." if the default is no fixed value. */
    Key<T> means(String meaning);
  }

  /** Starts with all keys of the other sections. */
  public Keys(Keys... shared) {
    for (Keys other : shared) {
      keys.putAll(other.keys);
      schemas.putAll(other.schemas);
      required.addAll(other.required);
    }
  }

  public <T> Declaration<T> required(String name, ValueType<T> type) {
    required.add(name);
    return optional(name, type);
  }

  public <T> Declaration<T> optional(String name, ValueType<T> type) {
    return meaning -> add(new Key<>(name, type, null), meaning);
  }

  public <T> Declaration<T> optional(String name, ValueType<T> type, String defaultText) {
    return meaning ->
        add(new Key<>(name, type, defaultText), meaning + " Default: `" + defaultText + "`.");
  }

  public List<String> names() {
    return List.copyOf(keys.keySet());
  }

  /** Returns the type of a key that holds this section. All its keys must be declared by now. */
  public ValueType<Section> type() {
    return new ValueType<>(this::read, Map.of("properties", schemas, "required", required))
        .with("type", required.isEmpty() ? List.of("object", "null") : "object")
        .with("additionalProperties", false);
  }

  /** Reads every key that is given, so a mistake is refused even where no table would use it. */
  public Section read(YamlValue value) {
    YamlMapping mapping = YamlMapping.of(value, names());
    Map<String, Object> values = new HashMap<>();
    for (Key<?> key : keys.values()) {
      key.in(mapping).ifPresent(read -> values.put(key.name(), read));
    }
    required.forEach(mapping::required);
    return new Section(mapping, values);
  }

  private <T> Key<T> add(Key<T> key, String meaning) {
    keys.put(key.name(), key);
    schemas.put(key.name(), key.type().with("description", meaning).schema());
    return key;
  }
}
