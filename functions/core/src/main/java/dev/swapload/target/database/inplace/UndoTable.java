package dev.swapload.target.database.inplace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swapload.target.database.plan.InPlaceChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Keeps what a rollback needs: the earlier values of changed rows, and the added rows' keys. */
record UndoTable(StatementScope scope, String schema, InPlaceChange inPlace) {
  private static final String ADDED = "swapload_added";

  String name() {
    return scope.dialect().quote(schema, requireNonNull(inPlace.undoTable()));
  }

  List<String> definition(String liveTable) {
    // A domain could refuse the NULLs that an added row has outside of its key.
    List<String> statements =
        new ArrayList<>(
            scope
                .engine()
                .createLike(name(), liveTable, stored(), List.of(), /* domains= */ false));
    statements.add(
        "ALTER TABLE %s ADD COLUMN %s boolean, %s"
            .formatted(name(), ADDED, RowDigests.columnDefinitions(scope.engine().digestType())));
    return statements;
  }

  List<String> stored() {
    return List.copyOf(inPlace.stored().keySet());
  }

  /** Copies live rows and locks them, so that the copy is what the change overwrites. */
  void keepLive(String from) {
    keepLive(from, Map.of());
  }

  /**
   * Copies and locks live rows along with their digests, and returns the number of copies.
   *
   * @param digests expressions for the digest columns to set, by name
   */
  long keepLive(String from, Map<String, String> digests) {
    return inPlace.undoTable() == null
        ? 0
        : scope.change(insertion(stored(), false, "l", from + " FOR UPDATE OF l", digests));
  }

  /**
   * Copies the rows that a trigger or a cascade has changed since the differing rows were copied.
   * They equalled {@code i} until then, so their compared columns are taken from there.
   */
  void keepAsCompared(String pairs, List<String> compared) {
    if (inPlace.undoTable() != null) {
      scope.change(
          "INSERT INTO %s (%s, %s) SELECT %s, false FROM %s AND NOT %s AND NOT %s FOR UPDATE OF l"
              .formatted(
                  name(),
                  scope.quoteAll(stored()),
                  ADDED,
                  stored().stream()
                      .map(
                          column ->
                              scope.engine().copy(compared.contains(column) ? "i" : "l", column))
                      .collect(joining(", ")),
                  pairs,
                  scope.hasKey(rows(false), "l", inPlace.key()),
                  scope.hasKey(rows(true), "l", inPlace.key())));
    }
  }

  /** Copies and deletes the live rows that meet the condition, and returns their number. */
  long keepAndDelete(LiveRows live, String condition) {
    if (inPlace.undoTable() != null && scope.engine().supportsReturning(live.table())) {
      String gone =
          scope.engine().delete(scope.live(live.table()), condition)
              + " RETURNING "
              + scope.columns("l", stored());
      return scope.change(
          "WITH swapload_gone AS ("
              + gone
              + ") "
              + insertion(stored(), false, "l", "swapload_gone l", Map.of()));
    }
    return live.delete(keepDeleted(live, condition, false));
  }

  /**
   * Copies the live rows that meet the condition. Returns a condition for just the copied rows,
   * since the application may add another before the delete.
   *
   * @param again whether some of them have been copied already
   */
  String keepDeleted(LiveRows live, String condition, boolean again) {
    keepLive(
        live.from()
            + " WHERE "
            + condition
            + (again ? " AND NOT " + scope.hasKey(rows(false), "l", inPlace.key()) : ""));
    if (inPlace.undoTable() == null || !inPlace.deleteMissing()) {
      return condition;
    }
    List<String> key = inPlace.key();
    boolean identifies =
        !key.isEmpty()
            && scope.liveColumns(live.table()).stream()
                .noneMatch(column -> column.nullable() && key.contains(column.name()));
    String copied =
        identifies
            ? scope.hasKey(rows(false), "l", key)
            : hasDigest(false, key.isEmpty() ? stored() : key);
    return condition + " AND " + copied;
  }

  /**
   * Returns a condition that the live row {@code l} has the values of an earlier or an added row.
   */
  String hasDigest(boolean added, List<String> columns) {
    return "%s IN (SELECT digest FROM (SELECT DISTINCT %s AS digest FROM %s i WHERE %s) kept)"
        .formatted(
            scope.engine().digest("l", columns),
            scope.engine().digest("i", columns),
            name(),
            condition(added));
  }

  /** Notes the rows that are about to be added, and returns their number. */
  long keepAdded(List<String> columns, String from, Map<String, String> digests) {
    return scope.change(insertion(columns, true, "i", from, digests));
  }

  /** Returns a subquery for the earlier rows, or for the added ones. */
  String rows(boolean added) {
    return "(SELECT * FROM %s WHERE %s = %s)".formatted(name(), ADDED, added);
  }

  /**
   * Returns a condition on the undo table {@code i} for the same rows as {@link #rows}. Values must
   * be read in this way, since MySQL passes a subquery's instants on as local times.
   */
  String condition(boolean added) {
    return "i." + ADDED + " = " + added;
  }

  private String insertion(
      List<String> columns, boolean added, String alias, String from, Map<String, String> digests) {
    StringJoiner names = new StringJoiner(", ").add(scope.quoteAll(columns)).add(ADDED);
    StringJoiner values =
        new StringJoiner(", ").add(scope.copies(alias, columns)).add(String.valueOf(added));
    digests.forEach(
        (column, digest) -> {
          names.add(column);
          values.add(digest);
        });
    return "INSERT INTO %s (%s) SELECT %s FROM %s".formatted(name(), names, values, from);
  }
}
