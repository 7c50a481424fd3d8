package dev.swapload.mysql.swap;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.Objects.requireNonNull;

import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.ForeignKey;
import dev.swapload.mysql.session.MetadataLocks;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.Script;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.TableDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes one attempt to swap the tables. As much as possible is done before the locks, and the rest
 * takes the same few round trips however many tables there are.
 */
final class Swap {
  private final Sql sql;
  private final MysqlCatalog catalog;
  private final MetadataLocks locks;
  private final Schemas schemas;
  private final List<TableDefinition> tables;
  private final ForeignKeys keys;
  private final ParentWatch watch;
  private final Map<TableName, ShownTable> live;
  private final Map<TableName, List<ForeignKey>> outbound;
  private final Map<TableName, Long> importCounters = new HashMap<>();
  private final List<String> changed = new ArrayList<>();
  private boolean keysHold;

  Swap(MetadataLocks locks, Schemas schemas, List<TableDefinition> tables, ParentWatch watch) {
    this.watch = watch;
    this.locks = locks;
    this.schemas = schemas;
    this.tables = tables;
    sql = locks.sql();
    catalog = locks.catalog();
    keys = new ForeignKeys(locks, schemas, tables);
    live = catalog.show(keys.in(schemas.live()));
    outbound = keys.outbound(live);
    catalog
        .show(keys.in(schemas.importing()))
        .forEach((table, shown) -> importCounters.put(table, shown.nextId()));
  }

  /** Throws if a row has no parent. The check itself blocks nobody, however long it takes. */
  Optional<SwapOutcome.Blocked> checkOutboundKeys() {
    Optional<SwapOutcome.Blocked> blocked = watch.start(outbound);
    if (blocked.isEmpty()) {
      outbound.forEach(
          (table, its) -> its.forEach(key -> new Orphans(sql).requireNone(table, key)));
    }
    return blocked;
  }

  /** The marker table is renamed from {@code pending} to {@code published} with the others. */
  SwapOutcome attempt(TableName pending, TableName published) {
    Optional<SwapOutcome.Blocked> blocked = catchUpCounters();
    if (blocked.isPresent()) {
      return blocked.get();
    }
    List<TableName> locked = new ArrayList<>(locks.withParents(outbound));
    locked.add(pending);
    locked.addAll(watch.tables());
    List<String> renames = new ArrayList<>(List.of(pending.quoted() + " TO " + published.quoted()));
    for (TableDefinition table : tables) {
      TableName name = new TableName(schemas.live(), table.name());
      if (table.exists()) {
        locked.add(name);
        renames.add(name.quoted() + " TO " + name.in(schemas.old()).quoted());
      }
      locked.add(name.in(schemas.importing()));
      renames.add(name.in(schemas.importing()).quoted() + " TO " + name.quoted());
    }
    List<String> statements = new ArrayList<>();
    outbound.forEach(
        (table, its) ->
            statements.addAll(
                keys.alterIncoming(table, its.stream().map(ForeignKey::add).toList())));
    statements.add("RENAME TABLE " + String.join(", ", renames));
    // Creation times are whole seconds, so a displaced table from this second is backdated.
    // Otherwise the next table of its name could get the same identity.
    statements.add("SET timestamp = unix_timestamp() - 1");
    for (TableName table : catalog.madeThisSecond(schemas.live())) {
      ShownTable shown = live.get(table);
      if (shown != null) {
        statements.add(
            "ALTER TABLE "
                + table.in(schemas.old()).quoted()
                + " AUTO_INCREMENT = "
                + Long.toUnsignedString(shown.nextId()));
      }
    }
    outbound.forEach(
        (table, its) ->
            statements.add(
                requireNonNull(live.get(table.in(schemas.live())))
                    .dropForeignKeys(table.in(schemas.old()).quoted(), its)));
    statements.addAll(watch.dropKeys());
    statements.add("UNLOCK TABLES");
    // RENAME would take the locks itself, but a migration could slip in while it waited for them.
    blocked = locks.with(locked, () -> exchange(statements, published));
    if (blocked.isPresent()) {
      return blocked.get();
    }
    if (!changed.isEmpty()) {
      return new SwapOutcome.DefinitionChanged(changed);
    }
    return keysHold
        ? new SwapOutcome.Swapped()
        : new SwapOutcome.Blocked(
            List.of("a connection that deletes and reinserts many parent rows of a foreign key"));
  }

  private void exchange(List<String> statements, TableName published) {
    Map<TableName, ShownTable> now = catalog.show(List.copyOf(live.keySet()));
    Dependents dependents = new Dependents(sql, catalog, schemas.live());
    for (TableDefinition table : tables) {
      ShownTable shown = now.get(new TableName(schemas.live(), table.name()));
      if (shown != null
          && !dependents.fingerprint(table.name(), shown).equals(table.fingerprint())) {
        changed.add(table.name());
      }
    }
    keysHold = changed.isEmpty() && watch.confirm();
    if (!keysHold) {
      return;
    }
    List<String> script = new ArrayList<>(raiseCounters(now, new ArrayList<>()));
    script.addAll(statements);
    try {
      Script.run(sql, script);
    } catch (SqlFailure e) {
      recover(e, published);
    }
  }

  /** A failure after the rename is left to the clean-up. */
  private void recover(SqlFailure failure, TableName published) {
    try {
      sql.execute("SET timestamp = DEFAULT");
      if (DIALECT.tableExists(sql, published.schema(), published.name())) {
        return;
      }
      keys.detachLocked(List.copyOf(outbound.keySet()));
    } catch (SqlFailure e) {
      failure.addSuppressed(e);
    }
    throw failure;
  }

  private Optional<SwapOutcome.Blocked> catchUpCounters() {
    List<TableName> behind = new ArrayList<>();
    List<String> statements = raiseCounters(live, behind);
    return locks.run(behind, statements);
  }

  /** Returns statements that keep an id from being issued twice, and notes their tables. */
  private List<String> raiseCounters(
      Map<TableName, ShownTable> shownLive, List<TableName> altered) {
    List<String> statements = new ArrayList<>();
    shownLive.forEach(
        (table, shown) -> {
          TableName importTable = table.in(schemas.importing());
          if (Long.compareUnsigned(shown.nextId(), requireNonNull(importCounters.get(importTable)))
              > 0) {
            importCounters.put(importTable, shown.nextId());
            altered.add(importTable);
            statements.addAll(
                keys.alterIncoming(
                    importTable,
                    List.of("AUTO_INCREMENT = " + Long.toUnsignedString(shown.nextId()))));
          }
        });
    return statements;
  }
}
