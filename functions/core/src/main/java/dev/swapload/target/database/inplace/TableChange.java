package dev.swapload.target.database.inplace;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.RowChanges;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.target.database.plan.TablePlan;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one transaction makes to one live table, for a publish or for its rollback.
 * Subclasses say which rows change. Deleting, updating and inserting are separate steps, so that
 * the steps of tables with foreign keys between them can be interleaved.
 */
abstract sealed class TableChange permits TableApply, TableUndo {
  final StatementScope scope;
  final TablePlan plan;
  final String table;
  final Change change;
  final InPlaceChange inPlace;
  final LiveRows live;
  final UndoTable undo;
  final RowDigests digests;
  final Cascades cascades;

  TableChange(StatementScope anyTable, TablePlan plan, String undoSchema) {
    this.plan = plan;
    table = plan.name();
    scope = anyTable.forTable(table).withRowsOf(plan);
    change = plan.change();
    inPlace = plan.inPlace();
    live = new LiveRows(scope, table);
    undo = new UndoTable(scope, undoSchema, inPlace);
    digests = new RowDigests(live, plan, undo);
    cascades = new Cascades(scope, table, inPlace);
  }

  /** Returns the table {@code i} that the new values come from. */
  abstract String source();

  /**
   * Returns a table or a subquery with just those rows of {@link #source} that the live table is to
   * have.
   */
  abstract String sourceRows();

  /**
   * Returns a table or a subquery with at least those rows of {@link #source} that are missing from
   * the live table or differ there.
   */
  String differingSource() {
    return source();
  }

  /** Returns a condition for the live rows {@code l} to delete, or null if there are none. */
  abstract @Nullable String deleted();

  /**
   * Returns a condition that the live row {@code l} takes its values from {@code i}. It is
   * meaningful only if the table {@link #updates}.
   */
  abstract String matched();

  /** Returns a condition that {@code l} is matched with {@code i} and differs from it. */
  abstract String updated();

  /** Returns a condition for the rows {@code i} to insert. */
  abstract String inserted();

  abstract List<String> insertedColumns();

  /** Returns a condition that is true of at least the live rows {@code l} that were written. */
  abstract String written();

  /** Runs before any table of its group changes, when no cascade has touched the rows yet. */
  abstract void prepare();

  /** Keeps what a rollback needs of the rows to delete, and returns the condition to delete by. */
  String keepDeleted(String condition) {
    return condition;
  }

  /** Keeps and deletes the rows, and returns their number. */
  long deleteRows(String condition) {
    return live.delete(condition);
  }

  /** Updates the rows with one plain statement, and returns their number. */
  long updateRows(List<String> columns) {
    return live.update(differingSource(), columns, updated());
  }

  /** Runs just before the rows are inserted. */
  void beforeInsert() {}

  /** Inserts the rows, and returns their number. */
  long insertRows() {
    scope.engine().advanceSequences(table, source(), insertedColumns());
    return scope.change(live.insertion(differingSource(), insertedColumns(), inserted()));
  }

  /** Throws if this is not the number of rows that had to be deleted. */
  void checkDeleted(long rows) {}

  /** Throws if a row that had to be inserted is missing. */
  void checkInserted(long rows) {}

  final boolean updates() {
    return plan.updatesByKey();
  }

  /** Even the key is updated, since equal keys can differ in what their collation ignores. */
  final List<String> updatedColumns() {
    return updates() ? live.settable(inPlace.loaded()) : List.of();
  }

  /** Returns a FROM clause that pairs each row to update with its new values. */
  final String updatedPairs() {
    return live.from() + " JOIN " + differingSource() + " i ON " + updated();
  }

  /** Deletes in a step of its own. */
  final RowChanges delete() {
    String condition = deleted();
    if (condition == null) {
      return RowChanges.NONE;
    }
    Cascades.Deletion deletion =
        cascades.beforeDelete(
            condition, sourceRows(), new Cascades.Pending(Map.of(), Map.of(table, this), false));
    RowChanges changes = deletion.run(() -> deleteRows(condition));
    checkDeleted(changes.deleted());
    return changes;
  }

  /** Updates the rows that differ, and returns their number. */
  final long update() {
    List<String> columns = updatedColumns();
    if (columns.isEmpty()) {
      return 0;
    }
    TradedValues trades = new TradedValues(this);
    if (!trades.arePossible()) {
      return updateRows(columns);
    }
    // Trades are rare, and looking for them takes a pass over the table for each index.
    try {
      return scope.undoneOnFailure(() -> updateRows(columns));
    } catch (SwaploadException e) {
      if (e.code() != ErrorCode.DUPLICATE_KEY) {
        throw e;
      }
    }
    long rows = scope.count(updatedPairs());
    trades.requireReleased();
    updateRows(columns);
    return rows;
  }

  final RowChanges insert() {
    beforeInsert();
    long rows = insertRows();
    checkInserted(rows);
    return RowChanges.inserted(rows);
  }

  /** Runs a step under the user's settings, and names the table if it fails. */
  final <T> T asUser(Supplier<T> step) {
    try {
      return scope.changingAsUser(inPlace.key(), step);
    } catch (SwaploadException e) {
      // The engine must still be able to recognise a lock timeout.
      throw e instanceof SqlFailure && e.code().isTransient() ? e : e.inTable(table);
    }
  }

  final void runAsUser(Runnable step) {
    asUser(
        () -> {
          step.run();
          return true;
        });
  }
}
