package dev.swapload.mysql;

import static java.util.stream.Collectors.toMap;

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
import dev.swapload.sql.SqlFailure;
import dev.swapload.util.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Reads MySQL's catalog. Views and grants follow a table's name, so a swap need not carry them. */
final class MysqlInspector implements Inspector {
  private static final Dialect DIALECT = MysqlDialect.INSTANCE;

  /** Each of these would follow the table into the old database, or stop the rename. */
  private static final String DEPENDENTS =
      """
      SELECT event_object_table, concat('trigger ', trigger_name, ' depends on it')
      FROM information_schema.triggers WHERE event_object_schema = ?
      UNION ALL
      SELECT table_name, concat('foreign key ', constraint_name, ' on table ', table_name, ' depends on it')
      FROM information_schema.referential_constraints WHERE constraint_schema = ?
      UNION ALL
      SELECT referenced_table_name,
        concat('foreign key ', constraint_name, ' on table ', constraint_schema, '.', table_name, ' depends on it')
      FROM information_schema.referential_constraints WHERE unique_constraint_schema = ?
      ORDER BY 2\
      """;

  /** Also lists keys in databases where the user has no rights, but needs PROCESS. */
  private static final String INBOUND_KEYS =
      """
      SELECT substring(ref_name, char_length(?) + 2),
        concat('foreign key ', substring_index(id, '/', -1), ' on table ', replace(for_name, '/', '.'), ' depends on it')
      FROM information_schema.innodb_foreign WHERE locate(concat(?, '/'), ref_name) = 1 ORDER BY 2\
      """;

  /**
   * The catalog prints a member's four-byte characters as "?", and replaying it would keep that.
   */
  private static final String UNREADABLE_MEMBERS =
      """
      SELECT table_name, concat('column ', column_name, ' has a member that MySQL prints with "?", which may stand',
        ' for an emoji; if it does not, give the column CHARACTER SET utf8mb3')
      FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND data_type IN ('enum', 'set') AND locate('?', column_type) > 0
        AND character_set_name IN ('utf8mb4', 'utf16', 'utf16le', 'utf32', 'gb18030') ORDER BY 2\
      """;

  private final Sql sql;
  private final Schemas schemas;

  MysqlInspector(Sql sql, Schemas schemas) {
    this.sql = sql;
    this.schemas = schemas;
  }

  @Override
  public List<String> checkServer(boolean waitForSnapshots) {
    if (!sql.isTrue("SELECT @@local_infile")) {
      throw new SwaploadException(
          ErrorCode.DATABASE_ERROR,
          "The server refuses LOAD DATA LOCAL. Set its flag local_infile to ON; it needs no"
              + " restart.");
    }
    List<String> grants = MysqlRights.missingGrants(sql, schemas);
    if (!grants.isEmpty()) {
      throw new SwaploadException(
          ErrorCode.DATABASE_ERROR,
          "The user lacks rights that a run needs: " + String.join("; ", grants) + ".");
    }
    return new MysqlTransactions(sql).areVisible()
        ? List.of()
        : List.of(
            "Without the PROCESS privilege swapload cannot wait for transactions older than the"
                + " load, which may see a new table empty, nor find foreign keys from databases"
                + " that the user cannot see.");
  }

  @Override
  public Map<String, LiveTable> liveTables(List<String> names) {
    boolean foldsCase = sql.isTrue("SELECT @@lower_case_table_names");
    UnaryOperator<String> key = name -> foldsCase ? name.toLowerCase(Locale.ROOT) : name;
    String live = schemas.live();
    Map<String, String> engines =
        pairs(
                "SELECT table_name, coalesce(engine, table_type) FROM information_schema.tables"
                    + " WHERE table_schema = ?",
                live)
            .stream()
            .collect(toMap(pair -> key.apply(pair.getKey()), Map.Entry::getValue));
    List<Map.Entry<String, String>> dependents = dependents();
    Map<String, LiveTable> tables = new HashMap<>();
    for (String name : names) {
      String engine = engines.get(key.apply(name));
      if (engine != null) {
        List<String> obstacles =
            dependents.stream()
                .filter(pair -> key.apply(pair.getKey()).equals(key.apply(name)))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        tables.put(
            name, engine.equals("InnoDB") ? liveTable(name, obstacles) : unswappable(name, engine));
      }
    }
    return tables;
  }

  @Override
  public TableDefinition define(NewTable table) {
    return MysqlNewTable.define(table, DIALECT.quote(schemas.importing(), table.name()));
  }

  @Override
  public List<TargetColumn> columns(String schema, String table) {
    return MysqlColumns.read(sql, schema, table);
  }

  @Override
  public Optional<String> identity(String schema, String table) {
    return sql
        .strings(
            "SELECT concat(create_time) FROM information_schema.tables WHERE table_schema = ? AND"
                + " table_name = ?",
            schema,
            table)
        .stream()
        .findFirst();
  }

  @Override
  public boolean hasRows(String schema, String table) {
    return sql.isTrue("SELECT EXISTS (SELECT 1 FROM " + DIALECT.quote(schema, table) + ")");
  }

  @Override
  public long count(String schema, String table) {
    return sql.number("SELECT count(*) FROM " + DIALECT.quote(schema, table));
  }

  private List<Map.Entry<String, String>> dependents() {
    String live = schemas.live();
    List<Map.Entry<String, String>> dependents =
        new ArrayList<>(pairs(DEPENDENTS, live, live, live));
    try {
      dependents.addAll(pairs(INBOUND_KEYS, live, live));
    } catch (SqlFailure e) {
      if (e.vendorCode() != MysqlErrors.NEEDS_PRIVILEGE) {
        throw e;
      }
    }
    return dependents;
  }

  private LiveTable liveTable(String name, List<String> dependents) {
    ShownTable shown = ShownTable.read(sql, DIALECT.quote(schemas.live(), name));
    List<String> obstacles = new ArrayList<>(dependents);
    // The swap repeats all this under its locks, so most tables are spared the query.
    if (shown.text().contains("?")) {
      pairs(UNREADABLE_MEMBERS, schemas.live(), name)
          .forEach(pair -> obstacles.add(pair.getValue()));
    }
    String importName = DIALECT.quote(schemas.importing(), name);
    TableDefinition definition =
        new TableDefinition(
            name,
            true,
            Digest.hex(shown.text() + obstacles),
            List.of(shown.createWithoutSecondaryKeys(importName)),
            shown.addOrdinaryKeys(importName),
            shown.addFullTextKeys(importName));
    return new LiveTable(definition, obstacles, false);
  }

  private static LiveTable unswappable(String name, String engine) {
    return new LiveTable(
        new TableDefinition(name, true, engine, List.of(), List.of(), List.of()),
        List.of("it is not an InnoDB table, but " + engine),
        false);
  }

  private List<Map.Entry<String, String>> pairs(String query, Object... values) {
    return sql.list(query, row -> Map.entry(row.getString(1), row.getString(2)), values);
  }
}
