package dev.swapload.postgres;

import static java.util.stream.Collectors.joining;

import dev.swapload.engine.Inspector;
import dev.swapload.engine.Publisher;
import dev.swapload.engine.SwapOutcome;
import dev.swapload.job.Schemas;
import dev.swapload.plan.TableDefinition;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Moves tables between schemas in one transaction, which also records the publish. */
final class PostgresPublisher implements Publisher {
  private static final Dialect DIALECT = PostgresDialect.INSTANCE;

  private static final String CONNECTION =
      "format('connection %s (%s)', a.pid, concat_ws(', ', a.usename, nullif(a.application_name,"
          + " '')))";

  /** swapload's own connections read committed, and a vacuum, which has no user, reads no rows. */
  private static final String SNAPSHOT_HOLDERS =
      "SELECT l.virtualxid, "
          + CONNECTION
          + """
           FROM pg_stat_activity a
          JOIN pg_locks l ON l.pid = a.pid AND l.locktype = 'virtualxid' AND l.virtualxid = l.virtualtransaction
          WHERE a.datname = current_database() AND a.backend_xmin IS NOT NULL AND a.usesysid IS NOT NULL
            AND a.application_name <> ? AND a.pid <> pg_backend_pid()\
          """;

  private final Sql sql;
  private final Schemas schemas;

  PostgresPublisher(Sql sql, Schemas schemas) {
    this.sql = sql;
    this.schemas = schemas;
  }

  @Override
  public Optional<SwapOutcome.Blocked> link(List<TableDefinition> tables, Duration lockBudget) {
    return Optional.empty();
  }

  /**
   * Goes by transaction and not by the age of its snapshot, since one long writer anywhere on the
   * server makes every later snapshot look old.
   */
  @Override
  public Supplier<List<String>> watchOldSnapshots() {
    Map<String, String> old = snapshotHolders();
    return () -> {
      old.keySet().retainAll(snapshotHolders().keySet());
      return List.copyOf(old.values());
    };
  }

  @Override
  public SwapOutcome swap(
      String run, List<TableDefinition> tables, Duration lockBudget, Runnable record) {
    List<String> replaced =
        tables.stream().filter(TableDefinition::exists).map(TableDefinition::name).toList();
    List<String> all = tables.stream().map(TableDefinition::name).toList();
    Inspector inspector = new PostgresInspector(sql, schemas);
    // Also before locking: a table that is gone cannot be locked, and a refusal should block
    // nobody.
    List<String> changedEarly = inspector.changedSince(tables);
    if (!changedEarly.isEmpty()) {
      return new SwapOutcome.DefinitionChanged(changedEarly);
    }
    try {
      return sql.transaction(
          () -> {
            lock(replaced, all, lockBudget);
            List<String> changed = inspector.changedSince(tables);
            if (!changed.isEmpty()) {
              return new SwapOutcome.DefinitionChanged(changed);
            }
            move(replaced, all);
            record.run();
            return new SwapOutcome.Swapped();
          });
    } catch (SqlFailure e) {
      if (!PostgresErrors.LOCK_NOT_HAD.contains(e.sqlState())) {
        throw e;
      }
      return new SwapOutcome.Blocked(blockers(all));
    }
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
    // The swap has dropped the generation that it displaced from the old schema.
    return Optional.empty();
  }

  private void lock(List<String> replaced, List<String> all, Duration budget) {
    // If this client stalls from here on, the server frees the application.
    sql.execute(
        "SET LOCAL idle_in_transaction_session_timeout = '2s'; SET LOCAL statement_timeout ="
            + " '10s'");
    // These waits block no reader or writer, and are long enough for an autovacuum to yield.
    lockAll(schemas.importing(), all, "ACCESS EXCLUSIVE");
    lockAll(
        schemas.old(),
        replaced.stream().filter(table -> DIALECT.tableExists(sql, schemas.old(), table)).toList(),
        "ACCESS EXCLUSIVE");
    lockAll(schemas.live(), replaced, "SHARE UPDATE EXCLUSIVE");
    // lock_timeout would apply to each table in turn. One statement keeps the total in the budget.
    sql.execute("SET LOCAL statement_timeout = " + budget.toMillis());
    lockAll(schemas.live(), replaced, "ACCESS EXCLUSIVE");
    sql.execute(
        "SET LOCAL statement_timeout = '10s'; SET LOCAL lock_timeout = " + budget.toMillis());
  }

  private void lockAll(String schema, List<String> tables, String mode) {
    if (!tables.isEmpty()) {
      sql.execute("LOCK TABLE " + names(schema, tables) + " IN " + mode + " MODE");
    }
  }

  private void move(List<String> replaced, List<String> all) {
    List<String> statements = new ArrayList<>();
    if (!replaced.isEmpty()) {
      statements.add("DROP TABLE IF EXISTS " + names(schemas.old(), replaced));
    }
    replaced.forEach(table -> statements.add(setSchema(schemas.live(), table, schemas.old())));
    all.forEach(table -> statements.add(setSchema(schemas.importing(), table, schemas.live())));
    sql.execute(String.join("; ", statements));
    // The application may have drawn ids all through the load. Now it can draw no more.
    PostgresSequences sequences = new PostgresSequences(sql);
    sequences
        .of(schemas.live(), replaced)
        .forEach(sequence -> sequences.catchUp(sequence, schemas.live(), schemas.old()));
  }

  private static String setSchema(String from, String table, String to) {
    return "ALTER TABLE " + DIALECT.quote(from, table) + " SET SCHEMA " + DIALECT.quote(to);
  }

  private static String names(String schema, List<String> tables) {
    return tables.stream().map(table -> DIALECT.quote(schema, table)).collect(joining(", "));
  }

  private Map<String, String> snapshotHolders() {
    Map<String, String> holders = new TreeMap<>();
    sql.list(
            SNAPSHOT_HOLDERS,
            row -> Map.entry(row.getString(1), row.getString(2)),
            PostgresDatabase.APPLICATION_NAME)
        .forEach(holder -> holders.put(holder.getKey(), holder.getValue()));
    return holders;
  }

  private List<String> blockers(List<String> tables) {
    return sql.strings(
        "SELECT DISTINCT "
            + CONNECTION
            + """
             FROM pg_locks l
            JOIN pg_stat_activity a ON a.pid = l.pid AND a.datid = l.database AND a.datname = current_database()
            JOIN pg_class c ON c.oid = l.relation JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE l.granted AND l.pid <> pg_backend_pid() AND n.nspname = ANY (?::name[]) AND c.relname = ANY (?::name[])\
            """,
        new String[] {schemas.live(), schemas.importing(), schemas.old()},
        tables.toArray(String[]::new));
  }
}
