package dev.swapload.target.database.inplace;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Frees the values of a unique index that one row holds and another is to get. The server checks
 * such an index row by row, so no single UPDATE can swap or rotate them.
 *
 * <p>A row that holds such a value is a holder. A holder whose own new value is free gets it early.
 * The others are parked on a spare value, by an ordinary update, until the table's main update
 * gives them their new one.
 */
final class TradedValues {
  /**
   * Each round shortens a chain of holders by one and reads the table, so a longer chain is parked.
   */
  private static final int ROUNDS = 3;

  private final TableChange change;
  private final StatementScope scope;
  private final List<String> key;
  private final List<UniqueIndex> indexes;

  TradedValues(TableChange change) {
    this.change = change;
    scope = change.scope;
    key = change.inPlace.key();
    indexes =
        !change.updates()
            ? List.of()
            : scope.constraints().uniqueIndexes(change.table).stream()
                .filter(index -> !columnsOf(index).isEmpty())
                .toList();
  }

  boolean arePossible() {
    return !indexes.isEmpty();
  }

  /** Returns the foreign keys, from the table or to it, that could refuse a spare value. */
  List<LiveForeignKey> foreignKeys() {
    List<String> columns = indexes.stream().flatMap(index -> columnsOf(index).stream()).toList();
    return Stream.concat(
            scope.constraints().keysFrom(change.table).stream()
                .filter(from -> !Collections.disjoint(from.child().columns(), columns)),
            change.cascades.keys().stream()
                .filter(to -> !Collections.disjoint(to.parent().columns(), columns)))
        .toList();
  }

  /** Returns the indexes whose values could not be freed. */
  List<UniqueIndex> release() {
    int round = 0;
    while (round < ROUNDS && updateUnblockedHolders()) {
      round++;
    }
    return indexes.stream()
        .filter(index -> scope.count(holderPairs(index)) > 0 && !park(index))
        .toList();
  }

  void requireReleased() {
    List<UniqueIndex> stuck = release();
    if (!stuck.isEmpty()) {
      UniqueIndex index = stuck.get(0);
      throw ErrorCode.DUPLICATE_KEY.exception(
          "rows trade their values in unique index %s, so one must hold a spare value for a moment,"
              + " but the table refused every value that swapload tried in %s. Let such a column be"
              + " NULL, or spread the change over two runs.",
          index.name(), String.join(" or ", columnsOf(index)));
    }
  }

  private boolean updateUnblockedHolders() {
    String notWaiting =
        indexes.stream().map(index -> " AND NOT " + inConflict(index, "wanted")).collect(joining());
    boolean updated = false;
    for (UniqueIndex index : indexes) {
      updated |=
          scope.attempt(
              () ->
                  change.live.update(
                          change.source(), change.updatedColumns(), isHolder(index) + notWaiting)
                      > 0);
    }
    return updated;
  }

  /**
   * Only the server knows what its checks, domains and triggers allow, so each kind of spare value
   * is tried in turn.
   */
  private boolean park(UniqueIndex index) {
    List<LiveForeignKey> outbound = scope.constraints().keysFrom(change.table);
    Predicate<TargetColumn> refers =
        column ->
            outbound.stream().anyMatch(from -> from.child().columns().contains(column.name()));
    List<String> names = columnsOf(index);
    // A column that changes anyway comes first. Triggers and change capture would otherwise see a
    // row leave its list or its tenant, and come back.
    List<String> steady =
        names.stream()
            .filter(
                name ->
                    scope.count(holderPairs(index) + " AND " + scope.engine().differ(List.of(name)))
                        == 0)
            .toList();
    List<TargetColumn> columns =
        scope.liveColumns(change.table).stream()
            .filter(
                column ->
                    names.contains(column.name())
                        && !column.name().equals(change.plan.mergesLatestBy()))
            .sorted(
                Comparator.comparing((TargetColumn column) -> steady.contains(column.name()))
                    .thenComparing(refers::test))
            .toList();
    long toUpdate = scope.count(change.updatedPairs());
    for (TargetColumn column : columns) {
      // A server that bumps this column at each update would make the parked row count as the later
      // one.
      List<String> set =
          Stream.concat(
                  Stream.of(column.name()),
                  Stream.ofNullable(change.plan.mergesLatestBy())
                      .filter(name -> !key.contains(name)))
              .toList();
      for (String spares : spares(index, column, set.subList(1, set.size()), outbound)) {
        if (scope.attempt(
            () ->
                change.live.update(spares, set, scope.sameKey("l", "i", key)) > 0
                    && scope.count(holderPairs(index)) == 0
                    && scope.count(change.updatedPairs()) >= toUpdate)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns subqueries, each of which gives the holders' keys and a spare value for the column.
   * Equal values get the same spare one and others a different one, so the parked rows stay unique.
   */
  private List<String> spares(
      UniqueIndex index,
      TargetColumn column,
      List<String> unchanged,
      List<LiveForeignKey> outbound) {
    String name = scope.quote(column.name());
    boolean isReferred =
        change.cascades.keys().stream()
            .anyMatch(to -> to.parent().columns().contains(column.name()));
    String carried = scope.columns("l", Stream.concat(key.stream(), unchanged.stream()).toList());
    // The referring rows have been checked only for values that change.
    String holders =
        "(SELECT %s, l.%s, CAST(dense_rank() OVER (ORDER BY l.%2$s) AS DECIMAL(20)) AS swapload_rank FROM %s%s) l"
            .formatted(
                carried,
                name,
                holderPairs(index),
                isReferred ? " AND " + scope.engine().differ(List.of(column.name())) : "");
    BinaryOperator<String> query =
        (value, join) ->
            "(SELECT DISTINCT %s, %s AS %s FROM %s%s)"
                .formatted(carried, value, name, holders, join);
    List<String> spares = new ArrayList<>();
    // A cascade would pass a NULL on to the referring rows for good.
    if (column.nullable() && !isReferred) {
      spares.add(query.apply("CASE WHEN false THEN l." + name + " END", ""));
    }
    outbound.stream()
        .filter(from -> from.child().columns().equals(List.of(column.name())))
        .forEach(
            from ->
                spares.add(
                    query.apply(
                        "p.spare",
                        " JOIN " + unusedParents(from, name) + " p ON p.place = l.swapload_rank")));
    spareValues(column, name).forEach(value -> spares.add(query.apply(value, "")));
    return spares;
  }

  private String unusedParents(LiveForeignKey from, String name) {
    String value = "p." + scope.quote(from.parent().columns().get(0));
    return """
    (SELECT %1$s AS spare, row_number() OVER (ORDER BY %1$s) AS place FROM %2$s p WHERE %1$s IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM %3$s x WHERE x.%5$s = %1$s) AND NOT EXISTS (SELECT 1 FROM %4$s x WHERE x.%5$s = %1$s))\
    """
        .formatted(
            value, scope.table(from.parent()), scope.live(change.table), change.source(), name);
  }

  /**
   * The first spare texts contain the old value, since a check constraint may ask for an email
   * address or a prefix.
   */
  private List<String> spareValues(TargetColumn column, String name) {
    TargetType type = column.type();
    String rank = "l.swapload_rank";
    if (type instanceof TargetType.Text) {
      return Stream.of(
              "concat('tmp', %1$s, 'x', l.%2$s)",
              "concat(l.%2$s, 'tmp', %1$s)", "concat('~', %s)", "concat(%s)")
          .map(form -> form.formatted(rank, name))
          .toList();
    }
    UnaryOperator<String> bound =
        function ->
            "(SELECT %1$s(v) FROM (SELECT %1$s(%2$s) AS v FROM %3$s UNION ALL SELECT %1$s(%2$s) FROM %4$s) bounds)"
                .formatted(function, name, scope.live(change.table), change.source());
    if (type instanceof TargetType.Int
        || type instanceof TargetType.Decimal
        || type instanceof TargetType.Floating) {
      return List.of(bound.apply("max") + " + " + rank, bound.apply("min") + " - " + rank);
    }
    return List.of(scope.engine().spareValue(type, "l." + name, bound.apply("max"), rank));
  }

  private String holderPairs(UniqueIndex index) {
    return change.live.from() + " JOIN " + change.source() + " i ON " + isHolder(index);
  }

  /** A holder that is not to be updated is a true duplicate, which the server reports. */
  private String isHolder(UniqueIndex index) {
    return change.updated() + " AND " + inConflict(index, "held");
  }

  /**
   * Returns a condition that the live row {@code l} has "held" a value that another row wants, or
   * has "wanted" one that another holds.
   */
  private String inConflict(UniqueIndex index, String side) {
    String afterwards =
        scope.liveColumns(change.table).stream()
            .map(TargetColumn::name)
            .map(
                column ->
                    (change.inPlace.loaded().contains(column) ? "i." : "l.") + scope.quote(column))
            .collect(
                joining(
                    ", ",
                    "(SELECT ",
                    " FROM %s i LEFT JOIN %s ON %s) t"
                        .formatted(
                            change.sourceRows(),
                            change.live.from(),
                            scope.sameKey("l", "i", key))));
    List<String> names =
        IntStream.range(0, index.parts().size()).mapToObj(at -> "swapload_part_" + at).toList();
    String parts =
        IntStream.range(0, names.size())
            .mapToObj(at -> index.parts().get(at) + " AS " + names.get(at))
            .collect(joining(", "));
    UnaryOperator<String> entries =
        from ->
            "(SELECT %s, %s FROM %s WHERE %s)"
                .formatted(scope.quoteAll(key), parts, from, index.condition());
    return scope.hasKey(
        "(SELECT DISTINCT %s FROM %s held JOIN %s wanted ON %s WHERE NOT (%s))"
            .formatted(
                scope.columns(side, key),
                entries.apply(scope.live(change.table)),
                entries.apply(afterwards),
                IntStream.range(0, names.size())
                    .mapToObj(
                        at ->
                            "held.%1$s %2$s wanted.%1$s"
                                .formatted(names.get(at), index.operators().get(at)))
                    .collect(joining(" AND ")),
                scope.sameKey("held", "wanted", key)),
        "l",
        key);
  }

  /**
   * Returns the updated columns outside the key that the index names. A name that only occurs in a
   * string does no harm.
   */
  private List<String> columnsOf(UniqueIndex index) {
    String definition = String.join(" ", index.parts()) + " " + index.condition();
    return change.updatedColumns().stream()
        .filter(column -> !key.contains(column))
        .filter(
            column ->
                definition.contains(scope.quote(column))
                    || Pattern.compile("\\b" + Pattern.quote(column) + "\\b")
                        .matcher(definition)
                        .find())
        .toList();
  }
}
