package dev.swapload.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.swapload.engine.Inspector;
import dev.swapload.engine.LiveTable;
import dev.swapload.engine.NewTable;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Schemas;
import dev.swapload.plan.TableDefinition;
import dev.swapload.row.TargetColumn;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.util.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** Reads PostgreSQL's catalog. definition.sql says what a swap carries and what it refuses. */
final class PostgresInspector implements Inspector {
  private static final Dialect DIALECT = PostgresDialect.INSTANCE;
  private static final String DEFINITION_QUERY = readDefinitionQuery();

  private final Sql sql;
  private final Schemas schemas;

  private record Fact(String table, String purpose, String text) {}

  PostgresInspector(Sql sql, Schemas schemas) {
    this.sql = sql;
    this.schemas = schemas;
  }

  @Override
  public List<String> checkServer(boolean waitForSnapshots) {
    if (!PostgresDialect.schemaExists(sql, schemas.live())) {
      throw new SwaploadException(
          ErrorCode.DATABASE_ERROR, "The database has no schema " + schemas.live() + ".");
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
            (Object)
                new String[] {
                  schemas.live(), schemas.importing(), schemas.old(), schemas.ledger()
                });
    if (!grants.isEmpty()) {
      throw new SwaploadException(
          ErrorCode.DATABASE_ERROR,
          "The user lacks rights that a run needs: " + String.join("; ", grants) + ".");
    }
    return List.of();
  }

  @Override
  public Map<String, LiveTable> liveTables(List<String> names) {
    List<Fact> facts =
        sql.transaction(
            () -> {
              sql.execute("SET LOCAL search_path = ''");
              return sql.list(
                  DEFINITION_QUERY,
                  row -> new Fact(row.getString(1), row.getString(2), row.getString(3)),
                  schemas.live(),
                  schemas.importing(),
                  names.toArray(String[]::new));
            });
    Map<String, LiveTable> tables = new HashMap<>();
    facts.stream()
        .collect(groupingBy(Fact::table))
        .forEach((name, own) -> tables.put(name, liveTable(name, own)));
    return tables;
  }

  @Override
  public TableDefinition define(NewTable table) {
    return new PostgresNewTable(sql, schemas, table).definition();
  }

  @Override
  public List<TargetColumn> columns(String schema, String table) {
    return PostgresColumns.read(sql, DIALECT.quote(schema, table));
  }

  @Override
  public Optional<String> identity(String schema, String table) {
    return sql
        .strings(
"""
SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = ?::name AND c.relname = ?::name\
""",
            schema,
            table)
        .stream()
        .findFirst();
  }

  @Override
  public boolean hasRows(String schema, String table) {
    return sql.isTrue("SELECT EXISTS (SELECT FROM " + DIALECT.quote(schema, table) + ")");
  }

  @Override
  public long count(String schema, String table) {
    return sql.number("SELECT count(*) FROM " + DIALECT.quote(schema, table));
  }

  private static LiveTable liveTable(String name, List<Fact> facts) {
    TableDefinition definition =
        new TableDefinition(
            name,
            true,
            Digest.hex(facts.stream().map(Fact::text).collect(joining("\0"))),
            texts(facts, "create"),
            texts(facts, "index"),
            texts(facts, "finish"));
    return new LiveTable(definition, texts(facts, "obstacle"), false);
  }

  private static List<String> texts(List<Fact> facts, String purpose) {
    return facts.stream().filter(fact -> fact.purpose().equals(purpose)).map(Fact::text).toList();
  }

  private static String readDefinitionQuery() {
    try {
      return IOUtils.toString(PostgresInspector.class.getResource("definition.sql"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
