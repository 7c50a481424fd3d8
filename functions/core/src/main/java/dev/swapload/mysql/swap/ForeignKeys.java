package dev.swapload.mysql.swap;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.ForeignKey;
import dev.swapload.mysql.session.MetadataLocks;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.Script;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.TableDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Carries the live tables' foreign keys over to the tables that replace them. A key between two of
 * a run's tables is added to their import tables, and moves with them. An outbound key, whose
 * parent is outside the run, acts on the application's own deletes, so only a live table may have
 * one, and it is moved under the swap's locks.
 */
final class ForeignKeys {
  private final Sql sql;
  private final MysqlCatalog catalog;
  private final MetadataLocks locks;
  private final Schemas schemas;
  private final List<TableDefinition> tables;
  private final Set<TableName> inRun;

  ForeignKeys(MetadataLocks locks, Schemas schemas, List<TableDefinition> tables) {
    this.locks = locks;
    this.schemas = schemas;
    this.tables = tables.stream().filter(TableDefinition::exists).toList();
    sql = locks.sql();
    catalog = locks.catalog();
    inRun = in(schemas.live()).stream().map(catalog::fold).collect(toSet());
  }

  /** Returns the names that the run's replaced tables have in this database. */
  List<TableName> in(String schema) {
    return tables.stream().map(table -> new TableName(schema, table.name())).toList();
  }

  /** Leaves the import tables with exactly the keys between them, checking each key first. */
  Optional<SwapOutcome.Blocked> link() {
    Optional<SwapOutcome.Blocked> blocked = detach(in(schemas.importing()));
    if (blocked.isPresent()) {
      return blocked;
    }
    Map<TableName, ShownTable> imported = catalog.show(in(schemas.importing()));
    Map<TableName, List<ForeignKey>> missing = new LinkedHashMap<>();
    List<String> statements = new ArrayList<>();
    for (Map.Entry<TableName, ShownTable> live : catalog.show(in(schemas.live())).entrySet()) {
      TableName importTable = live.getKey().in(schemas.importing());
      List<String> present =
          requireNonNull(imported.get(importTable)).foreignKeys(importTable.schema()).stream()
              .map(ForeignKey::name)
              .toList();
      List<ForeignKey> keys =
          live.getValue().foreignKeys(schemas.live()).stream()
              .filter(key -> isInner(key) && !present.contains(key.name()))
              .map(key -> key.referringTo(importTable.schema()))
              .toList();
      if (!keys.isEmpty()) {
        keys.forEach(key -> new Orphans(sql).requireNone(importTable, key));
        missing.put(importTable, keys);
        statements.addAll(alterIncoming(importTable, keys.stream().map(ForeignKey::add).toList()));
      }
    }
    return locks.run(locks.withParents(missing), statements);
  }

  /** Returns the outbound keys by the import table that is to get them, if it gets any. */
  Map<TableName, List<ForeignKey>> outbound(Map<TableName, ShownTable> live) {
    Map<TableName, List<ForeignKey>> outbound = new LinkedHashMap<>();
    live.forEach(
        (table, shown) -> {
          List<ForeignKey> keys =
              shown.foreignKeys(table.schema()).stream().filter(key -> !isInner(key)).toList();
          if (!keys.isEmpty()) {
            outbound.put(table.in(schemas.importing()), keys);
          }
        });
    return outbound;
  }

  /** A rollback's incoming table keeps its identity, so it is still known if the rollback fails. */
  List<String> alterIncoming(TableName table, List<String> changes) {
    String alter = "ALTER TABLE " + table.quoted() + " " + String.join(", ", changes);
    String create = "CREATE TABLE " + table.quoted() + " ";
    return tables.stream().anyMatch(each -> each.create().get(0).startsWith(create))
        ? List.of(alter)
        : catalog.keepingIdentity(table, alter);
  }

  /** Drops the keys that lead out of these tables' database, which an interrupted swap leaves. */
  Optional<SwapOutcome.Blocked> detach(List<TableName> staged) {
    Map<TableName, List<ForeignKey>> stray = new LinkedHashMap<>();
    List<String> statements = planDetach(staged, stray);
    return locks.run(locks.withParents(stray), statements);
  }

  /** Does the same for a caller that has already locked the tables and their parents. */
  void detachLocked(List<TableName> staged) {
    Script.run(sql, planDetach(staged, new LinkedHashMap<>()));
  }

  private List<String> planDetach(List<TableName> staged, Map<TableName, List<ForeignKey>> stray) {
    List<String> statements = new ArrayList<>();
    for (Map.Entry<TableName, ShownTable> each : catalog.show(staged).entrySet()) {
      TableName table = each.getKey();
      String home = catalog.fold(table.schema());
      List<ForeignKey> keys =
          each.getValue().foreignKeys(table.schema()).stream()
              .filter(key -> !catalog.fold(key.parent().schema()).equals(home))
              .toList();
      if (!keys.isEmpty()) {
        stray.put(table, keys);
        String drop = each.getValue().dropForeignKeys(table.quoted(), keys);
        statements.addAll(catalog.keepingIdentity(table, drop));
      }
    }
    return statements;
  }

  private boolean isInner(ForeignKey key) {
    return inRun.contains(catalog.fold(key.parent()));
  }
}
