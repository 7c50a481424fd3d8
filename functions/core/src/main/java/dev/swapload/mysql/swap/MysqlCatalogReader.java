package dev.swapload.mysql.swap;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.ForeignKey;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.MysqlColumns;
import dev.swapload.mysql.session.MysqlRights;
import dev.swapload.mysql.session.MysqlServerSettings;
import dev.swapload.mysql.session.MysqlTransactions;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.engine.LiveTable;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Replication;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.value.TargetColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads MySQL's catalog. Views and grants follow a table's name, so a swap need not carry them. */
public record MysqlCatalogReader(Sql sql, Schemas schemas) implements CatalogReader {

  private static final String IN_PLACE = "change the table in place, with mode: sync";

  /** The catalog prints a member's four-byte characters as "?", and a replay would keep that. */
  private static final String UNREADABLE_MEMBERS =
      """
      SELECT concat('column ', column_name, ' has a member that MySQL prints with "?", which may stand',
        ' for an emoji; if it does not, give the column CHARACTER SET utf8mb3')
      FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND data_type IN ('enum', 'set') AND locate('?', column_type) > 0
        AND character_set_name IN ('utf8mb4', 'utf16', 'utf16le', 'utf32', 'gb18030') ORDER BY 1\
      """;

  @Override
  public List<String> checkServer(boolean waitForSnapshots) {
    MysqlServerSettings settings = new MysqlServerSettings(sql);
    settings.requireWritable(schemas);
    List<String> obstacles = new ArrayList<>(settings.obstacles());
    List<String> grants = MysqlRights.missingGrants(sql, schemas);
    if (!grants.isEmpty()) {
      obstacles.add(CatalogReader.describeMissingGrants(grants));
    }
    MysqlTransactions transactions = new MysqlTransactions(sql);
    boolean visible = transactions.areVisible();
    if (!visible && waitForSnapshots) {
      obstacles.add(transactions.needProcess().getMessage());
    }
    if (!obstacles.isEmpty()) {
      throw ErrorCode.DATABASE_ERROR.exception(String.join("\n", obstacles));
    }
    if (visible) {
      return List.of();
    }
    return List.of(
        "Without the PROCESS privilege swapload cannot wait for transactions older than the"
            + " load, which may see a new table empty, nor find foreign keys from databases"
            + " that the user cannot see.");
  }

  @Override
  public Replication replication() {
    return new MysqlReplication(sql, schemas);
  }

  @Override
  public void requireFreshDependents(PublishScope scope) {
    // MySQL has no materialized views, and allows no stored function in a table's definition.
  }

  @Override
  public Map<String, LiveTable> liveTables(List<String> names) {
    MysqlCatalog catalog = new MysqlCatalog(sql);
    Map<String, String> engines = catalog.engines(schemas.live());
    Map<String, LiveTable> tables = new HashMap<>();
    List<TableName> swappable = new ArrayList<>();
    for (String name : names) {
      String engine = engines.get(catalog.fold(name));
      if ("InnoDB".equals(engine)) {
        swappable.add(new TableName(schemas.live(), name));
      } else if (engine != null) {
        tables.put(name, unswappable(name, engine));
      }
    }
    Dependents dependents = new Dependents(sql, catalog, schemas.live());
    SwapObstacles swapObstacles = new SwapObstacles(sql, catalog, schemas, names);
    Set<String> asked = swappable.stream().map(table -> catalog.fold(path(table))).collect(toSet());
    Predicate<String> isInJob = path -> asked.contains(catalog.fold(path));
    catalog
        .show(swappable)
        .forEach(
            (table, shown) ->
                tables.put(
                    table.name(), liveTable(table, shown, dependents, swapObstacles, isInJob)));
    return tables;
  }

  @Override
  public List<String> tableNames() {
    return sql.strings(
        "SELECT table_name FROM information_schema.tables WHERE table_schema = ?", schemas.live());
  }

  @Override
  public TableDefinition define(NewTable table) {
    TableDefinition plain =
        new MysqlNewTable(sql, table).define(DIALECT.quote(schemas.importing(), table.name()));
    // MySQL calls a generated key my_row_id, and a job that reads this table knows it by that.
    boolean isTaken =
        table.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase("my_row_id"));
    List<String> create = new ArrayList<>(plain.create());
    create.set(
        0,
        new MysqlServerSettings(sql)
            .withRequiredKey(create.get(0), isTaken ? MysqlServerSettings.OWN_KEY : "my_row_id"));
    return new TableDefinition(
        plain.name(), false, plain.fingerprint(), create, plain.indexes(), plain.finish());
  }

  @Override
  public TableDefinition extend(TableDefinition table, NewTable added) {
    return table.thenCreating(
        new MysqlNewTable(sql, added).addColumns(DIALECT.quote(schemas.importing(), table.name())));
  }

  @Override
  public List<TargetColumn> columns(String schema, String table) {
    return MysqlColumns.read(sql, schema, table);
  }

  /** The identity is the creation time, which a rename keeps. {@link Swap} keeps it unique. */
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
  public Map<String, String> identities(String schema, List<String> tables) {
    if (tables.size() <= 1) {
      return CatalogReader.super.identities(schema, tables);
    }
    MysqlCatalog catalog = new MysqlCatalog(sql);
    Map<String, String> all = new HashMap<>();
    sql.map(
            "SELECT table_name, concat(create_time) FROM information_schema.tables WHERE"
                + " table_schema = ? AND create_time IS NOT NULL",
            schema)
        .forEach((table, identity) -> all.put(catalog.fold(table), identity));
    Map<String, String> found = new HashMap<>();
    tables.forEach(table -> found.compute(table, (name, none) -> all.get(catalog.fold(name))));
    return found;
  }

  @Override
  public List<String> triggerBodies(String table) {
    return sql.strings(
        "SELECT action_statement FROM information_schema.triggers WHERE event_object_schema = ? AND"
            + " event_object_table = ?",
        schemas.live(),
        table);
  }

  @Override
  public Map<String, String> routineBodies() {
    return sql
        .list(
            "SELECT lower(routine_name), routine_definition FROM information_schema.routines WHERE"
                + " routine_schema = ? AND routine_definition IS NOT NULL",
            row -> Map.entry(row.getString(1), row.getString(2)),
            schemas.live())
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one + ";" + other));
  }

  @Override
  public boolean hasRows(String schema, String table) {
    return sql.isTrue("SELECT EXISTS (SELECT 1 FROM " + DIALECT.quote(schema, table) + ")");
  }

  @Override
  public long count(String schema, String table) {
    return sql.number("SELECT count(*) FROM " + DIALECT.quote(schema, table));
  }

  private LiveTable liveTable(
      TableName table,
      ShownTable shown,
      Dependents dependents,
      SwapObstacles swapObstacles,
      Predicate<String> isInJob) {
    List<String> obstacles = new ArrayList<>(swapObstacles.obstacles(table, shown));
    boolean linked = false;
    for (Dependents.Dependent dependent : dependents.of(table.name())) {
      String child = dependent.child();
      if (child == null) {
        obstacles.add(
            "trigger %s would stay on the old table (drop the trigger, or %s)"
                .formatted(dependent.name(), IN_PLACE));
      } else if (!isInJob.test(child)) {
        obstacles.add(
            "foreign key %s on table %s would still refer to the old table (reload that table in the same run, drop the key, or %s)"
                .formatted(dependent.name(), child.replaceFirst("/", "."), IN_PLACE));
      } else {
        linked |= !child.equals(path(table));
      }
    }
    for (ForeignKey key : shown.foreignKeys(table.schema())) {
      if (isInJob.test(path(key.parent()))) {
        linked |= !key.parent().equals(table);
      } else {
        obstacleOfOutbound(key).ifPresent(obstacles::add);
      }
    }
    if (shown.text().contains("?")) {
      obstacles.addAll(sql.strings(UNREADABLE_MEMBERS, table.schema(), table.name()));
    }
    String importName = table.in(schemas.importing()).quoted();
    List<String> create = new ArrayList<>(List.of(shown.createWithoutSecondaryKeys(importName)));
    create.addAll(shown.inheritFormerCharacterSets(importName));
    TableDefinition definition =
        new TableDefinition(
            table.name(),
            true,
            dependents.fingerprint(table.name(), shown),
            create,
            shown.addOrdinaryKeys(importName),
            shown.addFullTextKeys(importName));
    return new LiveTable(definition, obstacles, linked);
  }

  private Optional<String> obstacleOfOutbound(ForeignKey key) {
    TableName parent = key.parent();
    String subject = "foreign key %s refers to %s".formatted(key.name(), parent);
    Optional<String> grant =
        parent.schema().equals(schemas.live())
            ? Optional.empty()
            : MysqlRights.missingOnParent(sql, schemas, parent);
    if (grant.isPresent()) {
      return Optional.of(subject + ", which needs " + grant.get());
    }
    return DIALECT.tableExists(sql, parent.schema(), parent.name())
        ? Optional.empty()
        : Optional.of(subject + ", which does not exist (create it, or drop the key)");
  }

  /** Returns the table's name as InnoDB spells it. */
  private static String path(TableName table) {
    return table.schema() + "/" + table.name();
  }

  private static LiveTable unswappable(String name, String engine) {
    return new LiveTable(
        new TableDefinition(name, true, engine, List.of(), List.of(), List.of()),
        List.of(
            engine.equals("VIEW")
                ? "it is a VIEW (name the table behind it)"
                : "it is not an InnoDB table, but "
                    + engine
                    + " (convert it with ALTER TABLE ... ENGINE=InnoDB)"),
        false);
  }
}
