package dev.swapload.mysql.swap;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;

import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.Histograms;
import dev.swapload.mysql.session.MetadataLocks;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.MysqlTransactions;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Publisher;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.TableDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Swaps with one RENAME TABLE. That is atomic but cannot be part of a transaction, so it also
 * renames a marker table, whose name then shows whether the swap happened.
 */
public record MysqlPublisher(Sql sql, Schemas schemas, Supplier<Sql> watchdog)
    implements Publisher {

  @Override
  public Optional<SwapOutcome.Blocked> prepare(String run, PublishScope scope) {
    // A live table's histograms may have changed since the table that replaces it was finished.
    new Histograms(sql, schemas).copyFromLive(scope.swapped());
    MetadataLocks locks = new MetadataLocks(sql, watchdog, scope.policy().lockBudget());
    // An earlier attempt's watch is dropped, as the tables may have been loaded again since.
    return new ParentWatch(locks, schemas, run)
        .drop()
        .or(() -> new ForeignKeys(locks, schemas, scope.swapped()).link());
  }

  @Override
  public void unwatch(String run, PublishScope scope) {
    new ParentWatch(new MetadataLocks(sql, watchdog, scope.policy().lockBudget()), schemas, run)
        .drop();
  }

  @Override
  public void refreshViews(PublishScope scope) {
    // MySQL has no materialized views.
  }

  @Override
  public Supplier<List<String>> watchOldSnapshots() {
    return new MysqlTransactions(sql).watchSnapshots();
  }

  @Override
  public SwapOutcome swap(
      String run, PublishScope scope, Runnable inPlaceChanges, Runnable record) {
    List<TableDefinition> tables = scope.swapped();
    // This is checked before locking too: a missing table cannot be locked, and a refusal should
    // block nobody.
    List<String> changed = new MysqlCatalogReader(sql, schemas).changedSince(tables);
    if (!changed.isEmpty()) {
      return new SwapOutcome.DefinitionChanged(changed);
    }
    sql.execute(
        "CREATE TABLE IF NOT EXISTS "
            + pending(run).quoted()
            + " (id int PRIMARY KEY) ENGINE=InnoDB");
    MetadataLocks locks = new MetadataLocks(sql, watchdog, scope.policy().lockBudget());
    Swap swap = new Swap(locks, schemas, tables, new ParentWatch(locks, schemas, run));
    PreviousOldTables previous = new PreviousOldTables(locks, schemas, run, tables);
    Optional<SwapOutcome.Blocked> blocked = swap.checkOutboundKeys().or(previous::setAside);
    if (blocked.isPresent()) {
      return blocked.get();
    }
    SwapOutcome outcome;
    try {
      outcome = swap.attempt(pending(run), published(run));
    } catch (RuntimeException e) {
      try {
        previous.putBack();
      } catch (RuntimeException lost) {
        // The next attempt finds the tables still set aside, or the clean-up puts them back.
        e.addSuppressed(lost);
      }
      throw e;
    }
    if (outcome instanceof SwapOutcome.Swapped) {
      record.run();
    } else {
      previous.putBack();
    }
    return outcome;
  }

  @Override
  public boolean swapsInTransaction() {
    return false;
  }

  @Override
  public boolean hasUnrecordedSwap(String run) {
    return DIALECT.tableExists(sql, schemas.ledger(), published(run).name());
  }

  @Override
  public Optional<SwapOutcome.Blocked> cleanUp(
      String run,
      List<TableDefinition> tables,
      boolean published,
      Duration lockBudget,
      Consumer<String> warnings) {
    MetadataLocks locks = new MetadataLocks(sql, watchdog, lockBudget);
    MysqlCatalog catalog = locks.catalog();
    List<TableName> markers =
        catalog.existing(schemas.ledger(), List.of(pending(run).name(), published(run).name()));
    // The marker is made first and dropped last. Without one, the tables below may be a user's.
    if (markers.isEmpty()) {
      return Optional.empty();
    }
    ForeignKeys keys = new ForeignKeys(locks, schemas, tables);
    PreviousOldTables previous = new PreviousOldTables(locks, schemas, run, tables);
    List<String> replaced =
        tables.stream().filter(TableDefinition::exists).map(TableDefinition::name).toList();
    return keys.detach(catalog.existing(published ? schemas.old() : schemas.importing(), replaced))
        .or(new ParentWatch(locks, schemas, run)::drop)
        .or(() -> published ? Optional.empty() : previous.putBack())
        .or(
            () -> {
              List<TableName> leftovers = new ArrayList<>(previous.aside());
              leftovers.addAll(markers);
              return locks.drop(leftovers);
            });
  }

  private TableName pending(String run) {
    return new TableName(schemas.ledger(), "pending_" + run);
  }

  private TableName published(String run) {
    return new TableName(schemas.ledger(), "published_" + run);
  }
}
