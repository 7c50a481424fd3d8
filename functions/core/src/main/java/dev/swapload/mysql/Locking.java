package dev.swapload.mysql;

import dev.swapload.engine.SwapOutcome;
import dev.swapload.sql.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Runs DDL that could keep the application waiting. All of its locks are taken first and under one
 * budget, so the statements themselves never queue.
 */
record Locking(Sql sql, MysqlCatalog catalog, Supplier<Sql> connections, Duration budget) {
  /** The work runs with foreign_key_checks off. Empty when it is done. */
  Optional<SwapOutcome.Blocked> with(Collection<TableName> tables, Runnable work) {
    if (tables.isEmpty()) {
      return Optional.empty();
    }
    List<TableName> distinct = tables.stream().map(catalog::fold).distinct().toList();
    try (TableLock lock = new TableLock(sql, connections.get())) {
      if (lock.tryLock(distinct.stream().map(TableName::quoted).toList(), budget)) {
        work.run();
        return Optional.empty();
      }
    }
    return Optional.of(new SwapOutcome.Blocked(new MysqlTransactions(sql).blocking(distinct)));
  }

  Optional<SwapOutcome.Blocked> run(Collection<TableName> tables, List<String> statements) {
    return with(tables, () -> Script.run(sql, statements));
  }

  /** Adding or dropping a key locks its parent too. A parent that is gone needs no lock. */
  List<TableName> withParents(Map<TableName, List<ForeignKey>> keys) {
    List<TableName> tables = new ArrayList<>(keys.keySet());
    keys.values().stream()
        .flatMap(List::stream)
        .map(ForeignKey::parent)
        .distinct()
        .filter(parent -> MysqlDialect.INSTANCE.tableExists(sql, parent.schema(), parent.name()))
        .forEach(tables::add);
    return tables;
  }

  Optional<SwapOutcome.Blocked> drop(List<TableName> tables) {
    Map<TableName, List<ForeignKey>> keys = new LinkedHashMap<>();
    catalog
        .show(tables)
        .forEach((table, shown) -> keys.put(table, shown.foreignKeys(table.schema())));
    return run(
        withParents(keys),
        List.of(
            "DROP TABLE " + String.join(", ", tables.stream().map(TableName::quoted).toList())));
  }
}
