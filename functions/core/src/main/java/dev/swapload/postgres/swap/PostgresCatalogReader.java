package dev.swapload.postgres.swap;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.postgres.session.Catalog;
import dev.swapload.postgres.session.PostgresColumns;
import dev.swapload.postgres.session.PostgresDialect;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.engine.LiveTable;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Replication;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.util.Digest;
import dev.swapload.value.TargetColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads PostgreSQL's catalog. The {@link Catalog}'s files say what a swap carries and refuses. */
public record PostgresCatalogReader(Sql sql, Schemas schemas) implements CatalogReader {

  @Override
  public List<String> checkServer(boolean waitForSnapshots) {
    // These errors are transient, since a server is also read-only around a failover.
    if (sql.isTrue("SELECT pg_is_in_recovery()")) {
      throw ErrorCode.DATABASE_UNAVAILABLE.exception(
          "The server is read-only, as it is a standby. Point target.url at the primary.");
    }
    if (sql.isTrue("SELECT current_setting('default_transaction_read_only')::boolean")) {
      throw ErrorCode.DATABASE_UNAVAILABLE.exception(
          "The server is read-only, as default_transaction_read_only is on. Turn that setting off,"
              + " at least for this user.");
    }
    if (!PostgresDialect.schemaExists(sql, schemas.live())) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "The database has no schema "
              + schemas.live()
              + ". Create it, or correct target.schema.");
    }
    List<String> grants =
        sql.strings(
            """
            SELECT DISTINCT CASE WHEN n.oid IS NULL
              THEN format('GRANT CREATE ON DATABASE %I TO %I', current_database(), current_user)
              ELSE format('GRANT USAGE, CREATE ON SCHEMA %I TO %I', name, current_user) END
            FROM unnest(?::name[]) name LEFT JOIN pg_namespace n ON n.nspname = name
            WHERE NOT CASE WHEN n.oid IS NULL THEN has_database_privilege(current_database(), 'CREATE')
              ELSE has_schema_privilege(n.oid, 'CREATE') AND has_schema_privilege(n.oid, 'USAGE') END\
            """,
            List.of(schemas.live(), schemas.importing(), schemas.old(), schemas.ledger()));
    if (!grants.isEmpty()) {
      throw ErrorCode.DATABASE_ERROR.exception(CatalogReader.describeMissingGrants(grants));
    }
    return List.of();
  }

  @Override
  public Replication replication() {
    return new PostgresReplication(sql, schemas);
  }

  @Override
  public void requireFreshDependents(PublishScope scope) {
    List<String> obstacles =
        new ArrayList<>(new MaterializedViews(sql, schemas.live(), scope).obstacles());
    obstacles.addAll(TableExpressions.obstacles(sql, schemas.live(), scope));
    if (!obstacles.isEmpty()) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(String.join("\n", obstacles));
    }
  }

  @Override
  public Map<String, LiveTable> liveTables(List<String> names) {
    Catalog catalog = new Catalog(sql, schemas, names);
    // Fingerprints come first, so that a migration between the two reads fails the publish.
    Map<String, String> fingerprints = fingerprints(names);
    Map<String, List<Catalog.Fact>> facts =
        byTable(catalog, "definition.sql", "access.sql", "obstacles.sql");
    Map<String, LiveTable> tables = new HashMap<>();
    facts.forEach(
        (name, own) ->
            tables.put(
                name,
                liveTable(name, fingerprints.getOrDefault(name, TableDefinition.ABSENT), own)));
    return tables;
  }

  @Override
  public List<String> tableNames() {
    return sql.strings(
"""
SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = ?::name AND relkind IN ('r', 'p', 'v', 'm', 'f')\
""",
        schemas.live());
  }

  @Override
  public TableDefinition define(NewTable table) {
    return new PostgresNewTable(sql, schemas, table).definition();
  }

  @Override
  public TableDefinition extend(TableDefinition table, NewTable added) {
    return table.thenCreating(new PostgresNewTable(sql, schemas, added).addColumns());
  }

  @Override
  public List<TargetColumn> columns(String schema, String table) {
    return PostgresColumns.read(sql, DIALECT.quote(schema, table));
  }

  @Override
  public Optional<String> identity(String schema, String table) {
    return Optional.ofNullable(identities(schema, List.of(table)).get(table));
  }

  @Override
  public Map<String, String> identities(String schema, List<String> tables) {
    return sql.map(
"""
SELECT c.relname, c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = ?::name AND c.relname = ANY (?::name[])\
""",
        schema,
        tables);
  }

  @Override
  public List<String> triggerBodies(String table) {
    return sql.strings(
        "SELECT prosrc FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid WHERE tgrelid = ?::regclass"
            + " AND NOT tgisinternal",
        DIALECT.quote(schemas.live(), table));
  }

  @Override
  public Map<String, String> routineBodies() {
    return sql.map(
        """
        SELECT lower(proname), string_agg(pg_get_functiondef(p.oid), ';')
        FROM pg_proc p JOIN pg_language l ON l.oid = prolang
        WHERE prokind IN ('f', 'p') AND provolatile = 'v' AND lanname NOT IN ('c', 'internal')
        GROUP BY 1\
        """);
  }

  @Override
  public boolean hasRows(String schema, String table) {
    String name = DIALECT.quote(schema, table);
    // Forced row security can hide every row from the owner.
    return sql.isTrue("SELECT row_security_active(?)", name)
        ? size(sql, name) > 0
        : sql.isTrue("SELECT EXISTS (SELECT FROM " + name + ")");
  }

  @Override
  public long count(String schema, String table) {
    return sql.number("SELECT count(*) FROM " + DIALECT.quote(schema, table));
  }

  /** Returns the bytes of a table and its partitions. */
  static long size(Sql sql, String quotedTable) {
    return sql.number(
        """
        SELECT sum(pg_relation_size(coalesce(relid, whole)))
        FROM (SELECT ?::regclass) given (whole) LEFT JOIN pg_partition_tree(whole) ON true\
        """,
        quotedTable);
  }

  /**
   * Uses the live schema for all three schemas, so that a rollback computes the same fingerprint.
   * Obstacles count, since one may arise during a run. Those of foreign keys do not, since they
   * depend on the rest of the job.
   */
  @Override
  public Map<String, String> fingerprints(List<String> names) {
    Catalog live = new Catalog(sql, schemas, names).in(schemas.live());
    Map<String, String> fingerprints = new HashMap<>();
    byTable(live, "definition.sql", "attachments.sql", "obstacles.sql")
        .forEach((name, facts) -> fingerprints.put(name, fingerprint(facts)));
    return fingerprints;
  }

  private static String fingerprint(List<Catalog.Fact> facts) {
    return Digest.hex(
        facts.stream()
            .filter(fact -> !fact.purpose().startsWith("linked"))
            .map(Catalog.Fact::text)
            .sorted()
            .collect(joining("\0")));
  }

  private static Map<String, List<Catalog.Fact>> byTable(Catalog catalog, String... files) {
    return Stream.of(files)
        .flatMap(file -> catalog.facts(file).stream())
        .collect(groupingBy(Catalog.Fact::subject));
  }

  private static LiveTable liveTable(String name, String fingerprint, List<Catalog.Fact> facts) {
    TableDefinition definition =
        new TableDefinition(
            name,
            true,
            fingerprint,
            Stream.of("create", "hide")
                .flatMap(purpose -> Catalog.statements(facts, purpose).stream())
                .toList(),
            Catalog.statements(facts, "index"),
            Catalog.statements(facts, "finish"));
    List<String> obstacles = new ArrayList<>(Catalog.texts(facts, "obstacle"));
    obstacles.addAll(Catalog.texts(facts, "linked obstacle"));
    return new LiveTable(definition, obstacles, !Catalog.texts(facts, "linked").isEmpty());
  }
}
