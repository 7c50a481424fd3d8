package dev.swapload.postgres.inplace;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.InPlaceTable;
import dev.swapload.target.database.inplace.LiveConstraints;
import dev.swapload.target.database.inplace.LiveForeignKey;
import dev.swapload.target.database.inplace.UniqueIndex;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the keys and triggers of PostgreSQL's live tables, and defers foreign keys. */
record PostgresConstraints(Sql sql, Schemas schemas) implements LiveConstraints {

  private static final String UNIQUE_KEYS =
      """
      SELECT i.indisprimary, array(
        SELECT attname::text FROM pg_attribute
        WHERE attrelid = i.indrelid AND attnum = ANY (i.indkey[0:i.indnkeyatts - 1])
        ORDER BY array_position(i.indkey::int2[], attnum))
      FROM pg_index i
      WHERE i.indrelid = ?::regclass AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
      ORDER BY i.indisprimary DESC, i.indexrelid\
      """;

  /** A key of a partition is also listed under each of the partition's ancestors. */
  private static final String REFERENCES =
      """
      SELECT conname,
        CASE child.relnamespace WHEN own.relnamespace THEN child.relname
          ELSE format('%s.%s', child.relnamespace::regnamespace, child.relname) END,
        CASE parent.relnamespace WHEN own.relnamespace THEN parent.relname
          ELSE format('%s.%s', parent.relnamespace::regnamespace, parent.relname) END
      FROM pg_class own, LATERAL (SELECT own.oid || array(SELECT relid::oid FROM pg_partition_tree(own.oid))) tree (oids),
        pg_constraint,
        LATERAL (SELECT conrelid UNION SELECT relid FROM pg_partition_ancestors(conrelid)) referring (oid),
        LATERAL (SELECT confrelid UNION SELECT relid FROM pg_partition_ancestors(confrelid)) referred (oid),
        pg_class child, pg_class parent
      WHERE own.oid = ?::regclass AND contype = 'f' AND conparentid = 0 AND ARRAY[conrelid, confrelid] && tree.oids
        AND child.oid = referring.oid AND parent.oid = referred.oid AND own.oid IN (child.oid, parent.oid)\
      """;

  /** A key from or to a table's partitions or partitioned ancestors counts too. */
  private static final String FOREIGN_KEYS =
      """
      SELECT conname, n.nspname, child.relname,
        array(SELECT attname::text FROM unnest(conkey) WITH ORDINALITY k (number, place)
          JOIN pg_attribute ON attrelid = conrelid AND attnum = number ORDER BY place),
        parent_schema.nspname, parent.relname,
        array(SELECT attname::text FROM unnest(confkey) WITH ORDINALITY k (number, place)
          JOIN pg_attribute ON attrelid = confrelid AND attnum = number ORDER BY place),
        confdeltype IN ('c', 'n', 'd'), confdeltype = 'c', confupdtype IN ('c', 'n', 'd'),
        has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(conrelid, 'SELECT')
          AND NOT row_security_active(conrelid)
      FROM pg_class own JOIN pg_namespace own_schema ON own_schema.oid = own.relnamespace
      JOIN pg_constraint ON contype = 'f' AND conparentid = 0 AND %s IN (
        SELECT own.oid UNION SELECT relid FROM pg_partition_tree(own.oid)
        UNION SELECT relid FROM pg_partition_ancestors(own.oid))
      JOIN pg_class child ON child.oid = conrelid JOIN pg_namespace n ON n.oid = child.relnamespace
      JOIN pg_class parent ON parent.oid = confrelid
      JOIN pg_namespace parent_schema ON parent_schema.oid = parent.relnamespace
      WHERE own_schema.nspname = ?::name AND own.relname = ?::name
      ORDER BY conname\
      """;

  /**
   * A generated column is given as its expression. Arrays with NULLs are equal, as NULLS NOT
   * DISTINCT needs.
   */
  private static final String UNIQUE_INDEXES =
      """
      SELECT c.relname, array(
          SELECT format(CASE WHEN (to_jsonb(i) ->> 'indnullsnotdistinct')::boolean THEN 'ARRAY[%s]' ELSE '(%s)' END,
            coalesce((SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
                JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum AND attgenerated <> ''
                WHERE adrelid = i.indrelid AND adnum = i.indkey[part - 1]),
              pg_get_indexdef(i.indexrelid, part, false)))
          FROM generate_series(1, i.indnkeyatts::int) part),
        array(
          SELECT coalesce((SELECT format('OPERATOR(%s.%s)', oprnamespace::regnamespace, oprname)
            FROM pg_constraint JOIN pg_operator o ON o.oid = conexclop[part]
            WHERE conrelid = i.indrelid AND conindid = i.indexrelid), '=')
          FROM generate_series(1, i.indnkeyatts::int) part),
        coalesce(pg_get_expr(i.indpred, i.indrelid), 'true')
      FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
      WHERE i.indrelid = ?::regclass AND (i.indisunique OR i.indisexclusion) AND i.indimmediate AND i.indisready
      ORDER BY 1\
      """;

  /**
   * PostgreSQL 14 marks the triggers that a partition inherits as internal, like those of a foreign
   * key.
   */
  private static final String HAS_TRIGGERS =
      """
      SELECT EXISTS (SELECT FROM pg_trigger, (SELECT ?::regclass) given (whole) WHERE (NOT tgisinternal OR tgconstraint = 0) AND tgrelid IN (SELECT whole UNION SELECT relid FROM pg_partition_tree(whole)))\
      """;

  private static final String PASSES_WRITES_ON =
      """
      SELECT relhasrules OR (relkind = 'r' AND relhassubclass) OR EXISTS (
        SELECT FROM pg_partition_tree(own.oid) JOIN pg_class part ON part.oid = relid WHERE part.relkind = 'f')
      FROM pg_class own WHERE oid = ?::regclass\
      """;

  private static final String ROWS_WRITTEN =
      """
      SELECT sum(pg_stat_get_xact_tuples_inserted(part) + pg_stat_get_xact_tuples_updated(part)
        + pg_stat_get_xact_tuples_deleted(part))
      FROM (SELECT ?::regclass) given (whole), LATERAL (SELECT whole UNION SELECT relid FROM pg_partition_tree(whole)) parts (part)
      HAVING current_setting('track_counts')::boolean\
      """;

  private static final String CHILDREN =
      """
      SELECT CASE child.relnamespace WHEN c.relnamespace THEN child.relname
        ELSE format('%s.%s', child.relnamespace::regnamespace, child.relname) END
      FROM pg_inherits JOIN pg_class c ON c.oid = inhparent JOIN pg_class child ON child.oid = inhrelid
      WHERE inhparent = ?::regclass AND c.relkind = 'r' ORDER BY 1\
      """;

  private static final String OBSTACLES =
      """
      SELECT 'it is not a table' FROM pg_class WHERE oid = ?::regclass AND relkind NOT IN ('r', 'p')
      UNION ALL
      SELECT 'row security would hide rows from this user (use its owner, without FORCE ROW LEVEL SECURITY)'
      WHERE row_security_active(?)
      UNION ALL
      SELECT format('this user may not change its rows (GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO %I)', oid::regclass, current_user)
      FROM pg_class WHERE oid = ?::regclass AND NOT (has_table_privilege(oid, 'DELETE')
        AND has_any_column_privilege(oid, 'SELECT') AND has_any_column_privilege(oid, 'INSERT') AND has_any_column_privilege(oid, 'UPDATE'))
      UNION ALL
      SELECT format('its ids could be issued twice (GRANT SELECT, UPDATE ON SEQUENCE %s TO %I)', objid::regclass, current_user)
      FROM pg_depend JOIN pg_sequence ON seqrelid = objid
      WHERE classid = 'pg_class'::regclass AND refobjid = ?::regclass AND deptype IN ('a', 'i')
        AND NOT (has_sequence_privilege(seqrelid, 'SELECT') AND has_sequence_privilege(seqrelid, 'UPDATE'))\
      """;

  /** From PostgreSQL 18 on, a key with RESTRICT fails with the second SQLSTATE. */
  private static final Set<String> FOREIGN_KEY_VIOLATED = Set.of("23503", "23001");

  @Override
  public Optional<InPlaceTable> describe(String table) {
    if (!DIALECT.tableExists(sql, schemas.live(), table)) {
      return Optional.empty();
    }
    String name = live(table);
    List<Map.Entry<Boolean, List<String>>> keys =
        sql.list(UNIQUE_KEYS, row -> Map.entry(row.getBoolean(1), texts(row, 2)), name);
    List<String> primaryKey =
        keys.isEmpty() || !keys.get(0).getKey() ? List.of() : keys.get(0).getValue();
    return Optional.of(
        new InPlaceTable(
            table,
            primaryKey,
            keys.stream().map(Map.Entry::getValue).toList(),
            sql.list(REFERENCES, InPlaceTable.Reference::of, name),
            sql.strings(OBSTACLES, name, name, name, name),
            sql.strings(CHILDREN, name)));
  }

  @Override
  public List<LiveForeignKey> keysTo(String schema, String table) {
    return sql.list(
        FOREIGN_KEYS.formatted("confrelid"), PostgresConstraints::foreignKey, schema, table);
  }

  @Override
  public List<LiveForeignKey> keysFrom(String table) {
    return sql.list(
        FOREIGN_KEYS.formatted("conrelid"), PostgresConstraints::foreignKey, schemas.live(), table);
  }

  @Override
  public List<UniqueIndex> uniqueIndexes(String table) {
    return sql.list(
        UNIQUE_INDEXES,
        row -> new UniqueIndex(row.getString(1), texts(row, 2), texts(row, 3), row.getString(4)),
        live(table));
  }

  @Override
  public boolean hasTriggers(String table) {
    return sql.isTrue(HAS_TRIGGERS, live(table));
  }

  @Override
  public boolean passesWritesOn(String table) {
    return sql.isTrue(PASSES_WRITES_ON, live(table));
  }

  @Override
  public OptionalLong rowsWritten(String table) {
    return sql.list(ROWS_WRITTEN, row -> row.getLong(1), live(table)).stream()
        .mapToLong(Long::longValue)
        .findFirst();
  }

  @Override
  public boolean violatesForeignKey(SqlFailure failure) {
    return FOREIGN_KEY_VIOLATED.contains(failure.sqlState());
  }

  @Override
  public boolean checksKeysAfterStatement() {
    return true;
  }

  /**
   * Makes the keys deferrable for the work, which locks their tables against readers until the
   * commit.
   */
  @Override
  public <T> T withoutKeyChecks(List<LiveForeignKey> keys, Supplier<T> work) {
    if (keys.isEmpty()) {
      return work.get();
    }
    List<String> alterations = new ArrayList<>();
    boolean ownsAll = true;
    for (LiveForeignKey key : keys) {
      String child = DIALECT.quote(key.child().schema(), key.child().table());
      if (sql.isTrue(
          "SELECT NOT condeferrable FROM pg_constraint WHERE conrelid = ?::regclass AND conname ="
              + " ?::name",
          child,
          key.name())) {
        alterations.add("ALTER TABLE " + child + " ALTER CONSTRAINT " + DIALECT.quote(key.name()));
        ownsAll &=
            sql.isTrue(
                "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = ?::regclass",
                child);
      }
    }
    if (!ownsAll) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(
          "Rows trade their values in a unique index, so one must hold a spare value for a moment,"
              + " which a foreign key forbids. swapload can defer that key only on a table that the"
              + " user owns. Have the owner run:%s",
          alterations.stream().map(each -> "\n  " + each + " DEFERRABLE;").collect(joining()));
    }
    alterations.forEach(alteration -> sql.execute(alteration + " DEFERRABLE"));
    sql.execute("SET CONSTRAINTS ALL DEFERRED");
    T result = work.get();
    // A table cannot be altered while any of its checks is pending.
    checkDeferredConstraints();
    alterations.forEach(alteration -> sql.execute(alteration + " NOT DEFERRABLE"));
    return result;
  }

  @Override
  public List<String> partitions(String table) {
    return sql.strings(
        "SELECT relname FROM pg_partition_tree(?::regclass) JOIN pg_class ON oid = relid WHERE"
            + " relnamespace = quote_ident(?)::regnamespace",
        live(table),
        schemas.live());
  }

  @Override
  public void checkDeferredConstraints() {
    sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
  }

  private static LiveForeignKey foreignKey(ResultSet row) throws SQLException {
    return new LiveForeignKey(
        row.getString(1),
        new LiveForeignKey.Side(row.getString(2), row.getString(3), texts(row, 4)),
        new LiveForeignKey.Side(row.getString(5), row.getString(6), texts(row, 7)),
        new LiveForeignKey.Actions(row.getBoolean(8), row.getBoolean(9), row.getBoolean(10)),
        row.getBoolean(11));
  }

  private static List<String> texts(ResultSet row, int column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }

  private String live(String table) {
    return DIALECT.quote(schemas.live(), table);
  }
}
