package dev.swapload.job.yaml;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.SwaploadException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that a job file gives to the {@link Keys} of one section. */
public final class Section {
  private final YamlMapping mapping;
  private final Map<String, Object> values;

  Section(YamlMapping mapping, Map<String, Object> values) {
    this.mapping = mapping;
    this.values = values;
  }

  /** Returns the value of a key that is required or has a default. */
  public <T> T get(Key<T> key) {
    return find(key)
        .orElseGet(
            () -> key.type().read(mapping.self().standIn(requireNonNull(key.defaultText()))));
  }

  /** Returns the value only if the file gives one. */
  @SuppressWarnings("unchecked") // Keys stores under each key's name what that key's type has read.
  public <T> Optional<T> find(Key<T> key) {
    return Optional.ofNullable((T) values.get(key.name()));
  }

  public <T> @Nullable T orNull(Key<T> key) {
    return find(key).orElse(null);
  }

  public <T> List<T> list(Key<List<T>> key) {
    return find(key).orElse(List.of());
  }

  /** Returns an inner section, which has no values if the file leaves it out. */
  public Section section(Key<Section> key) {
    return find(key).orElseGet(() -> new Section(mapping, Map.of()));
  }

  public boolean has(Key<?> key) {
    return values.containsKey(key.name());
  }

  public int size() {
    return values.size();
  }

  /** Returns this section with the defaults' values for the keys that it does not give. */
  public Section over(Section defaults) {
    Map<String, Object> merged = new HashMap<>(defaults.values);
    merged.putAll(values);
    return new Section(mapping, merged);
  }

  /** Returns the YAML value of a key, for an error to point to. The key must not be inherited. */
  public YamlValue at(Key<?> key) {
    return mapping.required(key.name());
  }

  public YamlValue place() {
    return mapping.self();
  }

  public SwaploadException fault(String predicate) {
    return place().fault(predicate);
  }

  /** Refuses the section if the condition holds. */
  public void refuseIf(boolean condition, String predicate) {
    if (condition) {
      throw fault(predicate);
    }
  }

  /** Refuses the key if it is given and the condition holds. */
  public void refuseIf(Key<?> key, boolean condition, String predicate) {
    if (has(key) && condition) {
      throw at(key).fault(predicate);
    }
  }
}
