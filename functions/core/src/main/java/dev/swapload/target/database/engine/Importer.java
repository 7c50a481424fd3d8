package dev.swapload.target.database.engine;

import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.value.TargetColumn;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Works on tables in the import schema. The caller has checked that they are swapload's. */
public interface Importer {
  /** Creates the import and old schemas where they are missing. */
  void createSchemas();

  /** Recreates the table, empty. Returns its identity if building indexes will not change it. */
  Optional<String> create(TableDefinition table);

  /** Makes loaders for the shards of a table, and reads the catalog once for all of them. */
  Loaders loaders(String table);

  /** Opens loaders into one table. */
  interface Loaders {
    /** The loader may keep about {@code memory} bytes of rows. */
    BulkLoader open(List<TargetColumn> columns, long memory);
  }

  /**
   * Builds one index. The build either rolls back with the transaction or is safe to repeat.
   *
   * @param spareSlots how many more of the server's cores it may use, if the engine can be told
   */
  void buildIndex(String statement, int spareSlots);

  /** Makes an indexed table ready to go live. This too rolls back or is safe to repeat. */
  void finish(TableDefinition table);

  /** Returns whether a loaded table needs a vacuum before queries can read its indexes alone. */
  default boolean hasVacuum() {
    return false;
  }

  /**
   * Vacuums a loaded table, which makes its later scans cheaper. It cannot run in a transaction.
   */
  default void vacuum(String table) {}

  /**
   * Vacuums the pages of these tables that are not all-visible yet, without waiting for a lock. It
   * cannot run in a transaction.
   *
   * @return the large tables of which much is still not all-visible
   */
  default List<String> vacuumRest(List<String> tables) {
    return List.of();
  }

  long count(String table);

  /** Moves these tables and their partitions to the old schema. Returns empty on success. */
  Optional<SwapOutcome.Blocked> moveToOld(List<String> tables, Duration lockBudget);

  /** Drops the tables that exist, and what was made for them. Returns empty on success. */
  Optional<SwapOutcome.Blocked> drop(List<String> tables, Duration lockBudget);
}
