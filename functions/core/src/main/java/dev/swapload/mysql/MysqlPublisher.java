package dev.swapload.mysql;

import static java.util.stream.Collectors.joining;

import dev.swapload.engine.Inspector;
import dev.swapload.engine.Publisher;
import dev.swapload.engine.SwapOutcome;
import dev.swapload.job.Schemas;
import dev.swapload.plan.TableDefinition;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Swaps with one RENAME TABLE. That is atomic but no part of a transaction, so it also renames a
 * marker table, whose name then says whether it happened.
 */
final class MysqlPublisher implements Publisher {
  private static final Dialect DIALECT = MysqlDialect.INSTANCE;

  private final Sql sql;
  private final Schemas schemas;
  private final Supplier<Sql> connections;

  private record Rename(String from, String to) {}

  MysqlPublisher(Sql sql, Schemas schemas, Supplier<Sql> connections) {
    this.sql = sql;
    this.schemas = schemas;
    this.connections = connections;
  }

  @Override
  public Optional<SwapOutcome.Blocked> link(List<TableDefinition> tables, Duration lockBudget) {
    return Optional.empty();
  }

  @Override
  public Supplier<List<String>> watchOldSnapshots() {
    return new MysqlTransactions(sql).watchSnapshots();
  }

  @Override
  public SwapOutcome swap(
      String run, List<TableDefinition> tables, Duration lockBudget, Runnable record) {
    Inspector inspector = new MysqlInspector(sql, schemas);
    // Also before locking: a table that is gone cannot be locked, and a refusal should block
    // nobody.
    List<String> changed = inspector.changedSince(tables);
    if (!changed.isEmpty()) {
      return new SwapOutcome.DefinitionChanged(changed);
    }
    sql.execute(
        "CREATE TABLE IF NOT EXISTS "
            + inLedger(pending(run))
            + " (id int PRIMARY KEY) ENGINE=InnoDB");
    List<Rename> renames = renames(run, tables);
    boolean locked;
    try (TableLock lock = new TableLock(sql, connections.get())) {
      // RENAME would take the locks itself, but a migration could slip in while it waited for them.
      locked = lock.tryLock(renames.stream().map(Rename::from).toList(), lockBudget);
      if (locked) {
        changed = inspector.changedSince(tables);
        if (!changed.isEmpty()) {
          return new SwapOutcome.DefinitionChanged(changed);
        }
        tables.stream()
            .filter(TableDefinition::exists)
            .forEach(table -> MysqlImporter.catchUpCounter(sql, schemas, table.name()));
        sql.execute(
            renames.stream()
                .map(rename -> rename.from() + " TO " + rename.to())
                .collect(joining(", ", "RENAME TABLE ", "")));
      }
    }
    if (!locked) {
      return new SwapOutcome.Blocked(new MysqlTransactions(sql).oldest());
    }
    record.run();
    return new SwapOutcome.Swapped();
  }

  @Override
  public boolean hasUnrecordedSwap(String run) {
    return DIALECT.tableExists(sql, schemas.ledger(), published(run));
  }

  @Override
  public Optional<SwapOutcome.Blocked> cleanUp(
      String run,
      List<TableDefinition> tables,
      boolean published,
      Duration lockBudget,
      Consumer<String> warnings) {
    List<String> leftovers = new ArrayList<>(List.of(pending(run), published(run)));
    leftovers.addAll(
        sql.strings(
            "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND locate(?,"
                + " table_name) = 1",
            schemas.ledger(),
            discarded(run)));
    sql.execute(
        "DROP TABLE IF EXISTS " + leftovers.stream().map(this::inLedger).collect(joining(", ")));
    return Optional.empty();
  }

  /** The generation before the old one is only set aside, so a failed swap does not cost it. */
  private List<Rename> renames(String run, List<TableDefinition> tables) {
    List<Rename> renames =
        new ArrayList<>(List.of(new Rename(inLedger(pending(run)), inLedger(published(run)))));
    for (TableDefinition table : tables) {
      String live = DIALECT.quote(schemas.live(), table.name());
      String old = DIALECT.quote(schemas.old(), table.name());
      if (table.exists()) {
        if (DIALECT.tableExists(sql, schemas.old(), table.name())) {
          renames.add(new Rename(old, inLedger(discarded(run) + renames.size())));
        }
        renames.add(new Rename(live, old));
      }
      renames.add(new Rename(DIALECT.quote(schemas.importing(), table.name()), live));
    }
    return renames;
  }

  private String inLedger(String table) {
    return DIALECT.quote(schemas.ledger(), table);
  }

  private static String pending(String run) {
    return "pending_" + run;
  }

  private static String published(String run) {
    return "published_" + run;
  }

  private static String discarded(String run) {
    return "discard_" + run + "_";
  }
}
