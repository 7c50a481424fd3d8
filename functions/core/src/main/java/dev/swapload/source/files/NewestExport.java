package dev.swapload.source.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.DayRange;
import dev.swapload.job.Mode;
import dev.swapload.job.TableSpec;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.value.ColumnNames;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Narrows a pattern over swapload's own export to the newest published run that has the table. */
final class NewestExport {
  /**
   * The patterns to load in place of the job's.
   *
   * @param chosen whether the job's pattern could match several runs, of which this is the newest
   */
  record Narrowed(List<String> patterns, boolean chosen) {}

  private NewestExport() {}

  /** Returns nothing if swapload did not export the files. */
  static Optional<Narrowed> narrow(Store store, ShardListing.Matches matches, TableSpec spec) {
    PublishedFolders runs = new PublishedFolders(store);
    Set<String> folders = new TreeSet<>(runs.foldersOf(matches.files()));
    if (folders.isEmpty()) {
      return Optional.empty();
    }
    Glob pattern = matches.pattern();
    requireNothingElse(matches, folders);
    String lastRun = Collections.max(folders);
    boolean matchesAnyRun = !pattern.folder().startsWith(lastRun);
    if (matchesAnyRun) {
      folders.stream()
          .filter(PublishedFolders::hasRunId)
          .collect(toMap(Uris::parent, run -> run, (one, other) -> one))
          .values()
          .forEach(run -> folders.addAll(runs.beside(run)));
    }
    List<PublishedFolders.Table> matched =
        folders.stream()
            .flatMap(folder -> runs.tablesOf(folder).stream())
            .filter(table -> table.files().keySet().stream().anyMatch(pattern::matches))
            .sorted(PublishedFolders.OLDEST_FIRST)
            .toList();
    if (matched.isEmpty()) {
      if (runs.tablesOf(lastRun).isEmpty()) {
        throw PublishedFolders.unpublished(lastRun);
      }
      return Optional.empty();
    }
    List<String> patterns =
        ofTable(matched, spec.name()).stream()
            .collect(groupingBy(table -> seriesOf(table, spec), TreeMap::new, toList()))
            .values()
            .stream()
            .flatMap(series -> current(series, spec).stream())
            .flatMap(table -> patternsOf(table, pattern))
            .toList();
    return Optional.of(new Narrowed(patterns, matchesAnyRun));
  }

  private static void requireNothingElse(ShardListing.Matches matches, Set<String> runs) {
    for (StoredObject file : matches.files()) {
      if (Uris.upwards(Uris.parent(file.uri()), folder -> true).stream()
          .noneMatch(runs::contains)) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "%s matches both an export that swapload wrote and the unrelated file %s. Give each a"
                + " pattern of its own.",
            matches.pattern(), file.uri());
      }
    }
  }

  /** A pattern that matches just one table may load it under another name. */
  private static List<PublishedFolders.Table> ofTable(
      List<PublishedFolders.Table> matched, String name) {
    List<String> names = matched.stream().map(table -> table.entry().name()).distinct().toList();
    int position = names.size() == 1 ? 0 : ColumnNames.position(name, names);
    if (position < 0) {
      throw ErrorCode.NO_FILES.exception(
          "the export has the tables %s, and none named %s. Name one in the pattern, as in %s.",
          String.join(", ", names), name, matched.get(0).pattern());
    }
    return matched.stream()
        .filter(table -> table.entry().name().equals(names.get(position)))
        .toList();
  }

  /** Runs replace each other within one target's folder. Several such folders are all loaded. */
  private static String seriesOf(PublishedFolders.Table table, TableSpec spec) {
    if (spec.readiness().picksLatest()) {
      return "";
    }
    return PublishedFolders.hasRunId(table.folder()) ? Uris.parent(table.folder()) : table.folder();
  }

  /** A run in mode window holds only its own days, so it does not replace the earlier runs. */
  private static List<PublishedFolders.Table> current(
      List<PublishedFolders.Table> oldestFirst, TableSpec spec) {
    PublishedFolders.Table newest = oldestFirst.get(oldestFirst.size() - 1);
    if (newest.entry().window() == null
        || spec.mode().mode() == Mode.WINDOW
        || spec.readiness().picksLatest()) {
      return List.of(newest);
    }
    if (spec.mode().mode() != Mode.MERGE) {
      requireNoOverlap(oldestFirst);
    }
    return oldestFirst;
  }

  private static void requireNoOverlap(List<PublishedFolders.Table> runs) {
    List<PublishedFolders.Table> byDay =
        runs.stream().sorted(Comparator.comparing(run -> daysOf(run).from())).toList();
    for (int next = 1; next < byDay.size(); next++) {
      if (!daysOf(byDay.get(next)).from().isAfter(daysOf(byDay.get(next - 1)).to())) {
        throw ErrorCode.NO_FILES.exception(
            "the runs %s and %s exported some of the same days, and the newest run holds only a"
                + " window. Use mode: window, or pick: latest to load just its days.",
            byDay.get(next - 1).folder(), byDay.get(next).folder());
      }
    }
  }

  private static DayRange daysOf(PublishedFolders.Table run) {
    return requireNonNullElse(run.entry().window(), new DayRange(LocalDate.MIN, LocalDate.MAX));
  }

  /** A pattern that asks for some of the table's files still gets only those. */
  private static Stream<String> patternsOf(PublishedFolders.Table table, Glob asked) {
    Set<String> files = table.files().keySet();
    return files.stream().allMatch(asked::matches)
        ? Stream.of(table.pattern())
        : files.stream().filter(asked::matches);
  }
}
