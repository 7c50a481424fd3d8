package dev.swapload.postgres;

import dev.swapload.engine.BulkLoader;
import dev.swapload.engine.Importer;
import dev.swapload.engine.SwapOutcome;
import dev.swapload.job.Schemas;
import dev.swapload.plan.TableDefinition;
import dev.swapload.row.TargetColumn;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Makes and fills tables in the import schema. They are logged, so a crash cannot empty them. */
final class PostgresImporter implements Importer {
  private static final Dialect DIALECT = PostgresDialect.INSTANCE;

  private final Sql sql;
  private final Schemas schemas;
  private final PostgresSequences sequences;

  PostgresImporter(Sql sql, Schemas schemas) {
    this.sql = sql;
    this.schemas = schemas;
    sequences = new PostgresSequences(sql);
  }

  @Override
  public void createSchemas() {
    DIALECT.createSchemaIfMissing(sql, schemas.importing());
    DIALECT.createSchemaIfMissing(sql, schemas.old());
  }

  @Override
  public void create(TableDefinition table) {
    sql.inTransaction(
        () -> {
          drop(table.name());
          table.create().forEach(sql::execute);
          revokeDefaultGrants(name(table.name()));
          for (PostgresSequences.Owned sequence : ownedSequences(table)) {
            revokeDefaultGrants(name(sequence.name()));
            // A column that the source lacks draws on it during the load.
            sequences.catchUp(sequence, schemas.importing(), schemas.live());
          }
        });
  }

  @Override
  public BulkLoader loader(String table, List<TargetColumn> columns, long memory) {
    return new CopyLoader(sql, name(table), columns);
  }

  @Override
  public void buildIndex(String statement) {
    sql.execute(statement);
  }

  @Override
  public void finish(TableDefinition table) {
    table.finish().forEach(sql::execute);
    ownedSequences(table)
        .forEach(sequence -> sequences.passLoadedIds(sequence, schemas.importing()));
  }

  @Override
  public long count(String table) {
    return sql.number("SELECT count(*) FROM " + name(table));
  }

  @Override
  public Optional<SwapOutcome.Blocked> drop(List<String> tables, Duration lockBudget) {
    tables.forEach(this::drop);
    return Optional.empty();
  }

  private void drop(String table) {
    sql.execute("DROP TABLE IF EXISTS " + name(table));
  }

  private List<PostgresSequences.Owned> ownedSequences(TableDefinition table) {
    return sequences.of(schemas.importing(), List.of(table.name()));
  }

  /** Default privileges would give the new generation readers that the live one does not have. */
  private void revokeDefaultGrants(String relation) {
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
