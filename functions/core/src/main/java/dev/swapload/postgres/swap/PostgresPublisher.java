package dev.swapload.postgres.swap;

import static dev.swapload.postgres.session.LockBudget.withoutBudget;

import dev.swapload.job.Schemas;
import dev.swapload.postgres.load.PostgresImporter;
import dev.swapload.postgres.session.Blockers;
import dev.swapload.postgres.session.Catalog;
import dev.swapload.postgres.session.PostgresErrors;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Publisher;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.TableDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Moves tables between schemas in one transaction, which also records the publish. */
public record PostgresPublisher(Sql sql, Schemas schemas) implements Publisher {

  @Override
  public Optional<SwapOutcome.Blocked> prepare(String run, PublishScope scope) {
    Catalog live = replaced(scope.swapped());
    Duration budget = scope.policy().lockBudget();
    return attempt(
        live, () -> new IncomingTables(live).prepare(watch(run), refreshes(scope), budget));
  }

  @Override
  public void unwatch(String run, PublishScope scope) {
    attempt(
        replaced(scope.swapped()),
        () -> IncomingTables.unwatch(sql, watch(run), scope.policy().lockBudget()));
  }

  @Override
  public void refreshViews(PublishScope scope) {
    new ViewRefresher(sql, scope.policy().lockBudget())
        .refresh(refreshes(scope), UnaryOperator.identity());
  }

  /**
   * Tracks transactions and not the age of snapshots, since one long writer anywhere on the server
   * makes every later snapshot look old.
   */
  @Override
  public Supplier<List<String>> watchOldSnapshots() {
    Map<String, String> old = Blockers.snapshotHolders(sql);
    return () -> {
      old.keySet().retainAll(Blockers.snapshotHolders(sql).keySet());
      return List.copyOf(old.values());
    };
  }

  @Override
  public SwapOutcome swap(
      String run, PublishScope scope, Runnable inPlaceChanges, Runnable record) {
    Catalog live = replaced(scope.swapped());
    KeyWatch watch = watch(run);
    List<String> changed = new ArrayList<>();
    Runnable swap =
        () -> {
          inPlaceChanges.run();
          changed.addAll(
              new PostgresSwap(live, scope.swapped(), watch)
                  .run(refreshes(scope), scope.policy().lockBudget()));
          if (!changed.isEmpty()) {
            throw new PostgresSwap.CatalogChanged();
          }
          record.run();
        };
    Runnable recheckAndSwap =
        () -> {
          recheck(live, watch);
          sql.inTransaction(swap);
        };
    try {
      Optional<SwapOutcome.Blocked> blocked = attempt(live, recheckAndSwap);
      return blocked.isPresent() ? blocked.get() : new SwapOutcome.Swapped();
    } catch (PostgresSwap.CatalogChanged e) {
      return changed.isEmpty()
          ? new SwapOutcome.Blocked(List.of("a concurrent migration or GRANT"))
          : new SwapOutcome.DefinitionChanged(changed);
    } catch (PostgresSwap.PossibleOrphan e) {
      return attempt(live, () -> recheck(live, watch))
          .orElse(
              new SwapOutcome.Blocked(
                  List.of("writes to a table that shares a foreign key with the job's tables")));
    } catch (SqlFailure e) {
      if (e.sqlState().equals(ForeignKey.VIOLATION)) {
        IncomingTables incoming = new IncomingTables(live);
        ForeignKey.of(live).stream().filter(ForeignKey::isValid).forEach(incoming::requireNoOrphan);
      }
      throw e;
    }
  }

  @Override
  public List<String> needChangeInPlace(PublishScope scope) {
    return Stream.concat(
            new Publications(sql, schemas).subscribed(scope).stream(),
            TableExpressions.readingThemselves(sql, schemas.live(), scope).stream())
        .toList();
  }

  @Override
  public boolean swapsInTransaction() {
    return true;
  }

  @Override
  public boolean hasUnrecordedSwap(String run) {
    // The ledger's row commits with the swap.
    return false;
  }

  @Override
  public Optional<SwapOutcome.Blocked> cleanUp(
      String run,
      List<TableDefinition> tables,
      boolean published,
      Duration lockBudget,
      Consumer<String> warnings) {
    Catalog live = replaced(tables);
    return attempt(
        live,
        () -> {
          if (published) {
            // Grants are revoked only now, so that a function call that queued behind the swap can
            // finish.
            withoutBudget(
                sql, () -> PostgresAccess.revoke(live.in(schemas.old())).forEach(sql::execute));
            ForeignKey.of(live).stream()
                .filter(key -> key.status().awaitsValidation())
                .forEach(key -> validate(key, warnings));
            dropDisplacedRoutines(live.in(schemas.old()), warnings);
          } else {
            IncomingTables.unwatch(sql, watch(run), lockBudget);
            undoPreparation(live.in(schemas.importing()), lockBudget);
          }
        });
  }

  /** Throws if the application has made an orphan since the full check. */
  private void recheck(Catalog live, KeyWatch watch) {
    if (watch.removal().isEmpty()) {
      return;
    }
    IncomingTables incoming = new IncomingTables(live);
    ForeignKey.of(live).stream()
        .filter(watch::watches)
        .forEach(key -> withoutBudget(sql, () -> watch.recheck(key, incoming)));
  }

  private List<MaterializedViews.Refresh> refreshes(PublishScope scope) {
    return new MaterializedViews(sql, schemas.live(), scope).refreshes();
  }

  private KeyWatch watch(String run) {
    return new KeyWatch(sql, schemas.importing(), run);
  }

  private void undoPreparation(Catalog staged, Duration lockBudget) {
    List<String> undoPreparation = IncomingTables.undoPreparation(staged);
    if (!undoPreparation.isEmpty()) {
      PostgresImporter.runLocked(staged, lockBudget, undoPreparation);
    }
  }

  private void dropDisplacedRoutines(Catalog old, Consumer<String> warnings) {
    for (String drop : old.texts("parts.sql", "displaced")) {
      try {
        withoutBudget(sql, () -> sql.execute(drop));
      } catch (SqlFailure e) {
        if (PostgresErrors.isWorthRetrying(e)) {
          throw e;
        }
        warnings.accept(
            "A routine that the swap replaced cannot be dropped: %s. Create the objects that depend on it again before the next run, so that they use the new routine."
                .formatted(e.getMessage()));
      }
    }
  }

  /** Validation blocks neither readers nor writers, however long it takes. */
  private void validate(ForeignKey key, Consumer<String> warnings) {
    try {
      withoutBudget(sql, () -> sql.execute(key.validate() + "; " + key.restoreComment()));
    } catch (SqlFailure e) {
      if (PostgresErrors.isWorthRetrying(e)) {
        throw e;
      }
      String cause =
          e.sqlState().equals(ForeignKey.VIOLATION)
              ? "a row that was written with its checks turned off has no parent in "
                  + key.parent().table()
              : e.getMessage();
      warnings.accept(
          "Foreign key %s on %s checks new rows but is NOT VALID: %s. Correct that, then run: %s"
              .formatted(key.name(), key.child().table(), cause, key.validate()));
      sql.execute(key.restoreComment());
    }
  }

  private Optional<SwapOutcome.Blocked> attempt(Catalog live, Runnable work) {
    return Blockers.attempt(
        live, List.of(schemas.live(), schemas.importing(), schemas.old()), work);
  }

  private Catalog replaced(List<TableDefinition> tables) {
    return new Catalog(
        sql,
        schemas,
        tables.stream().filter(TableDefinition::exists).map(TableDefinition::name).toList());
  }
}
