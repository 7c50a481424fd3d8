package dev.swapload.job.yaml;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One key of a job file, as {@link Keys} declares it.
 *
 * @param defaultText the default as a job file would write it, or null if the key has none
 */
public record Key<T>(String name, ValueType<T> type, @Nullable String defaultText) {
  /** Reads this key alone from a mapping whose other keys are not checked. */
  public Optional<T> in(YamlMapping mapping) {
    return mapping.optional(name).map(type::read);
  }
}
