package dev.swapload.job;

import static org.apache.commons.io.FilenameUtils.wildcardMatch;

import dev.swapload.error.SwaploadException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The entry {@code "*"} of a job's tables.
 *
 * @param options makes the table of a given name, with the entry's options
 * @param exclude the names to leave out, which may hold {@code *} and {@code ?}
 * @param taken the names that the job's other entries load or read
 */
public record Wildcard(
    Function<String, TableSpec> options, List<String> exclude, Set<String> taken) {
  public static final String NAME = "*";

  List<TableSpec> among(List<String> names) {
    return names.stream()
        .filter(name -> !taken.contains(name))
        .filter(name -> exclude.stream().noneMatch(pattern -> wildcardMatch(name, pattern)))
        .sorted()
        .map(this::table)
        .toList();
  }

  List<TableSpec> unlisted(List<String> chosen) {
    List<TableSpec> tables =
        new ArrayList<>(among(chosen.stream().filter(name -> !name.equals(NAME)).toList()));
    if (chosen.isEmpty() || chosen.contains(NAME)) {
      TableSpec any = options.apply("any");
      tables.add(
          new TableSpec(
              NAME,
              NAME,
              null,
              any.files(),
              any.format(),
              any.columns(),
              any.mode(),
              any.transform(),
              any.checks(),
              any.readiness(),
              any.key(),
              any.indexes(),
              any.split(),
              any.export(),
              any.skipUnchanged()));
    }
    return tables;
  }

  private TableSpec table(String name) {
    try {
      return options.apply(name);
    } catch (SwaploadException e) {
      throw e.at("Table " + name + " of the source, which exclude can leave out");
    }
  }
}
