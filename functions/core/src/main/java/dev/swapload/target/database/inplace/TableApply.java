package dev.swapload.target.database.inplace;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Mode;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Lazy;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies the rows of one import table to its live table. */
final class TableApply extends TableChange {
  /** Looking rows up by key beats comparing all of them if fewer than one in this many differ. */
  private static final int FEW = 5;

  private final String imported;
  private final Lazy<Long> sent;
  private boolean withoutSideEffects;
  private boolean fewDiffer;
  private OptionalLong toInsert = OptionalLong.empty();

  /** The server's count of written rows has this value as long as only this class has written. */
  private OptionalLong expectedWrites = OptionalLong.empty();

  private boolean keptDeletedEarly;

  TableApply(StatementScope scope, TablePlan plan) {
    super(scope, plan, scope.schemas().old());
    imported = scope.imported(table);
    sent = new Lazy<>(() -> scope.count(imported));
  }

  /** Returns whether a write to the table can change other rows, even if it has no trigger. */
  boolean reachesOtherRows() {
    return cascades.mayAct() || scope.constraints().passesWritesOn(table);
  }

  /** Promises that no statement of the publish writes anything but its own rows and values. */
  void expectNoSideEffects() {
    withoutSideEffects = true;
    digests.takeFromSource();
  }

  @Override
  String source() {
    return imported;
  }

  @Override
  String sourceRows() {
    return imported;
  }

  /**
   * The undo table has the keys of the rows that differed at the start. No others can differ until
   * a trigger or a cascade has written to the table.
   */
  @Override
  String differingSource() {
    boolean undoHasAll =
        fewDiffer
            && (withoutSideEffects
                || (expectedWrites.isPresent()
                    && expectedWrites.equals(scope.constraints().rowsWritten(table))));
    return undoHasAll
        ? scope
            .engine()
            .narrowed(imported, undo.name(), inPlace.key(), scope.sameKey("k", "i", inPlace.key()))
        : imported;
  }

  private long noteWritten(long rows) {
    expectedWrites.ifPresent(before -> expectedWrites = OptionalLong.of(before + rows));
    return rows;
  }

  @Override
  @Nullable String deleted() {
    if (change.window() != null) {
      return WindowSplit.of(scope, plan).replaced();
    }
    return inPlace.deleteMissing() ? scope.missingFromSource(plan) : null;
  }

  @Override
  String matched() {
    String sameKey = scope.sameKey("l", "i", inPlace.key());
    if (inPlace.newerBy() != null) {
      return "%s AND (%s)".formatted(sameKey, notOlder(inPlace.newerBy()));
    }
    // The rejected row may be the key's latest, and an earlier one must not take its place.
    String latestBy = plan.mergesLatestBy();
    return latestBy == null
        ? sameKey
        : scope
            .notRejected(table, inPlace.key())
            .map(sound -> "%s AND (%s OR (%s))".formatted(sameKey, notOlder(latestBy), sound))
            .orElse(sameKey);
  }

  private String notOlder(String column) {
    return "%1$s IS NULL OR %2$s >= %1$s"
        .formatted(scope.engine().comparable("l", column), scope.engine().comparable("i", column));
  }

  @Override
  String updated() {
    return matched() + " AND " + scope.engine().differ(plan.comparedColumns());
  }

  @Override
  String inserted() {
    if (plan.syncsWholeRows()) {
      return scope.hasOtherCount("i", plan);
    }
    return updates() ? "NOT " + scope.hasKey(scope.live(table), "i", inPlace.key()) : "true";
  }

  @Override
  List<String> insertedColumns() {
    return inPlace.loaded();
  }

  @Override
  String written() {
    return inPlace.key().isEmpty()
        ? "true"
        : scope.hasKey(inPlace.undoTable() == null ? imported : undo.name(), "l", inPlace.key());
  }

  @Override
  void prepare() {
    long toUpdate = 0;
    if (updates()) {
      requireSettable();
      toUpdate = undo.keepLive(updatedPairs(), digests.ofUpdated());
      keepDeletedEarly();
    }
    if (change.window() == null && !plan.syncsWholeRows()) {
      keepAdded();
    }
    fewDiffer =
        updates() && toInsert.isPresent() && (toUpdate + toInsert.getAsLong()) * FEW < sent.get();
    if (fewDiffer && !withoutSideEffects && !scope.constraints().passesWritesOn(table)) {
      expectedWrites = scope.constraints().rowsWritten(table);
    }
  }

  /** Without a key, a row that a cascade or a trigger has changed by now is inserted again too. */
  @Override
  void beforeInsert() {
    if (plan.syncsWholeRows()) {
      keepAdded();
    }
  }

  private void keepAdded() {
    if (inPlace.undoTable() != null) {
      toInsert =
          OptionalLong.of(
              undo.keepAdded(
                  inPlace.key().isEmpty() ? inPlace.loaded() : inPlace.key(),
                  imported + " i WHERE " + inserted(),
                  digests.ofAdded()));
    }
  }

  private boolean mayInsert() {
    return toInsert.isEmpty() || toInsert.getAsLong() > 0;
  }

  /**
   * A parent deletes last, when its children's triggers may have changed those rows. The rollback
   * of a sync ends with exactly the kept values, so they must be those from before. A row with NULL
   * in its key could not be found again, and is kept when it is deleted.
   */
  private void keepDeletedEarly() {
    keptDeletedEarly =
        change.mode() == Mode.SYNC
            && inPlace.undoTable() != null
            && cascades.keys().stream()
                .map(LiveForeignKey::child)
                .anyMatch(
                    child ->
                        child.schema().equals(scope.schemas().live())
                            && scope.constraints().hasTriggers(child.table()));
    if (keptDeletedEarly) {
      undo.keepLive(
          live.from()
              + " WHERE "
              + scope.missingFromSource(plan)
              + " AND "
              + scope.sameKey("l", "l", inPlace.key()));
    }
  }

  /**
   * Keeps what a rollback needs of the rows that differ only through the publish's side effects.
   */
  void keepDisturbed() {
    undo.keepAsCompared(updatedPairs(), plan.comparedColumns());
  }

  @Override
  String keepDeleted(String condition) {
    return undo.keepDeleted(live, condition, keptDeletedEarly);
  }

  @Override
  long deleteRows(String condition) {
    return noteWritten(
        keptDeletedEarly
            ? live.delete(keepDeleted(condition))
            : undo.keepAndDelete(live, condition));
  }

  @Override
  long updateRows(List<String> columns) {
    return noteWritten(super.updateRows(columns));
  }

  @Override
  long insertRows() {
    if (!mayInsert()) {
      return 0;
    }
    return change.window() == null && inPlace.key().isEmpty()
        ? digests.insertAndRecord(imported, inserted())
        : noteWritten(super.insertRows());
  }

  @Override
  void checkInserted(long rows) {
    if (!mayInsert()) {
      return;
    }
    long sent = this.sent.get();
    long arrived = rows;
    if (updates()) {
      // If nothing can divert a row or change its key, the statement's own count is enough.
      boolean counted = withoutSideEffects && toInsert.equals(OptionalLong.of(rows));
      arrived = counted ? sent : sent - scope.count(differingSource() + " i WHERE " + inserted());
    } else if (plan.syncsWholeRows()) {
      arrived = Math.min(sent, scope.count(live.from()));
    }
    if (arrived != sent) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "only %,d of %,d rows arrived in the live table. Look for a trigger or a rule that"
              + " diverts them.",
          arrived, sent);
    }
    Change.Window window = change.window();
    if (window != null
        && window.where() != null
        && scope.count(live.from() + " WHERE " + WindowSplit.of(scope, plan).replaced()) < rows) {
      throw ErrorCode.VALUE_REJECTED.exception(
          "some of the new rows do not match window.where, so the next run would not replace them."
              + " Leave those rows out of the source, or widen window.where.");
    }
  }

  /** Returns the columns that differ from the source again in the rows that were just written. */
  List<String> unsettledColumns() {
    List<String> compared = plan.comparedColumns();
    if (plan.syncsWholeRows()) {
      Predicate<List<String>> differ =
          columns ->
              !scope.checksum(scope.live(table), columns).equals(scope.checksum(imported, columns));
      return differ.test(compared)
          ? compared.stream().filter(column -> differ.test(List.of(column))).toList()
          : List.of();
    }
    List<@Nullable String> found =
        scope.firstRow(
            compared.stream()
                .map(
                    column ->
                        "max(CASE WHEN " + scope.engine().differ(List.of(column)) + " THEN 1 END)")
                .collect(
                    joining(", ", "SELECT ", " FROM " + updatedPairs() + " AND " + written())));
    return IntStream.range(0, compared.size())
        .filter(at -> found.get(at) != null)
        .mapToObj(compared::get)
        .toList();
  }

  private void requireSettable() {
    List<String> settable = updatedColumns();
    List<String> readOnly =
        inPlace.loaded().stream()
            .filter(column -> !settable.contains(column) && plan.comparedColumns().contains(column))
            .toList();
    if (!readOnly.isEmpty()
        && scope.count(updatedPairs() + " AND " + scope.engine().differ(readOnly)) > 0) {
      throw ErrorCode.VALUE_REJECTED.exception(
          "the source changes %s in an existing row, but no UPDATE can set a column that is"
              + " GENERATED ALWAYS AS IDENTITY. Give the column skip: true.",
          String.join(", ", readOnly));
    }
  }
}
