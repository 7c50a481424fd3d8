package dev.swapload.target.database.publish;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.run.Watermarks;
import dev.swapload.source.ColumnAggregate;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.Watermark;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.plan.Change;
import dev.swapload.target.database.plan.TablePlan;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the watermarks that the ledger has, and works out those that a publish records. */
public final class PublishedWatermarks {
  private PublishedWatermarks() {}

  public static @Nullable Watermark ofLive(Session session, Schemas schemas, String table) {
    return session.ledger().schema().exists()
        ? session
            .ledger()
            .generations()
            .find(schemas.live(), table)
            .map(Generation::watermark)
            .orElse(null)
        : null;
  }

  /**
   * Returns the table's watermark after this publish, or null if the next run must export all rows.
   */
  static @Nullable Watermark next(RunContext context, TablePlan table, boolean hasRejects) {
    Change.Since since = table.change().since();
    if (since == null) {
      return null;
    }
    if (table.changesInPlace()
        && !Objects.equals(
            since.previous(), ofLive(context.session(), context.schemas(), table.name()))) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "Another run changed %s after this one had read its watermark. Start a new run.",
          table.name());
    }
    long absent =
        table.keysTable() == null ? 0 : context.checkQueries().countKeysMissingFromLive(table);
    if (hasRejects) {
      // Only an export that began at the watermark shows that no rejected row is older than it.
      return absent == 0 && startsAtWatermark(table.export()) ? since.previous() : null;
    }
    if (absent > 0) {
      context.runRow().warn(Watermarks.lateRowsWarning(table.name(), absent));
      return null;
    }
    if (since.next() != null) {
      return since.next();
    }
    String greatest = greatest(context, table, since);
    if (greatest == null) {
      return table.changesInPlace() ? since.previous() : null;
    }
    return new Watermark(since.origin(), Watermarks.limited(greatest, since.limit()), null);
  }

  private static boolean startsAtWatermark(@Nullable ExportQuery export) {
    return (export instanceof ExportQuery.Billed billed
            && billed.bounds().containsKey("swapload_since"))
        || (export instanceof ExportQuery.Cursor cursor
            && cursor.bounds().containsKey("swapload_since"));
  }

  private static @Nullable String greatest(
      RunContext context, TablePlan table, Change.Since since) {
    // A new table may be live by the time that its publish is recorded.
    boolean moved =
        context.catalog().identity(context.schemas().importing(), table.name()).isEmpty();
    Schemas schemas = context.schemas();
    Schemas holder =
        moved
            ? new Schemas(schemas.live(), schemas.live(), schemas.old(), schemas.ledger())
            : schemas;
    return context
        .session()
        .checkQueries(holder)
        .aggregates(
            table.name(), List.of(new ColumnAggregate(since.column(), ColumnAggregate.Kind.MAX)))
        .get(0);
  }
}
