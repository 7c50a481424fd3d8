package dev.swapload.faults;

import java.nio.file.Path;
import java.util.stream.Stream;

/** The commands that faults are applied to. */
enum Command {
  RUN("run"),
  HOLD("run", "--no-publish"),
  /** Of a held run. */
  RESUME("resume"),
  ROLLBACK("rollback"),
  /** Of a held run. */
  ABORT("abort");

  private final String[] words;

  Command(String... words) {
    this.words = words;
  }

  String[] on(Path job) {
    return Stream.concat(Stream.of(words), Stream.of(job.toString(), "--json"))
        .toArray(String[]::new);
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
