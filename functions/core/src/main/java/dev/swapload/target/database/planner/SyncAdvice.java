package dev.swapload.target.database.planner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.TableSpec;
import dev.swapload.job.yaml.TableEntries;
import dev.swapload.target.database.engine.InPlaceTable;
import dev.swapload.target.database.engine.LiveTable;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.value.ColumnNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds all tables of a run that need mode sync because a swap is refused, and words the job file's
 * lines for them.
 */
record SyncAdvice(
    Planning planning,
    List<TableSpec> specs,
    Map<String, LiveTable> replaced,
    Map<String, InPlaceTable> changedInPlace) {
  /** Returns nothing if no swap is refused, or if a sync would be refused too. */
  Optional<SwaploadException> refusal() {
    if (replaced.isEmpty()) {
      return Optional.empty();
    }
    Set<String> refused = refusedSwaps();
    TriggerWrites triggers =
        new TriggerWrites(
            planning.session().catalog(planning.schemas()), planning.schemas().live());
    Set<String> overwritten = overwritten(triggers, changedInPlace.keySet());
    if (refused.isEmpty() && overwritten.isEmpty() && !hasKeyBetweenModes()) {
      return Optional.empty();
    }
    return advice(refused, triggers)
        .map(advice -> new SwaploadException(ErrorCode.TABLE_UNSUPPORTED, advice))
        .or(() -> overwritten.stream().sorted().findFirst().map(SyncAdvice::cannotRollBack));
  }

  private Set<String> refusedSwaps() {
    Set<String> refused =
        new TreeSet<>(planning.session().publisher(planning.schemas()).needChangeInPlace(scope()));
    replaced.forEach(
        (name, table) -> {
          if (!table.obstacles().isEmpty()) {
            refused.add(name);
          }
        });
    return refused;
  }

  /** Returns whether a foreign key joins a replaced table to one that is changed in place. */
  private boolean hasKeyBetweenModes() {
    return changedInPlace.values().stream()
        .flatMap(table -> table.references().stream())
        .anyMatch(key -> replaced.containsKey(key.child()) || replaced.containsKey(key.parent()));
  }

  /** Says which tables to sync and why, unless none of those that need it can be synced. */
  private Optional<String> advice(Set<String> refused, TriggerWrites triggers) {
    Map<String, InPlaceTable> tables = new HashMap<>(changedInPlace);
    for (String name : replaced.keySet()) {
      planning.inPlaceWriter().describe(name).ifPresent(table -> tables.put(name, table));
    }
    List<InPlaceTable.Reference> keys =
        tables.values().stream()
            .flatMap(table -> table.references().stream())
            .filter(key -> tables.containsKey(key.child()) && tables.containsKey(key.parent()))
            .toList();
    Set<String> unfit =
        replaced.keySet().stream().filter(name -> !canSync(tables.get(name))).collect(toSet());
    Set<String> needed =
        InPlaceTable.Reference.joinedTo(
            Stream.concat(refused.stream(), changedInPlace.keySet().stream()).collect(toSet()),
            keys);
    needed.retainAll(replaced.keySet());
    Set<String> barred = InPlaceTable.Reference.joinedTo(unfit, keys);
    needed.removeAll(barred);
    Set<String> written = writtenByTriggers(triggers, needed, barred, keys);
    String reasons = reasons(needed, refused, written);
    needed.addAll(written);
    return needed.isEmpty() ? Optional.empty() : Optional.of(reasons + lines(needed, tables));
  }

  private static SwaploadException cannotRollBack(String table) {
    return ErrorCode.TABLE_UNSUPPORTED.exception(
        "Table %s is replaced, and triggers of tables that are changed in place write to it, so a"
            + " rollback would restore the wrong rows. It cannot take mode: sync. Publish it in a"
            + " job of its own, or set keep_old: false, which gives up the rollback.",
        table);
  }

  /**
   * Returns the further tables that the change in place would write to. Such a table must not be
   * swapped: the triggers would change its old generation, and a rollback would then restore the
   * wrong rows.
   */
  private Set<String> writtenByTriggers(
      TriggerWrites triggers,
      Set<String> needed,
      Set<String> barred,
      List<InPlaceTable.Reference> keys) {
    Set<String> written = new TreeSet<>();
    Set<String> firing = new HashSet<>(needed);
    firing.addAll(changedInPlace.keySet());
    while (!firing.isEmpty()) {
      firing = InPlaceTable.Reference.joinedTo(overwritten(triggers, firing), keys);
      firing.removeIf(
          table ->
              !replaced.containsKey(table)
                  || barred.contains(table)
                  || needed.contains(table)
                  || written.contains(table));
      written.addAll(firing);
    }
    return written;
  }

  /**
   * Returns the replaced tables that these tables' triggers write to. Returns none under {@code
   * keep_old: false}, since there is then no rollback to go wrong.
   */
  private Set<String> overwritten(TriggerWrites triggers, Set<String> firing) {
    return planning.job().publish().keepOld()
        ? triggers.among(replaced.keySet(), firing)
        : Set.of();
  }

  private PublishScope scope() {
    return new PublishScope(
        replaced.values().stream().map(LiveTable::definition).toList(),
        List.copyOf(changedInPlace.keySet()),
        List.of(),
        planning.job().publish());
  }

  private boolean canSync(@Nullable InPlaceTable table) {
    return table != null
        && table.obstacles().isEmpty()
        && (table.inheritors().isEmpty()
            || InPlaceObstacles.loadsChildren(table, planning.request()));
  }

  private static String reasons(Set<String> needed, Set<String> refused, Set<String> written) {
    String own = needed.stream().filter(refused::contains).collect(joining(", "));
    String joined = needed.stream().filter(name -> !refused.contains(name)).collect(joining(", "));
    return "Mode sync changes a table in place, with no swap."
        + (own.isEmpty() ? "" : " These tables need it: " + own + ".")
        + (joined.isEmpty()
            ? ""
            : " These need it because foreign keys join them to a table that is changed in place: "
                + joined
                + ".")
        + (written.isEmpty()
            ? ""
            : " These need it because triggers write to them, or to a table that a foreign key"
                + " joins them to: "
                + String.join(", ", written)
                + ".");
  }

  private String lines(Set<String> needed, Map<String, InPlaceTable> tables) {
    Job job = planning.job();
    if (job.entries().equals(TableEntries.NONE)) {
      return " Add --mode sync to the command.";
    }
    List<String> lines = new ArrayList<>();
    lines.add(" Put these lines into the job file, in place of its entries of the same names:");
    // The job lacks the tables that its wildcard stands for, and the run lacks those that --tables
    // leaves out.
    if (job.publish().atomic()
        && !planning.session().publisher(planning.schemas()).swapsInTransaction()
        && Stream.concat(job.tables().stream(), specs.stream())
            .anyMatch(
                spec -> spec.mode().mode() == Mode.REPLACE && !needed.contains(spec.name()))) {
      lines.add("atomic: false");
    }
    lines.add("tables:");
    specs.stream()
        .filter(spec -> needed.contains(spec.name()))
        .sorted(Comparator.comparing(TableSpec::name))
        .forEach(
            spec ->
                lines.add(
                    "  "
                        + job.entries()
                            .with(
                                spec.name(),
                                changes(spec, requireNonNull(tables.get(spec.name()))))));
    return String.join("\n", lines);
  }

  /**
   * Returns the options to set for a sync. They clear a {@code key} that has no unique index, which
   * a replace ignores but a sync would refuse.
   */
  private static Map<String, String> changes(TableSpec spec, InPlaceTable table) {
    Map<String, String> changes = new LinkedHashMap<>(Map.of("mode", Mode.SYNC.word()));
    if (!spec.key().isEmpty()
        && table.uniqueKeys().stream()
            .noneMatch(
                unique ->
                    unique.size() == spec.key().size()
                        && spec.key().stream()
                            .allMatch(column -> ColumnNames.position(column, unique) >= 0))) {
      changes.put("key", "[]");
    }
    return changes;
  }
}
