package dev.swapload.target.database.context;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps swapload from dropping a table that it neither made nor displaced. */
public final class Ownership {
  private Ownership() {}

  /** Throws if a user's table has a name that a new or a displaced generation will get. */
  public static void requireNames(Session session, Schemas schemas, List<TablePlan> tables) {
    requireImportNames(session, schemas, tables.stream().map(TablePlan::definition).toList());
    requireOldNames(
        session,
        schemas,
        tables.stream().filter(TablePlan::swaps).map(TablePlan::definition).toList());
  }

  public static void requireImportNames(
      Session session, Schemas schemas, List<TableDefinition> tables) {
    require(
        session,
        schemas,
        schemas.importing(),
        tables.stream().map(TableDefinition::name).toList(),
        Generation.Kind.IMPORT);
  }

  /**
   * Checks the names in the old schema. A rollback exchanges the two schemas, so in a rollback that
   * is the job's import schema.
   */
  public static void requireOldNames(
      Session session, Schemas schemas, List<TableDefinition> tables) {
    require(
        session,
        schemas,
        schemas.old(),
        tables.stream().filter(TableDefinition::exists).map(TableDefinition::name).toList(),
        Generation.Kind.OLD);
  }

  /** Throws if someone has replaced one of a stopped run's import tables by hand. */
  public static void requireIncoming(Session session, Plan plan) {
    Schemas schemas = plan.schemas();
    Generation.Kind kind = plan.isRollback() ? Generation.Kind.OLD : Generation.Kind.IMPORT;
    List<String> incoming =
        plan.tables().stream()
            .filter(table -> table.swaps() || !plan.isRollback())
            .map(TablePlan::name)
            .toList();
    require(session, schemas, schemas.importing(), incoming, kind);
  }

  /** Returns the ledger's record of the table, unless another table has taken its name since. */
  public static Optional<Generation> find(
      Session session, Schemas schemas, String schema, String table) {
    return session
        .ledger()
        .generations()
        .find(schema, table)
        .filter(found -> describes(found, () -> session.catalog(schemas).identity(schema, table)));
  }

  /** A record without an identity describes whichever table has its name. */
  private static boolean describes(Generation found, Supplier<Optional<String>> identity) {
    String recorded = found.identity();
    return recorded == null || identity.get().filter(recorded::equals).isPresent();
  }

  private static void require(
      Session session, Schemas schemas, String schema, List<String> tables, Generation.Kind kind) {
    Map<String, String> present =
        tables.isEmpty() ? Map.of() : session.catalog(schemas).identities(schema, tables);
    Map<String, Generation> recorded =
        !present.isEmpty() && session.ledger().schema().exists()
            ? session.ledger().generations().findAll(schema, tables)
            : Map.of();
    for (String table : tables) {
      String identity = present.get(table);
      Generation found = recorded.get(table);
      if (identity != null
          && (found == null
              || found.kind() != kind
              || !describes(found, () -> Optional.ofNullable(identity)))) {
        throw ErrorCode.TABLE_UNSUPPORTED.exception(
            "%s.%s is in the way, and swapload did not put it there. Move or drop it, or name"
                + " another schema in target.import_schema or target.old_schema.",
            schema, table);
      }
    }
  }
}
