package dev.swapload.target.database.inplace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.report.RowChanges;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.util.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a delete or an update of one live table from changing other rows through a foreign key's
 * referential action. Under {@code on_delete: cascade} that is allowed, and the rows are counted.
 * While the server's own checks are off, it also keeps them from leaving orphans.
 */
final class Cascades {
  /**
   * The changes that the transaction is still to make, by table.
   *
   * @param writes the tables whose updates will give their rows the source's values anyway
   * @param deletes the tables whose deletes come in the same step
   * @param unchecked whether the server neither checks foreign keys nor runs their actions
   */
  record Pending(
      Map<String, TableChange> writes, Map<String, TableChange> deletes, boolean unchecked) {}

  /**
   * A delete whose referring rows have been looked at.
   *
   * @param locked the rows to delete; null if no foreign key made it necessary to lock them
   * @param reached for each key that acts, a condition for the referring rows {@code l}
   */
  record Deletion(@Nullable Long locked, long cascaded, Map<LiveForeignKey, String> reached) {
    boolean isEmpty() {
      return locked != null && locked == 0;
    }

    RowChanges run(LongSupplier statement) {
      long deleted = isEmpty() ? 0 : statement.getAsLong();
      if (locked != null && deleted > locked) {
        throw ErrorCode.DATABASE_UNAVAILABLE.exception(
            "the application added rows that the delete would remove, after swapload had checked"
                + " the foreign keys that refer to the table.");
      }
      // A statement does not count the rows that it deletes through its table's own cascade.
      return new RowChanges(0, 0, requireNonNullElse(locked, deleted), cascaded);
    }
  }

  private final StatementScope scope;
  private final String table;
  private final InPlaceChange inPlace;
  private final List<LiveForeignKey> keys;
  private final Lazy<List<String>> primaryKey;

  Cascades(StatementScope scope, String table, InPlaceChange inPlace) {
    this.scope = scope;
    this.table = table;
    this.inPlace = inPlace;
    keys = scope.constraints().keysTo(scope.schemas().live(), table);
    primaryKey = new Lazy<>(() -> scope.constraints().describe(table).orElseThrow().primaryKey());
  }

  /** Returns the foreign keys that refer to the table. */
  List<LiveForeignKey> keys() {
    return keys;
  }

  /** Returns the keys whose referring rows change when an update gives their parent a new value. */
  List<LiveForeignKey> following() {
    return keys.stream()
        .filter(
            key ->
                key.actions().onUpdate()
                    && mayUpdate(key)
                    && !inPlace.key().containsAll(key.parent().columns()))
        .toList();
  }

  /**
   * Returns whether a change that passes the checks here can still set off a referential action.
   */
  boolean mayAct() {
    return keys.stream()
        .anyMatch(
            key ->
                (key.actions().onDelete() && inPlace.cascades())
                    || (key.actions().onUpdate() && (inPlace.cascades() || mayUpdate(key))));
  }

  /** Describes each key that a merge could set off, and throws if a delete could not be checked. */
  List<String> atRisk() {
    List<LiveForeignKey> deleting =
        keys.stream().filter(key -> inPlace.deleteMissing() && key.actions().onDelete()).toList();
    deleting.forEach(Cascades::requireReadable);
    String outcome =
        inPlace.cascades()
            ? "The job allows that with on_delete: cascade."
            : "A publish that would cause such a change fails with ORPHAN_ROWS.";
    List<LiveForeignKey> updating = following();
    return keys.stream()
        .filter(key -> updating.contains(key) || deleting.contains(key))
        .map(LiveForeignKey::describe)
        .map(
            key ->
                key
                    + " changes the referring rows when rows of this table are deleted or updated. "
                    + outcome)
        .toList();
  }

  /**
   * Locks the live rows {@code l} that meet the condition, and throws if they may not be deleted.
   */
  Deletion beforeDelete(String condition, String sourceRows, Pending pending) {
    List<LiveForeignKey> watched =
        keys.stream().filter(key -> key.actions().onDelete() || pending.unchecked()).toList();
    if (watched.isEmpty()) {
      return new Deletion(null, 0, Map.of());
    }
    String rows = scope.live(table) + " l WHERE " + condition;
    // While a parent is locked, nobody can add a row that refers to it.
    long locked = scope.lock(rows);
    Map<LiveForeignKey, String> direct = new LinkedHashMap<>();
    Map<String, List<String>> reached = new LinkedHashMap<>();
    for (LiveForeignKey key : locked == 0 ? List.<LiveForeignKey>of() : watched) {
      lockReferredValues(key, rows);
      boolean acts = key.actions().onDelete();
      // An action reaches the referring rows even if another row takes over the value.
      String referring = referring(key, acts ? rows : lost(key, rows, sourceRows));
      requireNoneInSource(key, referring, pending);
      referring += staying(key, pending);
      if (reaches(key, referring, acts && mayReach(key, pending), "deleting")) {
        direct.put(key, referring);
        follow(key, referring, List.of(), reached);
      }
    }
    return new Deletion(locked, count(reached), direct);
  }

  /**
   * Throws if the table's rows may not be updated. Returns how many other rows that will change.
   */
  long beforeUpdate(TableChange change, Pending pending) {
    Map<String, List<String>> reached = new LinkedHashMap<>();
    for (LiveForeignKey key : change.updates() ? keys : List.<LiveForeignKey>of()) {
      boolean acts = key.actions().onUpdate();
      List<String> changing =
          acts || pending.unchecked() ? changing(key, pending.unchecked()) : List.of();
      if (changing.isEmpty()) {
        continue;
      }
      String rows = change.updatedPairs() + " AND " + scope.engine().differ(changing);
      if (scope.lock(rows) > 0) {
        lockReferredValues(key, rows);
        String lost = lost(key, rows, change.sourceRows());
        requireNoneInSource(key, referring(key, lost), pending);
        String referring = referring(key, acts ? rows : lost) + staying(key, pending);
        if (reaches(key, referring, acts && mayReach(key, pending), "updating")) {
          reached
              .computeIfAbsent(scope.table(key.child()), name -> new ArrayList<>())
              .add(referring);
        }
      }
    }
    return count(reached);
  }

  /** Does what the referential actions would do, for a delete during which the server runs none. */
  void act(Deletion deletion, Pending pending) {
    deletion
        .reached()
        .forEach(
            (key, referring) -> {
              TableChange changed = childIn(pending.deletes(), key);
              String by =
                  scope.columns(
                      "l",
                      changed == null || changed.inPlace.key().isEmpty()
                          ? key.child().columns()
                          : changed.inPlace.key());
              String child = scope.table(key.child());
              // DISTINCT makes the server finish the subquery first, as it must if that reads the
              // same table.
              String rows =
                  "(%1$s) IN (SELECT * FROM (SELECT DISTINCT %1$s FROM %2$s l WHERE %3$s) reached)"
                      .formatted(by, child, referring);
              String nulls =
                  key.child().columns().stream()
                      .map(column -> scope.quote(column) + " = NULL")
                      .collect(joining(", "));
              scope.change(
                  key.actions().deletesRows()
                      ? scope.engine().delete(child, rows)
                      : "UPDATE %s l SET %s WHERE %s".formatted(child, nulls, rows));
            });
  }

  /**
   * MySQL's check of a new child locks only the parent's entry in the index that it refers to. If
   * that is not the primary key, a lock on the row does not keep the child out, so the rows are
   * locked again through that index.
   */
  private void lockReferredValues(LiveForeignKey key, String rows) {
    List<String> referred = key.parent().columns();
    if (!referred.equals(primaryKey.get())) {
      scope.lock(
          "%s l WHERE (%2$s) IN (SELECT * FROM (SELECT DISTINCT %2$s FROM %3$s) going)"
              .formatted(scope.live(table), scope.columns("l", referred), rows));
    }
  }

  /** Returns the loaded columns whose change could change what the key refers to. */
  private List<String> changing(LiveForeignKey key, boolean unchecked) {
    List<String> referred = key.parent().columns();
    if (unchecked && !inPlace.stored().keySet().containsAll(referred)) {
      // A generated column may depend on any other.
      return inPlace.loaded();
    }
    return mayUpdate(key)
        ? referred.stream().filter(inPlace.loaded()::contains).toList()
        : List.of();
  }

  /** A merge finds its rows by their key, so only another loaded column can get a new value. */
  private boolean mayUpdate(LiveForeignKey key) {
    List<String> referred = key.parent().columns();
    return !inPlace.key().isEmpty()
        && !Collections.disjoint(referred, inPlace.loaded())
        && !(inPlace.key().containsAll(referred)
            && referred.stream().noneMatch(this::hasLooseEquality));
  }

  /** Two values can be equal and still differ, such as in case or in trailing zeros. */
  private boolean hasLooseEquality(String column) {
    return !inPlace.stored().getOrDefault(column, "").matches("\\w*int(eger)?\\b.*|uuid|date");
  }

  /** Narrows the parent rows to those whose value no row of the source takes over. */
  private String lost(LiveForeignKey key, String rows, String sourceRows) {
    List<String> referred = key.parent().columns();
    return inPlace.loaded().containsAll(referred)
        ? rows + " AND NOT " + scope.hasKey(sourceRows, "l", referred)
        : rows;
  }

  /**
   * Returns further conditions for the child rows {@code l} that no pending change moves or
   * deletes.
   */
  private String staying(LiveForeignKey key, Pending pending) {
    TableChange deleter = childIn(pending.deletes(), key);
    String deleted = deleter == null ? null : deleter.deleted();
    TableChange writer = writerOf(key, pending);
    return (deleter == null || deleted == null ? "" : " AND " + notDeleted(deleter, deleted))
        + (writer == null || !writer.updates()
            ? ""
            : " AND NOT EXISTS (SELECT 1 FROM %s i WHERE %s)"
                .formatted(writer.source(), moved(writer, key)));
  }

  /** A row keeps its value in a column that is not compared, unless it differs elsewhere. */
  private static String moved(TableChange child, LiveForeignKey key) {
    return child.plan.comparedColumns().containsAll(key.child().columns())
        ? child.matched()
        : child.updated();
  }

  /**
   * Returns a condition for the rows {@code l} that the delete leaves. It uses the key if there is
   * one, since PostgreSQL would run a subquery of the negated condition once for each row.
   */
  private String notDeleted(TableChange child, String condition) {
    String negated = "(" + condition + ") IS NOT TRUE";
    List<String> key = child.inPlace.key();
    if (key.isEmpty()) {
      return negated;
    }
    String gone =
        "(SELECT %s FROM %s WHERE %s)"
            .formatted(scope.columns("l", key), child.live.from(), condition);
    return "NOT %s AND (%s OR %s)"
        .formatted(scope.hasKey(gone, "l", key), scope.sameKey("l", "l", key), negated);
  }

  /**
   * Throws if the child's source has a row that refers to a parent that goes. A referential action
   * would change that row after it is written, and so hide the orphan.
   */
  private void requireNoneInSource(LiveForeignKey key, String referring, Pending pending) {
    TableChange writer = writerOf(key, pending);
    long orphans = writer == null ? 0 : scope.count(writer.sourceRows() + " l WHERE " + referring);
    if (orphans > 0) {
      throw key.orphans(orphans);
    }
  }

  /**
   * A child that gets only the source's changes could not put back an unchanged row that an action
   * has moved, since its import table lacks that row.
   */
  private boolean mayReach(LiveForeignKey key, Pending pending) {
    TableChange writer = writerOf(key, pending);
    return !(writer instanceof TableApply && writer.plan.syncsOnlyChanges());
  }

  private @Nullable TableChange writerOf(LiveForeignKey key, Pending pending) {
    TableChange child = childIn(pending.writes(), key);
    return child != null && child.inPlace.loaded().containsAll(key.child().columns())
        ? child
        : null;
  }

  private @Nullable TableChange childIn(Map<String, TableChange> changes, LiveForeignKey key) {
    return key.child().schema().equals(scope.schemas().live())
        ? changes.get(key.child().table())
        : null;
  }

  private boolean reaches(LiveForeignKey key, String referring, boolean acts, String verb) {
    requireReadable(key);
    long rows = scope.count(scope.table(key.child()) + " l WHERE " + referring);
    if (rows > 0 && !acts) {
      throw key.orphans(rows);
    }
    if (rows > 0 && !inPlace.cascades()) {
      throw ErrorCode.ORPHAN_ROWS.exception(
          "%s its rows would change %,d of the rows that refer to them through %s. Correct the"
              + " source or those rows, or allow it with on_delete: cascade.",
          verb, rows, key.describe());
    }
    return rows > 0;
  }

  /** Notes the rows that a key reaches, and those that their deletion reaches in turn. */
  private void follow(
      LiveForeignKey key,
      String referring,
      List<LiveForeignKey> path,
      Map<String, List<String>> reached) {
    String child = scope.table(key.child());
    reached.computeIfAbsent(child, name -> new ArrayList<>()).add(referring);
    if (!key.actions().deletesRows()) {
      return;
    }
    List<LiveForeignKey> longer = Stream.concat(path.stream(), Stream.of(key)).toList();
    for (LiveForeignKey next :
        scope.constraints().keysTo(key.child().schema(), key.child().table())) {
      if (next.actions().onDelete() && next.childIsReadable() && !longer.contains(next)) {
        follow(next, referring(next, child + " l WHERE " + referring), longer, reached);
      }
    }
  }

  private long count(Map<String, List<String>> conditionsByTable) {
    return conditionsByTable.entrySet().stream()
        .mapToLong(reached -> scope.count(union(reached.getKey(), reached.getValue())))
        .sum();
  }

  /** Uses UNION where it can, since PostgreSQL repeats a subquery under OR for each row. */
  private String union(String child, List<String> conditions) {
    List<String> address = scope.engine().rowAddress();
    if (address.isEmpty()) {
      return conditions.stream().collect(joining(") OR (", child + " l WHERE (", ")"));
    }
    String select = "SELECT %s FROM %s l WHERE ".formatted(scope.columns("l", address), child);
    return conditions.stream().map(select::concat).collect(joining(" UNION ", "(", ") reached"));
  }

  /** Returns a condition for the child rows {@code l} that refer to these parent rows. */
  private String referring(LiveForeignKey key, String parentRows) {
    return "(%s) IN (SELECT %s FROM %s)"
        .formatted(
            scope.columns("l", key.child().columns()),
            scope.columns("l", key.parent().columns()),
            parentRows);
  }

  private static void requireReadable(LiveForeignKey key) {
    if (!key.childIsReadable()) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(
          "%s %s, and this user cannot read all of those rows. Grant the user SELECT on that table,"
              + " and exempt the user from any row security on it.",
          key.describe(),
          key.actions().onDelete() || key.actions().onUpdate()
              ? "changes the referring rows when rows of this table are deleted or updated"
              : "has referring rows that swapload must check for orphans");
    }
  }
}
