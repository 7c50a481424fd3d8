package dev.swapload.mysql.inplace;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.MysqlRights;
import dev.swapload.mysql.session.MysqlTransactions;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.InPlaceTable;
import dev.swapload.target.database.inplace.LiveConstraints;
import dev.swapload.target.database.inplace.LiveForeignKey;
import dev.swapload.target.database.inplace.UniqueIndex;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the keys and triggers of MySQL's live tables, and turns the checks of foreign keys off. */
record MysqlConstraints(Sql sql, Schemas schemas) implements LiveConstraints {

  /** Gives a row for each column of a key. A prefix or an expression has an empty name. */
  private static final String UNIQUE_KEYS =
      """
      SELECT index_name, IF(sub_part IS NULL, coalesce(column_name, ''), '') FROM information_schema.statistics
      WHERE table_schema = ? AND table_name = ? AND NOT non_unique
      ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index\
      """;

  private static final String REFERENCES =
      """
      SELECT constraint_name,
        IF(constraint_schema = ?, table_name, concat(constraint_schema, '.', table_name)),
        IF(unique_constraint_schema = ?, referenced_table_name, concat(unique_constraint_schema, '.', referenced_table_name))
      FROM information_schema.referential_constraints
      WHERE (constraint_schema = ? AND table_name = ?) OR (unique_constraint_schema = ? AND referenced_table_name = ?)\
      """;

  /**
   * These errors refuse a change to a parent row or a child row, with or without naming the key.
   */
  private static final Set<Integer> FOREIGN_KEY_VIOLATED = Set.of(1451, 1217, 1452, 1216);

  @Override
  public Optional<InPlaceTable> describe(String table) {
    MysqlCatalog catalog = new MysqlCatalog(sql);
    String live = schemas.live();
    String engine = catalog.engines(live).get(catalog.fold(table));
    if (engine == null) {
      return Optional.empty();
    }
    Map<String, List<String>> keys = new LinkedHashMap<>();
    sql.list(UNIQUE_KEYS, row -> Map.entry(row.getString(1), row.getString(2)), live, table)
        .forEach(
            part ->
                keys.computeIfAbsent(part.getKey(), name -> new ArrayList<>())
                    .add(part.getValue()));
    keys.values().removeIf(key -> key.contains(""));
    return Optional.of(
        new InPlaceTable(
            table,
            keys.getOrDefault("PRIMARY", List.of()),
            List.copyOf(keys.values()),
            sql.list(REFERENCES, InPlaceTable.Reference::of, live, live, live, table, live, table),
            engine.equals("InnoDB")
                ? List.of()
                : List.of(
                    "only InnoDB tables have transactions, and it is "
                        + engine
                        + " (convert it with ALTER TABLE ... ENGINE=InnoDB)"),
            List.of()));
  }

  @Override
  public List<LiveForeignKey> keysTo(String schema, String table) {
    return new MysqlForeignKeys(sql).to(schema, table);
  }

  @Override
  public List<LiveForeignKey> keysFrom(String table) {
    return new MysqlForeignKeys(sql).from(schemas.live(), table);
  }

  @Override
  public List<UniqueIndex> uniqueIndexes(String table) {
    return MysqlUniqueIndexes.of(sql, schemas.live(), table);
  }

  @Override
  public boolean hasTriggers(String table) {
    return hasTriggers(sql, schemas.live(), table);
  }

  static boolean hasTriggers(Sql sql, String schema, String table) {
    return sql.isTrue(
        "SELECT count(*) > 0 FROM information_schema.triggers WHERE event_object_schema = ? AND"
            + " event_object_table = ?",
        schema,
        table);
  }

  @Override
  public boolean violatesForeignKey(SqlFailure failure) {
    return FOREIGN_KEY_VIOLATED.contains(failure.vendorCode());
  }

  @Override
  public boolean checksKeysAfterStatement() {
    return false;
  }

  /** The binary log carries the setting, so a replica applies the rows in the same way. */
  @Override
  public <T> T withoutKeyChecks(List<LiveForeignKey> keys, Supplier<T> work) {
    sql.execute("SET SESSION foreign_key_checks = 0");
    try {
      return work.get();
    } finally {
      sql.execute("SET SESSION foreign_key_checks = 1");
    }
  }

  @Override
  public void requireAllKeysVisible() {
    if (!new MysqlTransactions(sql).areVisible()) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "These changes break a foreign key in any order of statements, so swapload has to turn"
              + " foreign_key_checks off and check the keys itself. Without the PROCESS privilege"
              + " it cannot find all of them. Run GRANT PROCESS ON *.* TO %s.",
          MysqlRights.grantee(sql));
    }
  }
}
