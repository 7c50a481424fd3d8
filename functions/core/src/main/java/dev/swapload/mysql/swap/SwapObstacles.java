package dev.swapload.mysql.swap;

import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.MysqlServerSettings;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the server settings and the leftover tables that would stop a table's swap. */
final class SwapObstacles {
  /** Only an administrator may turn these variables off for a session. */
  /** Names of foreign keys are unique in a database, and so are names of checks. */
  private static final String CONSTRAINTS =
      """
      SELECT table_schema, table_name, concat(lower(constraint_type), ' ', constraint_name)
      FROM information_schema.table_constraints
      WHERE table_schema = ? AND constraint_type IN ('FOREIGN KEY', 'CHECK')\
      """;

  private record Constraint(TableName table, String name) {}

  private final MysqlCatalog catalog;
  private final Schemas schemas;
  private final List<String> keyFlags;
  private final Dependents ofOldTables;
  private final List<Constraint> taken;
  private final List<Constraint> live;

  SwapObstacles(Sql sql, MysqlCatalog catalog, Schemas schemas, List<String> tables) {
    this.catalog = catalog;
    this.schemas = schemas;
    keyFlags = new MysqlServerSettings(sql).keyFlags();
    ofOldTables = new Dependents(sql, catalog, schemas.old());
    List<String> inRun = tables.stream().map(catalog::fold).toList();
    taken =
        Stream.of(schemas.importing(), schemas.old())
            .flatMap(schema -> constraints(sql, schema).stream())
            .filter(other -> !inRun.contains(catalog.fold(other.table().name())))
            .toList();
    live = constraints(sql, schemas.live());
  }

  /** Returns the reasons to refuse the table, each with its way out. */
  List<String> obstacles(TableName table, ShownTable shown) {
    List<String> obstacles = new ArrayList<>();
    if (!shown.hasPrimaryKey()) {
      keyFlags.forEach(
          flag ->
              obstacles.add(
                  "it has no primary key, which "
                      + flag
                      + " demands of a new table (add one, or turn that setting off)"));
    }
    for (Dependents.Dependent dependent : ofOldTables.of(table.name())) {
      String child = dependent.child();
      if (child != null && !child.startsWith(catalog.fold(schemas.old()) + "/")) {
        obstacles.add(
            "foreign key %s on table %s refers to %s, which a publish drops (drop the key)"
                .formatted(
                    dependent.name(), child.replaceFirst("/", "."), table.in(schemas.old())));
      }
    }
    for (Constraint other : taken) {
      if (live.contains(new Constraint(catalog.fold(table), other.name()))) {
        obstacles.add(
            "the name of %s is taken by %s (move or drop that table)"
                .formatted(other.name(), other.table()));
      }
    }
    return obstacles;
  }

  private static List<Constraint> constraints(Sql sql, String schema) {
    return sql.list(
        CONSTRAINTS,
        row -> new Constraint(new TableName(row.getString(1), row.getString(2)), row.getString(3)),
        schema);
  }
}
