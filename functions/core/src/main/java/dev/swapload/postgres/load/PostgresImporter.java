package dev.swapload.postgres.load;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.job.Schemas;
import dev.swapload.postgres.session.Blockers;
import dev.swapload.postgres.session.Catalog;
import dev.swapload.postgres.session.LockBudget;
import dev.swapload.postgres.swap.IncomingTables;
import dev.swapload.postgres.swap.PostgresCatalogReader;
import dev.swapload.postgres.swap.PostgresSequences;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.TableDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Creates and loads import tables. They are logged, so a crash cannot empty them. */
public record PostgresImporter(Sql sql, Schemas schemas) implements Importer {

  /** Extended statistics stay behind when their table moves. */
  private static final String MOVES =
      """
      WITH part AS (
        SELECT coalesce(relid, whole) AS oid FROM unnest(?::regclass[]) whole LEFT JOIN pg_partition_tree(whole) ON true)
      SELECT format('ALTER TABLE %s SET SCHEMA ', oid::regclass) FROM part
      UNION ALL
      SELECT format('ALTER STATISTICS %s.%I SET SCHEMA ', stxnamespace::regnamespace, stxname)
      FROM pg_statistic_ext JOIN part ON part.oid = stxrelid\
      """;

  /**
   * A table may end in up to 64 empty pages, which are never all-visible, so small tables are not
   * judged.
   */
  private static final String NOT_ALL_VISIBLE =
      """
      SELECT whole.relname
      FROM pg_class whole
      LEFT JOIN pg_partition_tree(whole.oid) ON true
      JOIN pg_class part ON part.oid = coalesce(relid, whole.oid) AND part.relkind = 'r'
      WHERE whole.oid = ANY (?::regclass[]) AND part.relpages > 1000 AND part.relallvisible < 0.8 * part.relpages
      GROUP BY 1 ORDER BY 1\
      """;

  @Override
  public void createSchemas() {
    DIALECT.createSchemaIfMissing(sql, schemas.importing());
    DIALECT.createSchemaIfMissing(sql, schemas.old());
  }

  @Override
  public Optional<String> create(TableDefinition table) {
    sql.inTransaction(
        () -> {
          Catalog staged = staged(List.of(table.name()));
          dropTables(staged).forEach(sql::execute);
          table.create().forEach(sql::execute);
          staged.texts("parts.sql", "table").forEach(part -> revokeDefaultGrants(sql, part));
          for (PostgresSequences.Sequence sequence : ownedSequences(table)) {
            revokeDefaultGrants(sql, name(sequence.name()));
            // A column that the source lacks takes its values from the sequence during the load.
            sql.execute(PostgresSequences.catchUp(sequence, schemas.importing(), schemas.live()));
          }
        });
    return new PostgresCatalogReader(sql, schemas).identity(schemas.importing(), table.name());
  }

  @Override
  public Loaders loaders(String table) {
    return (columns, memory) -> new CopyLoader(sql, name(table), columns);
  }

  @Override
  public void buildIndex(String statement, int spareSlots) {
    // A parallel index build adds a merge pass, which only pays on cores that would be idle.
    sql.strings(
        "SELECT set_config(name, least(set_config(name, NULL, true)::int, ?)::text, true) FROM"
            + " (VALUES ('max_parallel_maintenance_workers')) setting (name)",
        spareSlots);
    sql.execute(statement);
  }

  @Override
  public void finish(TableDefinition table) {
    table.finish().forEach(sql::execute);
    ownedSequences(table)
        .forEach(
            sequence ->
                sql.execute(PostgresSequences.passLoadedIds(sequence, schemas.importing())));
  }

  @Override
  public boolean hasVacuum() {
    return true;
  }

  @Override
  public void vacuum(String table) {
    sql.execute("VACUUM " + name(table));
  }

  @Override
  public List<String> vacuumRest(List<String> tables) {
    List<String> names = tables.stream().map(this::name).toList();
    // Parallel workers would only be started to find that new indexes need nothing.
    sql.execute("VACUUM (SKIP_LOCKED, PARALLEL 0) " + String.join(", ", names));
    return sql.strings(NOT_ALL_VISIBLE, names);
  }

  @Override
  public long count(String table) {
    return sql.number("SELECT count(*) FROM " + name(table));
  }

  @Override
  public Optional<SwapOutcome.Blocked> drop(List<String> tables, Duration lockBudget) {
    return attempt(tables, lockBudget, PostgresImporter::dropTables);
  }

  @Override
  public Optional<SwapOutcome.Blocked> moveToOld(List<String> tables, Duration lockBudget) {
    List<String> moves =
        sql.strings(MOVES, tables.stream().map(this::name).toList()).stream()
            .map(move -> move + DIALECT.quote(schemas.old()))
            .toList();
    return attempt(tables, lockBudget, staged -> moves);
  }

  private Optional<SwapOutcome.Blocked> attempt(
      List<String> tables, Duration lockBudget, Function<Catalog, List<String>> statements) {
    Catalog staged = staged(tables);
    return Blockers.attempt(
        staged,
        List.of(schemas.importing()),
        () -> runLocked(staged, lockBudget, statements.apply(staged)));
  }

  /** Never uses CASCADE, which would also drop whatever a user has built on the tables. */
  public static List<String> dropTables(Catalog staged) {
    if (staged.tables().isEmpty()) {
      return List.of();
    }
    List<String> statements = new ArrayList<>(IncomingTables.undoPreparation(staged));
    statements.add(
        staged.tables().stream()
            .map(table -> DIALECT.quote(staged.schemas().live(), table))
            .collect(joining(", ", "DROP TABLE IF EXISTS ", "")));
    return statements;
  }

  /** Even import tables need a lock budget: someone may read one, or have a key to it. */
  public static void runLocked(Catalog staged, Duration lockBudget, List<String> statements) {
    Sql sql = staged.sql();
    sql.inTransaction(
        () -> {
          List<Catalog.Fact> locks = staged.facts("locks.sql");
          LockBudget budget = new LockBudget(sql, lockBudget);
          budget.lockWithoutBlocking(Catalog.texts(locks, "guard"));
          budget.lockWithoutBlocking(Catalog.texts(locks, "guard a drop"));
          budget.lock(Catalog.texts(locks, "lock"));
          budget.run(statements);
        });
  }

  private Catalog staged(List<String> tables) {
    return new Catalog(sql, schemas, tables).in(schemas.importing());
  }

  private List<PostgresSequences.Sequence> ownedSequences(TableDefinition table) {
    return PostgresSequences.owned(sql, schemas.importing(), List.of(table.name()));
  }

  /** Default privileges would give the new table readers that the live one does not have. */
  public static void revokeDefaultGrants(Sql sql, String relation) {
    sql.strings(
            """
            SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
            FROM pg_class, aclexplode(relacl) WHERE oid = ?::regclass AND grantee <> relowner\
            """,
            relation)
        .forEach(grantee -> sql.execute("REVOKE ALL ON " + relation + " FROM " + grantee));
  }

  private String name(String relation) {
    return DIALECT.quote(schemas.importing(), relation);
  }
}
