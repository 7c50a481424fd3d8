package dev.swapload.postgres.swap;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.IgnoredByReaders;
import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.plan.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the publications that include tables automatically: FOR ALL TABLES, and TABLES IN SCHEMA.
 * A publication that names a table is one of that table's obstacles instead.
 */
record Publications(Sql sql, Schemas schemas) {
  private static final String ALL =
      """
      SELECT quote_ident(pubname), puballtables, %s,
        format('publish = %%L, publish_via_partition_root = %%s', concat_ws(', ', CASE WHEN pubinsert THEN 'insert' END,
          CASE WHEN pubupdate THEN 'update' END, CASE WHEN pubdelete THEN 'delete' END,
          CASE WHEN pubtruncate THEN 'truncate' END), pubviaroot::text)
      FROM pg_publication p WHERE pubinsert OR pubupdate OR pubdelete OR pubtruncate ORDER BY 1\
      """;
  private static final String SCHEMAS_OF =
      """
      array(SELECT nspname::text FROM pg_publication_namespace JOIN pg_namespace n ON n.oid = pnnspid
        WHERE pnpubid = p.oid)\
      """;

  /** Leaves out the import and old schemas of jobs for other live schemas too. */
  private static final String APPLICATION_SCHEMAS =
      """
      SELECT oid, nspname FROM pg_namespace n
      WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND nspname <> ALL (?::name[])
        AND NOT EXISTS (SELECT FROM pg_namespace live
          WHERE n.nspname IN (live.nspname || '_import', live.nspname || '_old'))\
      """;

  /** A partition can be in another schema than its table. */
  private static final String SCHEMAS_OF_TABLES =
      """
      SELECT DISTINCT t.relname || ' ' || n.nspname FROM pg_class t
      JOIN pg_namespace home ON home.oid = t.relnamespace AND home.nspname = ?::name
      CROSS JOIN pg_partition_tree(t.oid) part
      JOIN pg_class c ON c.oid = part.relid JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE t.relname = ANY (?::name[])\
      """;

  private record Publication(String name, boolean hasAll, List<String> schemas, String options) {
    boolean covers(String schema) {
      return hasAll || schemas.contains(schema);
    }
  }

  void require(PublishScope scope) {
    IgnoredByReaders ignored = scope.policy().readersIgnore();
    if (ignored == IgnoredByReaders.JOB_TABLES) {
      return;
    }
    List<String> ofSchemas = new ArrayList<>();
    List<String> ofTables = new ArrayList<>();
    for (Publication publication : read()) {
      if (ignored == IgnoredByReaders.NOTHING
          && ownSchemas().stream().anyMatch(publication::covers)) {
        ofSchemas.add(takesInOwnSchemas(publication));
      }
      swappedIn(publication, scope).forEach(table -> ofTables.add(misses(publication, table)));
    }
    ErrorCode code = ofTables.isEmpty() ? ErrorCode.DATABASE_ERROR : ErrorCode.TABLE_UNSUPPORTED;
    ofSchemas.addAll(ofTables);
    if (!ofSchemas.isEmpty()) {
      throw code.exception(String.join("\n", ofSchemas));
    }
  }

  /** Returns the swapped tables whose new rows a subscriber would never get. */
  List<String> subscribed(PublishScope scope) {
    return scope.policy().readersIgnore() == IgnoredByReaders.JOB_TABLES
        ? List.of()
        : read().stream()
            .flatMap(publication -> swappedIn(publication, scope).stream())
            .map(TableDefinition::name)
            .toList();
  }

  private List<Publication> read() {
    return sql.list(
        ALL.formatted(hasSchemaPublications() ? SCHEMAS_OF : "'{}'::text[]"),
        row ->
            new Publication(
                row.getString(1),
                row.getBoolean(2),
                List.of((String[]) row.getArray(3).getArray()),
                row.getString(4)));
  }

  private List<TableDefinition> swappedIn(Publication publication, PublishScope scope) {
    if (publication.covers(schemas.live())) {
      return scope.swapped();
    }
    if (publication.schemas().isEmpty()) {
      return List.of();
    }
    List<String> places = sql.strings(SCHEMAS_OF_TABLES, schemas.live(), scope.replaced());
    return scope.swapped().stream()
        .filter(
            table ->
                publication.schemas().stream()
                    .anyMatch(schema -> places.contains(table.name() + " " + schema)))
        .toList();
  }

  private String takesInOwnSchemas(Publication publication) {
    List<String> covered = ownSchemas().stream().filter(publication::covers).toList();
    List<String> statements =
        publication.hasAll()
            ? List.of(
                "BEGIN",
                "DROP PUBLICATION " + publication.name(),
                "CREATE PUBLICATION %s%s WITH (%s)"
                    .formatted(publication.name(), applicationTables(), publication.options()),
                "COMMIT")
            : List.of(
                "ALTER PUBLICATION %s DROP TABLES IN SCHEMA %s"
                    .formatted(publication.name(), DIALECT.quoteAll(covered)));
    return "Publication %s would include swapload's own tables in %s, and a subscriber stops at a table that it lacks. If its readers filter tables themselves, as Debezium and Datastream do, set publish.readers_ignore: swapload_schemas. Otherwise publish the application's schemas alone, as an administrator:%s"
        .formatted(
            publication.name(),
            String.join(", ", covered),
            statements.stream().map(each -> "\n  " + each + ";").collect(joining()));
  }

  private static String misses(Publication publication, TableDefinition table) {
    return "Table %s: it %s publication %s, whose subscribers would never get the new rows. %s. If no subscriber needs this table, set publish.readers_ignore: job_tables."
        .formatted(
            table.name(),
            table.exists() ? "is in" : "would join",
            publication.name(),
            table.exists()
                ? "Change it in place, with mode: sync"
                : "Create it here and on the subscribers, refresh the subscriptions, and change it"
                    + " in place, with mode: sync");
  }

  /** PostgreSQL 14 cannot publish a schema, so there the tables are listed. */
  private String applicationTables() {
    String query =
        hasSchemaPublications()
            ? "SELECT ' FOR TABLES IN SCHEMA ' || string_agg(quote_ident(nspname), ', ' ORDER BY"
                + " nspname) FROM (%s) n"
            : """
            SELECT coalesce(' FOR TABLE ' || string_agg(format('%%I.%%I', nspname, relname), ', ' ORDER BY nspname, relname), '')
            FROM (%s) n JOIN pg_class ON relnamespace = n.oid
            WHERE relkind IN ('r', 'p') AND relpersistence = 'p' AND NOT relispartition\
            """;
    return sql.string(query.formatted(APPLICATION_SCHEMAS), ownSchemas());
  }

  private boolean hasSchemaPublications() {
    return sql.jdbc(connection -> connection.getMetaData().getDatabaseMajorVersion()) >= 15;
  }

  private List<String> ownSchemas() {
    return List.of(schemas.ledger(), schemas.importing(), schemas.old());
  }
}
