package dev.swapload.job;

import java.util.List;

/** The {@code source} of a job file. */
final class SourceSection {
  private SourceSection() {}

  static SourceSpec read(YamlValue value) {
    return GoogleNames.dataset(YamlMapping.of(value, List.of("url")).required("url"));
  }
}
