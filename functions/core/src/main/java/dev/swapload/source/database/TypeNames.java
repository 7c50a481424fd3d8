package dev.swapload.source.database;

import dev.swapload.job.Engine;
import dev.swapload.value.SourceType;
import java.util.Optional;

/** Maps an engine's type names to source types, for a column that only a catalog describes. */
public interface TypeNames {
  /**
   * Returns nothing for a type that the engine lacks, or that cannot be read exactly.
   *
   * @param name as in {@code information_schema.columns}, in lower case
   * @param bits the length of a bit string
   */
  Optional<SourceType> typeNamed(String name, int bits);

  static TypeNames of(String scheme) {
    return (TypeNames) Engine.ofScheme(scheme).orElseThrow();
  }
}
