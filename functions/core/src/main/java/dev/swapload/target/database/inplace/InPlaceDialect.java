package dev.swapload.target.database.inplace;

import dev.swapload.sql.ResultColumn;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.Change;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Provides the parts of an in-place change that differ between engines. In every statement, the
 * alias {@code l} is the live table and {@code i} is the table that the values come from. The
 * default methods suit an engine that lacks the feature or the quirk in question.
 */
public interface InPlaceDialect {

  LiveConstraints constraints();

  /** Returns the dialect for statements on this table and on copies of it. */
  default InPlaceDialect forTable(String schema, String table) {
    return this;
  }

  /** Returns a query for rows of a view's schema and name, and those of a relation it reads. */
  String viewDependenciesQuery();

  /**
   * Returns an expression for an unused value of a type that is neither text nor a number.
   *
   * @param value the row's present value
   * @param rank counts from 1, and differs for rows that need different spare values
   */
  String spareValue(TargetType type, String value, String greatest, String rank);

  /**
   * Returns statements that create a bare table with these columns of a live one. Unless {@code
   * domains} is set, a column gets its domain's base type.
   */
  List<String> createLike(
      String quotedName,
      String liveTable,
      List<String> columns,
      List<String> required,
      boolean domains);

  /** Returns the statement that indexes a table from {@link #createLike}. */
  String addKey(String quotedName, String table, List<String> key, boolean unique);

  String analyze(String quotedName);

  /** Returns statements that hide a table from all but its owner, where that is needed. */
  default List<String> restrictToOwner(String quotedName) {
    return List.of();
  }

  /** Returns an expression that copies this column's value unchanged to a column like it. */
  String copy(String alias, String column);

  /** Returns an expression that sorts as this column's values do. */
  String comparable(String alias, String column);

  /** Returns a condition for rows in the window's range, in any session time zone. */
  String inRange(Change.Window window);

  /** Returns an UPDATE that sets these columns of {@code l} to those of {@code i}. */
  String update(String live, String other, List<String> columns, String condition);

  /**
   * Runs that UPDATE, in several statements if one would not keep the values exact. Returns the
   * number of rows.
   */
  long updateExactly(String live, String other, List<String> columns, String condition);

  /**
   * Returns a table or a subquery with at least those rows of an import table whose key is in the
   * undo table, for a join that should not read the others. Only the import table has an index.
   *
   * @param sameKey compares the import table {@code i} with the undo table {@code k}
   */
  String narrowed(String imported, String undo, List<String> key, String sameKey);

  String delete(String live, String condition);

  /** Returns whether a DELETE or an INSERT on this table can pass its rows on with RETURNING. */
  default boolean supportsReturning(String table) {
    return false;
  }

  /** Returns a condition for the rows that the last INSERT added, if an index can find them. */
  default Optional<String> justInserted(String table, List<String> loaded) {
    return Optional.empty();
  }

  /** Returns the clause that lets an INSERT set an identity column. */
  default String overridingClause() {
    return "";
  }

  /** Returns a condition that {@code l} and {@code i} differ in these columns, even in case. */
  String differ(List<String> columns);

  /** Returns an expression that is equal for rows with exactly the same values. */
  String digest(String alias, List<String> columns);

  String digestType();

  /** Returns an expression for the first 64 bits of a digest as a number, which can be summed. */
  String leadingBits(String digest);

  /** Returns the system columns that tell identical rows apart, if the engine has any. */
  default List<String> rowAddress() {
    return List.of();
  }

  /** Returns the columns that no UPDATE may set, and so that no merge can have changed. */
  default List<String> readOnlyColumns(String table) {
    return List.of();
  }

  /** Returns a NULL of the type that a new table would give such a column. */
  String nullOf(SourceType type);

  /** Returns the keywords that let the planner inline a WITH query. */
  default String notMaterialized() {
    return "";
  }

  /** Returns a NULL that can replace an instant in any expression, but has another type. */
  String nullInPlaceOfInstant();

  /** Throws if the transform would misread one of these instants of {@code incoming}. */
  default void requireUnambiguousInstants(String transform, List<String> instants) {}

  /**
   * Says how a column of a transform's result goes into a column of the table.
   *
   * @param isSourcesInstant whether the transform passes on one of the source's instants unchanged
   */
  Narrowing narrowing(String value, ResultColumn from, boolean isSourcesInstant, TargetColumn to);

  /**
   * Runs the job's own SQL in the caller's transaction, with the settings of the user's own client.
   * Unqualified names refer to the live schema.
   */
  <T> T asUser(Supplier<T> work);

  /** Runs changes to the table in the same way, since they run its triggers and defaults. */
  <T> T changingAsUser(List<String> key, Supplier<T> work);

  /** Runs work whose instants must be printed in UTC. */
  <T> T inUtc(Supplier<T> work);

  /** Maps each column with a constant default to a condition for rows with another value. */
  Map<String, String> differFromDefault(String table);

  /**
   * Returns the statement that cures this failure of a change, if a right is missing that {@link
   * LiveConstraints#describe} could not see.
   */
  default Optional<String> missingGrant(SqlFailure failure) {
    return Optional.empty();
  }

  /** Sets the lock timeouts. It is called in the transaction, before the first change. */
  void beginChanges(Duration lockBudget);

  /** Keeps the table's sequences from issuing an id that the other table brings. */
  default void advanceSequences(String table, String quotedOther, List<String> columns) {}

  Optional<SwapOutcome.Blocked> attempt(List<String> tables, Runnable transaction);
}
