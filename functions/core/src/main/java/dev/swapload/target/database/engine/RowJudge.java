package dev.swapload.target.database.engine;

import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.value.TargetColumn;
import java.util.List;

/** Sets up tables in which the server accepts or refuses rows as their live table would. */
public interface RowJudge {

  RowRules rulesOf(String liveTable);

  /** Throws if the user lacks a right that only a job with {@code max_rejects} needs. */
  default void requireRightsForRejects() {}

  /** Gives an empty import table those of these {@link RowRules} for which it has the columns. */
  void addRules(String table, List<String> clauses);

  /**
   * Defines an import table with an index on these columns of a live table, which may all be NULL.
   */
  TableDefinition defineKeys(String name, String liveTable, List<String> key);

  /**
   * Creates a table outside the import schema that accepts the same rows as a run's import table.
   *
   * @param staged the definition of the table that a run would load
   * @param loaded the columns that it would load
   * @param rules the clauses that {@link #addRules} would add
   */
  Trial openTrial(TableDefinition staged, List<String> loaded, List<String> rules);

  /** An empty table that rows are tried in. Closing it drops it. */
  interface Trial extends AutoCloseable {

    List<TargetColumn> columns();

    BulkLoader loader(List<TargetColumn> columns);

    /** Frees the space of the rows that were rolled back. */
    void empty();

    @Override
    void close();
  }
}
