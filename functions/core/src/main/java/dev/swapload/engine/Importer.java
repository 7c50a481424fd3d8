package dev.swapload.engine;

import dev.swapload.plan.TableDefinition;
import dev.swapload.row.TargetColumn;
import java.util.List;

/** Works on tables in the import schema. The caller has checked that they are swapload's. */
public interface Importer {
  /** Creates the import and old schemas where they are missing. */
  void createSchemas();

  /** Makes the table anew, empty. */
  void create(TableDefinition table);

  /** The loader may keep about {@code memory} bytes of rows. */
  BulkLoader loader(String table, List<TargetColumn> columns, long memory);

  /** Runs one of a definition's indexes. It rolls back with the transaction, or can be repeated. */
  void buildIndex(String statement);

  /** Makes an indexed table ready to go live. It rolls back or can be repeated in the same way. */
  void finish(TableDefinition table);

  long count(String table);

  /** Does nothing if it is not there. */
  void drop(String table);
}
