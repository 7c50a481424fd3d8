package dev.swapload.target.database.inplace;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Lazy;
import dev.swapload.value.TargetColumn;
import java.util.List;

/** Undoes one publish of one live table, from its undo table. */
final class TableUndo extends TableChange {
  private final boolean forced;
  private final Lazy<String> addedByValue = new Lazy<>(this::findAddedByValue);

  /** A forced rollback also undoes what the application has written since the publish. */
  TableUndo(StatementScope scope, TablePlan plan, boolean forced) {
    super(scope, plan, scope.schemas().importing());
    this.forced = forced;
  }

  /** This must run before any table changes. Rows with no key are checked on deletion. */
  void requireNoLaterWrites() {
    if (!forced) {
      requireNoLaterColumns();
    }
    if (!forced && digests.areKept() && (change.window() != null || !inPlace.key().isEmpty())) {
      refuseIfAny(digests.countLaterWrites());
    }
  }

  @Override
  String source() {
    return undo.name();
  }

  @Override
  String sourceRows() {
    return undo.rows(false);
  }

  @Override
  String deleted() {
    Change.Window window = change.window();
    if (window != null) {
      return scope.inWindow(window);
    }
    return inPlace.key().isEmpty()
        ? addedByValue.get()
        : scope.hasKey(undo.rows(true), "l", inPlace.key());
  }

  @Override
  String matched() {
    return undo.condition(false) + " AND " + scope.sameKey("l", "i", inPlace.key());
  }

  /** The other columns are the application's, and the publish did not change them. */
  @Override
  String updated() {
    return matched() + " AND " + scope.engine().differ(inPlace.loaded());
  }

  @Override
  String inserted() {
    return undo.condition(false)
        + (updates() ? " AND NOT " + scope.hasKey(scope.live(table), "i", inPlace.key()) : "");
  }

  @Override
  List<String> insertedColumns() {
    return undo.stored();
  }

  @Override
  String written() {
    return inPlace.key().isEmpty() ? "true" : scope.hasKey(sourceRows(), "l", inPlace.key());
  }

  @Override
  void prepare() {
    if (change.window() == null && inPlace.key().isEmpty()) {
      addedByValue.get();
    }
  }

  @Override
  void checkDeleted(long rows) {
    if (change.window() != null) {
      if (!forced && digests.areKept()) {
        // No lock keeps a new row out of the window between the check and the delete.
        refuseIfAny(rows - digests.countAdded());
      }
    } else if (inPlace.key().isEmpty()) {
      long added = scope.count(undo.rows(true) + " a");
      if (rows > added) {
        throw ErrorCode.NO_ROLLBACK.exception(
            "the publish appended %,d of its rows, but %,d now have the same values. With no unique"
                + " key among the loaded columns, the appended rows cannot be told from the"
                + " others.",
            added, rows);
      }
      if (!forced) {
        refuseIfAny(added - rows);
      }
    }
  }

  /** The undo table has no digest of a column that was added since the publish. */
  private void requireNoLaterColumns() {
    String later =
        scope.liveColumns(table).stream()
            .filter(column -> column.fill() != TargetColumn.Fill.GENERATED)
            .map(TargetColumn::name)
            .filter(column -> !inPlace.stored().containsKey(column))
            .collect(joining(", "));
    if (!later.isEmpty() && (change.window() != null || scope.count(undo.rows(true) + " a") > 0)) {
      throw ErrorCode.NO_ROLLBACK.exception(
          "it has gained columns since the publish (%s), and a rollback would delete their values"
              + " with the published rows. To roll back anyway, run `swapload rollback --force`.",
          later);
    }
  }

  /**
   * Returns a condition for the added rows. Earlier rows may be identical to the appended ones.
   * Among those, the last are deleted.
   */
  private String findAddedByValue() {
    List<String> primaryKey = scope.constraints().describe(table).orElseThrow().primaryKey();
    List<String> address = primaryKey.isEmpty() ? scope.engine().rowAddress() : primaryKey;
    long added = scope.count(undo.rows(true) + " a");
    boolean hasDigests = digests.areKept() && digests.countAdded() == added;
    String byLoaded =
        withDigests(
            address,
            plan.comparedColumns(),
            "SELECT %s AS digest FROM %s i WHERE %s"
                .formatted(
                    scope.engine().digest("i", plan.comparedColumns()),
                    undo.name(),
                    undo.condition(true)));
    String byDigest = withDigests(address, undo.stored(), digests.addedQuery());
    if (!forced
        && digests.areKept()
        && !hasDigests
        && inPlace.loaded().size() < undo.stored().size()) {
      throw ErrorCode.NO_ROLLBACK.exception(
          "it has no key, so swapload cannot tell whether the application has changed the columns"
              + " that were not loaded in the appended rows (%,d in all). To delete those rows"
              + " anyway, run `swapload rollback --force`.",
          added);
    }
    boolean intact =
        hasDigests && (!forced || scope.count(live.from() + " WHERE " + byDigest) == added);
    return intact ? byDigest : byLoaded;
  }

  /** Returns a condition for as many live rows of each digest as the query lists. */
  private String withDigests(List<String> address, List<String> covered, String query) {
    if (address.isEmpty()) {
      return scope.engine().digest("l", covered) + " IN (" + query + ")";
    }
    return """
    (%s) IN (SELECT %s FROM (
      SELECT %s, c.copies AS swapload_copies,
        row_number() OVER (PARTITION BY c.digest ORDER BY %s) AS swapload_place
      FROM %s x JOIN (SELECT digest, count(*) AS copies FROM (%s) d GROUP BY digest) c ON c.digest = %s
    ) alike WHERE swapload_place <= swapload_copies)\
    """
        .formatted(
            scope.columns("l", address),
            scope.columns("alike", address),
            scope.columns("x", address),
            address.stream()
                .map(column -> "x." + scope.quote(column) + " DESC")
                .collect(joining(", ")),
            scope.live(table),
            query,
            scope.engine().digest("x", covered));
  }

  private static void refuseIfAny(long laterWrites) {
    if (laterWrites > 0) {
      throw ErrorCode.NO_ROLLBACK.exception(
          "a rollback would undo later writes to %,d of its rows. To roll back anyway, run"
              + " `swapload rollback --force`.",
          laterWrites);
    }
  }
}
