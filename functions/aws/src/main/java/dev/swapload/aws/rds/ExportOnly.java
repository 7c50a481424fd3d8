package dev.swapload.aws.rds;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.swapload.job.TableSpec;
import dev.swapload.source.rds.ExportSettings;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names the tables of a task as its parameter ExportOnly does. An empty list exports the whole
 * source.
 */
record ExportOnly(ExportSettings settings, boolean hasSchemas) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9$_]+");

  /** RDS takes 200 KB, and may count the quotes and the comma around each name. */
  private static final int MOST_BYTES = 200_000;

  /** Returns the narrowest databases, schemas or tables that cover these and fit in one request. */
  List<String> of(List<TableSpec> tables) {
    List<List<String>> paths = tables.stream().map(this::path).toList();
    for (int depth = 3; ; depth--) {
      List<String> parts = parts(paths, depth);
      if (parts.stream().mapToInt(part -> part.length() + 3).sum() <= MOST_BYTES) {
        return parts;
      }
    }
  }

  boolean covers(List<String> parts, List<TableSpec> tables) {
    Set<String> all = Set.copyOf(parts);
    return all.isEmpty()
        || tables.stream().map(this::path).allMatch(path -> holds(all, path, path.size()));
  }

  private static List<String> parts(List<List<String>> paths, int depth) {
    List<List<String>> cut =
        paths.stream().map(path -> path.stream().limit(depth).toList()).toList();
    Set<String> all = cut.stream().map(path -> String.join(".", path)).collect(toSet());
    return all.contains("")
        ? List.of()
        : cut.stream()
            .filter(path -> !holds(all, path, path.size() - 1))
            .map(path -> String.join(".", path))
            .distinct()
            .sorted()
            .toList();
  }

  /** Returns whether one of the parts is the start of the path, and has up to this many names. */
  private static boolean holds(Set<String> parts, List<String> path, int names) {
    return IntStream.rangeClosed(1, names)
        .anyMatch(length -> parts.contains(String.join(".", path.subList(0, length))));
  }

  /**
   * Returns the table's database, schema and name, as far as RDS can take them. It cannot take "*".
   */
  private List<String> path(TableSpec table) {
    String from = requireNonNull(table.from());
    String database = settings.database();
    Stream<String> names =
        hasSchemas
            ? Stream.concat(
                Stream.of(database),
                from.contains(".")
                    ? Stream.of(from.split("\\.", 2))
                    : Stream.of(settings.namespace(), from))
            : Stream.of(
                database,
                from.startsWith(database + ".") ? from.substring(database.length() + 1) : from);
    return names.takeWhile(NAME.asMatchPredicate()).toList();
  }
}
