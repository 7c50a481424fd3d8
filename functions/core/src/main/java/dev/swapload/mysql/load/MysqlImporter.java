package dev.swapload.mysql.load;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.Histograms;
import dev.swapload.mysql.session.MetadataLocks;
import dev.swapload.mysql.session.MysqlErrors;
import dev.swapload.mysql.session.MysqlUserSettings;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.plan.TableDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Creates and loads tables in the import database. */
public record MysqlImporter(Sql sql, Schemas schemas, Supplier<Sql> watchdog) implements Importer {

  @Override
  public void createSchemas() {
    DIALECT.createSchemaIfMissing(sql, schemas.importing());
    DIALECT.createSchemaIfMissing(sql, schemas.old());
  }

  @Override
  public Optional<String> create(TableDefinition table) {
    sql.execute("DROP TABLE IF EXISTS " + name(table.name()));
    table.create().forEach(sql::execute);
    if (table.exists()) {
      // Rows that are loaded without an id must not get one that was issued before.
      long next = ShownTable.read(sql, DIALECT.quote(schemas.live(), table.name())).nextId();
      if (next != 0) {
        sql.execute(
            "ALTER TABLE "
                + name(table.name())
                + " AUTO_INCREMENT = "
                + Long.toUnsignedString(next));
      }
    }
    // The table has no identity yet: that is its creation time, which adding an index changes.
    return Optional.empty();
  }

  @Override
  public Loaders loaders(String table) {
    List<String> key =
        sql.strings(
"""
SELECT column_name FROM information_schema.statistics
WHERE table_schema = ? AND table_name = ? AND index_name = 'PRIMARY' ORDER BY seq_in_index\
""",
            schemas.importing(),
            table);
    // The server takes a generated NOT NULL geometry for a column that was left without a value.
    List<String> computed =
        sql.strings(
            """
            SELECT column_name FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
              AND generation_expression <> '' AND is_nullable = 'NO' AND data_type REGEXP 'geom|point|linestring|polygon'\
            """,
            schemas.importing(),
            table);
    IntPredicate needsUsersZone = needsUsersZone(table);
    return (columns, memory) ->
        new LoadDataLoader(
            sql,
            new LoadDataLoader.Table(
                name(table), key, computed, needsUsersZone.test(columns.size())),
            columns,
            memory);
  }

  /**
   * Returns a test that takes the number of loaded columns, and passes if the server will evaluate
   * a default, a generated column or a check. Those depend on the user's time zone.
   */
  private IntPredicate needsUsersZone(String table) {
    if (MysqlUserSettings.zone(sql) == MysqlUserSettings.Zone.UTC) {
      return loaded -> false;
    }
    return sql.<IntPredicate>list(
            """
            SELECT (SELECT count(*) FROM information_schema.columns WHERE table_schema = ? AND table_name = ?),
              EXISTS (SELECT 1 FROM information_schema.table_constraints
                WHERE table_schema = ? AND table_name = ? AND constraint_type = 'CHECK')\
            """,
            row -> {
              int columns = row.getInt(1);
              boolean hasCheck = row.getBoolean(2);
              return loaded -> loaded < columns || hasCheck;
            },
            schemas.importing(),
            table,
            schemas.importing(),
            table)
        .get(0);
  }

  @Override
  public void buildIndex(String statement, int spareSlots) {
    // The default of 1 MB merges the sorted entries many times over. The setting came with 8.0.27.
    MysqlErrors.succeeds(
        () ->
            sql.execute(
                """
                SET SESSION innodb_ddl_buffer_size = CAST(greatest(@@global.innodb_ddl_buffer_size,
                  least(@@innodb_buffer_pool_size DIV 64, 16 << 20)) AS UNSIGNED)\
                """),
        MysqlErrors.UNAVAILABLE_SETTING);

    // An index on an expression must hold what the application's queries compute.
    Runnable add = () -> MysqlUserSettings.inUsersZone(sql, () -> sql.change(statement));
    // The statement is atomic, so a duplicate name means that an earlier attempt did all of it.
    MysqlErrors.succeeds(add, MysqlErrors.DUPLICATE_INDEX_NAME);
  }

  @Override
  public void finish(TableDefinition table) {
    table.finish().forEach(statement -> buildIndex(statement, 0));
    sql.execute("ANALYZE TABLE " + name(table.name()));
    new Histograms(sql, schemas).copyFromLive(List.of(table));
  }

  @Override
  public long count(String table) {
    return sql.number("SELECT count(*) FROM " + name(table));
  }

  @Override
  public Optional<SwapOutcome.Blocked> drop(List<String> tables, Duration lockBudget) {
    MetadataLocks locks = new MetadataLocks(sql, watchdog, lockBudget);
    return locks.drop(locks.catalog().existing(schemas.importing(), tables));
  }

  @Override
  public Optional<SwapOutcome.Blocked> moveToOld(List<String> tables, Duration lockBudget) {
    MetadataLocks locks = new MetadataLocks(sql, watchdog, lockBudget);
    List<TableName> present = locks.catalog().existing(schemas.importing(), tables);
    String renames =
        present.stream()
            .map(table -> table.quoted() + " TO " + DIALECT.quote(schemas.old(), table.name()))
            .collect(joining(", "));
    return locks.run(present, List.of("RENAME TABLE " + renames));
  }

  private String name(String table) {
    return DIALECT.quote(schemas.importing(), table);
  }
}
