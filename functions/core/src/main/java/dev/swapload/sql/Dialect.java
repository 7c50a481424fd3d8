package dev.swapload.sql;

import static java.util.stream.Collectors.joining;

import dev.swapload.source.Measure;
import dev.swapload.value.TargetColumn;
import java.util.List;

/** Provides the few expressions and lookups that differ between engines in portable SQL. */
public interface Dialect {
  String quote(String identifier);

  default String quote(String schema, String name) {
    return quote(schema) + "." + quote(name);
  }

  default String quoteAll(List<String> identifiers) {
    return identifiers.stream().map(this::quote).collect(joining(", "));
  }

  /** Returns an expression for the server's clock, in milliseconds since 1970. */
  String nowMillis();

  /** Returns an expression that turns a column of milliseconds since 1970 into a timestamp. */
  String instantOf(String column);

  /** Returns a query for a number that changes only when the server restarts. */
  String serverStartQuery();

  /** Returns the type for text of any length. */
  String longText();

  /** Returns the table options that give transactions and exact comparison of text. */
  String tableOptions();

  boolean isEncrypted(Sql sql);

  boolean tableExists(Sql sql, String schema, String table);

  /** Needs no right to create schemas if the schema exists already. */
  void createSchemaIfMissing(Sql sql, String schema);

  /** Creates an index. If the engine can, it leaves out the rows that do not meet the condition. */
  void createIndexIfMissing(
      Sql sql, String quotedTable, String name, String columns, String condition);

  /** Lets only the owner, and users who are later granted it, read one of swapload's tables. */
  void restrictToGrantees(Sql sql, String quotedTable);

  /**
   * Shows each row of one of swapload's tables only to the user who wrote it, if the engine can.
   */
  default void restrictToWriters(Sql sql, String quotedTable) {}

  /** Returns whether {@link #restrictToWriters} has any effect. */
  default boolean hasRowSecurity() {
    return false;
  }

  /** Returns the expression that {@code verify: content} aggregates for a column. */
  String measured(Measure measure, String quotedColumn);

  /**
   * Returns an expression for a quick 32-bit hash of these columns of a row. Sums of it tell
   * whether a table has been edited, so it is not linear: two values that swap rows must change the
   * sum.
   */
  String rowHash(String alias, List<TargetColumn> columns);
}
