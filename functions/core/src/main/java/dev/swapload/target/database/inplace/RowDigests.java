package dev.swapload.target.database.inplace;

import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.target.database.plan.TablePlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps digests of the rows as a publish left them in the undo table. A rollback compares them with
 * the live rows to find what the application has written since.
 *
 * <p>The digest of an updated row covers the compared columns, since a rollback sets only loaded
 * ones, and a trigger may set the uncompared ones at any write. The digest of an added row covers
 * every column, since a rollback deletes the row.
 */
final class RowDigests {
  private static final String UPDATED = "swapload_updated_to";
  private static final String ADDED = "swapload_added_as";

  private final StatementScope scope;
  private final TablePlan plan;
  private final String table;
  private final Change change;
  private final InPlaceChange inPlace;
  private final List<String> compared;
  private final LiveRows live;
  private final UndoTable undo;
  private final boolean kept;
  private boolean fromSource;

  RowDigests(LiveRows live, TablePlan plan, UndoTable undo) {
    this.live = live;
    this.plan = plan;
    this.undo = undo;
    table = plan.name();
    change = plan.change();
    inPlace = plan.inPlace();
    compared = plan.comparedColumns();
    scope = live.scope();
    kept =
        inPlace.undoTable() != null
            && scope.sql().columnsOf("SELECT * FROM " + undo.name() + " LIMIT 0").contains(ADDED);
  }

  static String columnDefinitions(String digestType) {
    return "ADD COLUMN %2$s %1$s, ADD COLUMN %3$s %1$s".formatted(digestType, UPDATED, ADDED);
  }

  /** Returns false under {@code keep_old: false}, and for an undo table of ledger format 1. */
  boolean areKept() {
    return kept;
  }

  /**
   * Promises that every written row ends with the import table's values. Its digest can then be
   * taken from there, which saves finding the live row again.
   */
  void takeFromSource() {
    fromSource = kept;
  }

  /** Returns the digest to keep with the earlier values of a row that is updated from {@code i}. */
  Map<String, String> ofUpdated() {
    return fromSource ? Map.of(UPDATED, scope.engine().digest("i", compared)) : Map.of();
  }

  /** Returns the digest to keep with the key of the row {@code i} that is about to be added. */
  Map<String, String> ofAdded() {
    return sourceHasAddedRows() && !inPlace.key().isEmpty()
        ? Map.of(ADDED, scope.engine().digest("i", undo.stored()))
        : Map.of();
  }

  /** Only the live row has the defaults of the columns that are not loaded. */
  private boolean sourceHasAddedRows() {
    return fromSource && inPlace.loaded().containsAll(undo.stored());
  }

  /** This must run after all tables have changed, since triggers can change other tables. */
  void record(long inserted) {
    Change.Window window = change.window();
    if (!kept) {
      return;
    }
    if (window != null) {
      WindowSplit rows = WindowSplit.of(scope, plan);
      if (sourceHasAddedRows()) {
        scope.change(insertion(scope.imported(table) + " l"));
      } else {
        recordInserted(rows.replaced(), inserted);
      }
      if (rows.spared() != null) {
        // A rollback replaces the whole window, so it needs the spared rows too. Their digests come
        // first, so that it notices a write between these two statements.
        String spared = live.from() + " WHERE " + rows.spared();
        scope.change(insertion(spared));
        undo.keepLive(spared);
      }
    } else if (!inPlace.key().isEmpty()) {
      if (!sourceHasAddedRows()) {
        recordByKey(ADDED, undo.stored(), undo.rows(true));
      }
      if (change.mode().merges() && !fromSource) {
        recordByKey(UPDATED, compared, undo.rows(false));
      }
    }
  }

  /** Inserts rows that have no key. Only the insert itself can tell them from the others. */
  long insertAndRecord(String imported, String condition) {
    scope.engine().advanceSequences(table, imported, inPlace.loaded());
    if (kept && scope.engine().supportsReturning(table)) {
      return scope.change(
          "WITH swapload_new AS (%s RETURNING *) %s"
              .formatted(
                  live.insertion(imported, inPlace.loaded(), condition),
                  insertion("swapload_new l")));
    }
    long inserted = scope.change(live.insertion(imported, inPlace.loaded(), condition));
    if (kept && inserted > 0) {
      scope
          .engine()
          .justInserted(table, inPlace.loaded())
          // A sync has deleted all earlier rows that look like those that it inserts.
          .or(
              () ->
                  Optional.of(undo.hasDigest(true, compared))
                      .filter(rows -> inPlace.deleteMissing()))
          .ifPresent(rows -> recordInserted(rows, inserted));
    }
    return inserted;
  }

  /** Locks the rows that a rollback would change, and counts the later writes to them. */
  long countLaterWrites() {
    Change.Window window = change.window();
    if (window != null) {
      return countInWindow(scope.inWindow(window));
    }
    String sameKey = scope.sameKey("l", "m", inPlace.key());
    scope.lock(live.from() + " JOIN " + undo.name() + " m ON " + sameKey);
    String added =
        "%s JOIN %s m ON %s WHERE m.%s <> %s"
            .formatted(live.from(), undo.name(), sameKey, ADDED, digest(undo.stored()));
    if (!change.mode().merges()) {
      return scope.count(added);
    }
    String updated =
        "%s JOIN %s m ON %s WHERE m.%s".formatted(live.from(), undo.name(), sameKey, UPDATED);
    long changedOrDeleted =
        scope.count(undo.name() + " WHERE " + UPDATED + " IS NOT NULL")
            - scope.count(updated + " = " + digest(compared));
    long insertedAgain =
        scope.count(live.from() + " JOIN " + undo.rows(false) + " m ON " + sameKey)
            - scope.count(updated + " IS NOT NULL");
    return scope.count(added) + changedOrDeleted + insertedAgain;
  }

  /** Returns a query for the column {@code digest} of each added row. */
  String addedQuery() {
    return "SELECT %1$s AS digest FROM %2$s WHERE %1$s IS NOT NULL".formatted(ADDED, undo.name());
  }

  long countAdded() {
    return scope.count("(" + addedQuery() + ") a");
  }

  /** A changed row shows as one digest gained and one lost, so the greater number is the count. */
  private long countInWindow(String inWindow) {
    scope.lock(live.from() + " WHERE " + inWindow);
    return scope.number(
        """
        SELECT greatest(sum(greatest(balance, 0)), sum(greatest(-balance, 0))) FROM (
          SELECT sum(weight) AS balance FROM (
            SELECT %s AS digest, 1 AS weight FROM %s WHERE %s
            UNION ALL SELECT digest, -1 FROM (%s) a
          ) both_sides GROUP BY digest) by_digest\
        """
            .formatted(digest(undo.stored()), live.from(), inWindow, addedQuery()));
  }

  private void recordByKey(String digestColumn, List<String> covered, String keys) {
    scope.change(
        "INSERT INTO %s (%s, %s) SELECT %s, %s FROM %s i JOIN %s ON %s"
            .formatted(
                undo.name(),
                scope.quoteAll(inPlace.key()),
                digestColumn,
                scope.copies("l", inPlace.key()),
                digest(covered),
                keys,
                live.from(),
                scope.sameKey("l", "i", inPlace.key())));
  }

  /** Leaves out rows that meet the condition because the application has just added them. */
  private void recordInserted(String condition, long inserted) {
    String rows = live.from() + " WHERE " + condition;
    if (scope.count(rows) > inserted) {
      rows +=
          " AND %s IN (SELECT %s FROM %s i)"
              .formatted(
                  digest(inPlace.loaded()),
                  scope.engine().digest("i", inPlace.loaded()),
                  scope.imported(table));
    }
    scope.change(insertion(rows));
  }

  private String insertion(String from) {
    return "INSERT INTO %s (%s) SELECT %s FROM %s"
        .formatted(undo.name(), ADDED, digest(undo.stored()), from);
  }

  private String digest(List<String> columns) {
    return scope.engine().digest("l", columns);
  }
}
