package dev.swapload.target.database.inplace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Schemas;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.InPlaceChange;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.value.TargetColumn;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds the connection and the dialects, and builds the SQL that statements have in common.
 *
 * @param withoutChildren the tables whose inheritance children the statements must leave out
 */
public record StatementScope(
    Sql sql,
    Dialect dialect,
    InPlaceDialect engine,
    CatalogReader catalog,
    Schemas schemas,
    Set<String> withoutChildren) {
  public StatementScope(
      Sql sql, Dialect dialect, InPlaceDialect engine, CatalogReader catalog, Schemas schemas) {
    this(sql, dialect, engine, catalog, schemas, Set.of());
  }

  /** Returns a scope in which the table stands for just the rows that its plan changes. */
  StatementScope withRowsOf(TablePlan table) {
    return new StatementScope(
        sql,
        dialect,
        engine,
        catalog,
        schemas,
        table.changesInPlace() && table.inPlace().withoutChildren()
            ? Set.of(table.name())
            : Set.of());
  }

  /** Returns the scope for one table, since some expressions depend on its columns' types. */
  StatementScope forTable(String table) {
    return new StatementScope(
        sql, dialect, engine.forTable(schemas.live(), table), catalog, schemas);
  }

  LiveConstraints constraints() {
    return engine.constraints();
  }

  /** Returns the live table as a statement reads, updates or deletes from it. */
  String live(String table) {
    return (withoutChildren.contains(table) ? "ONLY " : "") + dialect.quote(schemas.live(), table);
  }

  String imported(String table) {
    return dialect.quote(schemas.importing(), table);
  }

  String quote(String identifier) {
    return dialect.quote(identifier);
  }

  String quoteAll(List<String> identifiers) {
    return dialect.quoteAll(identifiers);
  }

  List<TargetColumn> liveColumns(String table) {
    return catalog.columns(schemas.live(), table);
  }

  String columns(String alias, List<String> columns) {
    return columns.stream()
        .map(column -> alias + "." + dialect.quote(column))
        .collect(joining(", "));
  }

  /** Lists columns as {@link #columns} does, for values that are written to another table. */
  String copies(String alias, List<String> columns) {
    return columns.stream().map(column -> engine.copy(alias, column)).collect(joining(", "));
  }

  String sameKey(String one, String other, List<String> key) {
    return key.stream()
        .map(column -> "%1$s.%3$s = %2$s.%3$s".formatted(one, other, dialect.quote(column)))
        .collect(joining(" AND "));
  }

  /** Returns a condition for the rows of this alias whose key is in the table. */
  String hasKey(String quotedTable, String alias, List<String> key) {
    return "EXISTS (SELECT 1 FROM %s k WHERE %s)".formatted(quotedTable, sameKey("k", alias, key));
  }

  /** Returns a condition for the window's rows. The line breaks end any comment in window.where. */
  String inWindow(Change.Window window) {
    return window.where() == null
        ? engine.inRange(window)
        : engine.inRange(window) + " AND (\n" + window.where() + "\n)";
  }

  /** Returns a condition for the live rows {@code l} that the source no longer has. */
  String missingFromSource(TablePlan table) {
    InPlaceChange inPlace = table.inPlace();
    if (table.syncsWholeRows()) {
      return hasOtherCount("l", table);
    }
    String notLoaded =
        "NOT " + hasKey(imported(table.name()), "l", inPlace.key()) + andNotRejected(table);
    if (inPlace.goneTable() != null) {
      // A key can be gone and still equal a loaded one, as 'a' and 'A' do under some collations.
      return hasKey(imported(inPlace.goneTable()), "l", inPlace.key()) + " AND " + notLoaded;
    }
    return inPlace.keysTable() == null
        ? notLoaded
        : "NOT " + hasKey(imported(inPlace.keysTable()), "l", inPlace.key()) + " AND " + notLoaded;
  }

  private String andNotRejected(TablePlan table) {
    return notRejected(requireNonNullElse(table.keysTable(), table.name()), table.inPlace().key())
        .map(condition -> " AND " + condition)
        .orElse("");
  }

  /**
   * Returns a condition that no rejected row of this import table can have the key of {@code l}. It
   * is true of no row if some rejected key is not known. The table of those keys exists only in a
   * run that may reject rows.
   */
  Optional<String> notRejected(String importTable, List<String> key) {
    String rejected = SideTables.rejectedKeys(importTable);
    return dialect.tableExists(sql, schemas.importing(), rejected)
        ? Optional.of(
            "NOT %s AND NOT EXISTS (SELECT 1 FROM %s k WHERE k.%s IS NULL)"
                .formatted(
                    hasKey(imported(rejected), "l", key), imported(rejected), quote(key.get(0))))
        : Optional.empty();
  }

  /**
   * Returns a condition for the rows of this alias that occur a different number of times in the
   * live table and in the import table. Identical rows cannot be told apart, so a sync without a
   * key replaces all of them.
   */
  String hasOtherCount(String alias, TablePlan table) {
    List<String> compared = table.comparedColumns();
    return """
    %s IN (SELECT digest FROM (SELECT digest FROM (
      SELECT %s AS digest, 1 AS weight FROM %s x UNION ALL SELECT %2$s, -1 FROM %s x
    ) both_sides GROUP BY digest HAVING sum(weight) <> 0) uneven)\
    """
        .formatted(
            engine.digest(alias, compared),
            engine.digest("x", compared),
            live(table.name()),
            imported(table.name()));
  }

  /**
   * Returns a text that is equal for two tables with the same values in these columns, in any order
   * of rows.
   */
  String checksum(String quotedTable, List<String> columns) {
    String query =
        "SELECT concat(count(*), ' ', coalesce(sum(%s), 0)) FROM %s x"
            .formatted(engine.leadingBits(engine.digest("x", columns)), quotedTable);
    return sql.rows(query, row -> row.getString(1)).get(0);
  }

  String table(LiveForeignKey.Side side) {
    return dialect.quote(side.schema(), side.table());
  }

  /** Runs changes under the user's settings, and reports a violated foreign key as ORPHAN_ROWS. */
  <T> T changingAsUser(List<String> key, Supplier<T> work) {
    try {
      return engine.changingAsUser(key, work);
    } catch (SqlFailure e) {
      throw engine.constraints().violatesForeignKey(e)
          ? new SwaploadException(ErrorCode.ORPHAN_ROWS, e.getMessage(), e)
          : e;
    }
  }

  /** Runs work in a savepoint, so that the transaction can go on if the server refuses it. */
  <T> T undoneOnFailure(Supplier<T> work) {
    return sql.jdbc(
        connection -> {
          Savepoint before = connection.setSavepoint();
          try {
            T result = work.get();
            connection.releaseSavepoint(before);
            return result;
          } catch (SwaploadException e) {
            // After a deadlock or an outage there is no savepoint, and the whole attempt ends.
            if (!e.code().isTransient()) {
              connection.rollback(before);
              connection.releaseSavepoint(before);
            }
            throw e;
          }
        });
  }

  /** Keeps the step's changes only if the server takes them and the step returns true. */
  boolean attempt(BooleanSupplier step) {
    try {
      return undoneOnFailure(
          () -> {
            if (!step.getAsBoolean()) {
              throw ErrorCode.DATABASE_ERROR.exception("The step had no effect.");
            }
            return true;
          });
    } catch (SwaploadException e) {
      // Class 57 means that an operator has cancelled the statement.
      if (e.code().isTransient()
          || (e instanceof SqlFailure failure && failure.sqlState().startsWith("57"))) {
        throw e;
      }
      return false;
    }
  }

  long change(String statement) {
    return sql.change(statement);
  }

  long number(String query) {
    return sql.rows(query, row -> row.getLong(1)).get(0);
  }

  long count(String from) {
    return number("SELECT count(*) FROM " + from);
  }

  /** Locks the live rows {@code l} of this FROM clause, and returns their number. */
  long lock(String from) {
    return count("(SELECT 1 FROM " + from + " FOR UPDATE OF l) locked");
  }

  /** Returns the values of a query's first row, as the server prints them. */
  List<@Nullable String> firstRow(String query) {
    return sql.rows(query, row -> Sql.<@Nullable String>eachColumn(row, row::getString)).get(0);
  }
}
