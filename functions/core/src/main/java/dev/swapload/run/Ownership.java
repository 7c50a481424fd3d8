package dev.swapload.run;

import dev.swapload.engine.Session;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Schemas;
import dev.swapload.ledger.Generation;
import dev.swapload.plan.TableDefinition;

/** Keeps swapload from dropping a table that it neither made nor displaced. */
final class Ownership {
  private Ownership() {}

  static void requireImportName(Session session, Schemas schemas, TableDefinition table) {
    require(
        session,
        schemas,
        schemas.importing(),
        table.name(),
        Generation.Kind.IMPORT,
        "import_schema");
  }

  static void requireOldName(Session session, Schemas schemas, TableDefinition table) {
    if (table.exists()) {
      require(session, schemas, schemas.old(), table.name(), Generation.Kind.OLD, "old_schema");
    }
  }

  private static void require(
      Session session,
      Schemas schemas,
      String schema,
      String table,
      Generation.Kind kind,
      String setting) {
    if (session.inspector(schemas).exists(schema, table)
        && !session.ledger().generations().isRecorded(schema, table, kind)) {
      throw new SwaploadException(
          ErrorCode.TABLE_UNSUPPORTED,
          "%s.%s is in the way, and swapload did not put it there. Move it, or set target.%s to another name."
              .formatted(schema, table, setting));
    }
  }
}
