package dev.swapload.postgres.inplace;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.job.Schemas;
import dev.swapload.postgres.session.Blockers;
import dev.swapload.postgres.session.Catalog;
import dev.swapload.postgres.session.PostgresUserSettings;
import dev.swapload.postgres.swap.PostgresNewTable;
import dev.swapload.postgres.swap.PostgresSequences;
import dev.swapload.sql.ResultColumn;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.target.database.inplace.InPlaceDialect;
import dev.swapload.target.database.inplace.LiveConstraints;
import dev.swapload.target.database.inplace.Narrowing;
import dev.swapload.target.database.plan.Change;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Provides PostgreSQL's SQL for changing a table in place. */
public record PostgresInPlaceDialect(Sql sql, Schemas schemas) implements InPlaceDialect {

  /** A default is constant if it calls only immutable functions. A domain can give one too. */
  private static final String DIFFER_FROM_DEFAULT =
      """
      SELECT attname, format('record_image_ne(ROW(%I), ROW((%s)::%s))', attname, expression, format_type(atttypid, atttypmod))
      FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum,
        LATERAL (SELECT coalesce(adbin, typdefaultbin)::text, coalesce(pg_get_expr(adbin, adrelid), pg_get_expr(typdefaultbin, 0))) given (tree, expression)
      WHERE attrelid = ?::regclass AND attgenerated = '' AND attidentity = '' AND tree !~ 'SQLVALUEFUNCTION'
        AND NOT EXISTS (
          SELECT FROM regexp_matches(tree, 'funcid ([0-9]+)', 'g') called JOIN pg_proc p ON p.oid = called[1]::oid
          WHERE provolatile <> 'i')\
      """;

  @Override
  public LiveConstraints constraints() {
    return new PostgresConstraints(sql, schemas);
  }

  @Override
  public String viewDependenciesQuery() {
    return """
    SELECT DISTINCT vn.nspname, v.relname, tn.nspname, t.relname FROM pg_rewrite r
    JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_class'::regclass
    JOIN pg_class v ON v.oid = r.ev_class JOIN pg_namespace vn ON vn.oid = v.relnamespace
    JOIN pg_class t ON t.oid = d.refobjid JOIN pg_namespace tn ON tn.oid = t.relnamespace
    WHERE r.ev_type = '1' AND t.oid <> v.oid AND vn.nspname NOT IN ('pg_catalog', 'information_schema')\
    """;
  }

  @Override
  public String spareValue(TargetType type, String value, String greatest, String rank) {
    String random = "substring(sha256(textsend('swapload' || " + rank + ")) FOR 16)";
    if (type instanceof TargetType.Uuid) {
      return "encode(" + random + ", 'hex')::uuid";
    }
    if (type instanceof TargetType.Bytes) {
      return random;
    }
    if (type instanceof TargetType.Range || type instanceof TargetType.Multirange) {
      // An empty range overlaps no other.
      return value + " - " + value;
    }
    if (type instanceof TargetType.ServerParsed) {
      // Among the types that the server parses, a network address supports adding a number.
      return greatest + " + " + rank + "::bigint";
    }
    return "%s + %s * interval '1 %s'"
        .formatted(greatest, rank, type instanceof TargetType.Date ? "day" : "second");
  }

  @Override
  public Map<String, String> differFromDefault(String table) {
    return sql.map(DIFFER_FROM_DEFAULT, live(table));
  }

  @Override
  public List<String> createLike(
      String quotedName,
      String liveTable,
      List<String> columns,
      List<String> required,
      boolean domains) {

    List<String> parts =
        sql.list(
            """
            SELECT attname::text, format('%I %s%s', attname, format_type(base.type, base.modifier),
              CASE WHEN attcollation <> 0 THEN (SELECT format(' COLLATE %s.%I', collnamespace::regnamespace, collname) FROM pg_collation WHERE oid = attcollation) END)
            FROM pg_attribute, LATERAL (
              WITH RECURSIVE chain (type, modifier, depth) AS (
                SELECT atttypid, atttypmod, 0
                UNION ALL
                SELECT typbasetype, typtypmod, depth + 1 FROM chain JOIN pg_type t ON t.oid = type WHERE typtype = 'd' AND NOT ?)
              SELECT * FROM chain ORDER BY depth DESC LIMIT 1) base
            WHERE attrelid = ?::regclass AND attname = ANY (?::name[]) AND NOT attisdropped
            ORDER BY attnum\
            """,
            row -> row.getString(2) + (required.contains(row.getString(1)) ? " NOT NULL" : ""),
            domains,
            live(liveTable),
            columns);
    return List.of("CREATE TABLE " + quotedName + " (" + String.join(", ", parts) + ")");
  }

  @Override
  public String addKey(String quotedName, String table, List<String> key, boolean unique) {
    return "CREATE %s %s ON %s (%s)"
        .formatted(
            unique ? "UNIQUE INDEX" : "INDEX",
            DIALECT.quote(new NewTable(table, List.of(), key, List.of()).objectName("merge_key")),
            quotedName,
            DIALECT.quoteAll(key));
  }

  @Override
  public String analyze(String quotedName) {
    return "ANALYZE " + quotedName;
  }

  /** Row security with no policy hides the rows even from members of pg_read_all_data. */
  @Override
  public List<String> restrictToOwner(String quotedName) {
    return List.of("ALTER TABLE " + quotedName + " ENABLE ROW LEVEL SECURITY");
  }

  @Override
  public String copy(String alias, String column) {
    return alias + "." + DIALECT.quote(column);
  }

  @Override
  public String comparable(String alias, String column) {
    return copy(alias, column);
  }

  /** A column with no time zone ignores the offset in the literal. */
  @Override
  public String inRange(Change.Window window) {
    return "%1$s >= '%2$s%4$s' AND %1$s < '%3$s%4$s'"
        .formatted(
            DIALECT.quote(window.column()),
            window.from(),
            window.end(),
            window.from().contains(" ") ? "+00" : "");
  }

  @Override
  public String update(String live, String other, List<String> columns, String condition) {
    return "UPDATE %s l SET %s FROM %s i WHERE %s"
        .formatted(
            live,
            columns.stream()
                .map(DIALECT::quote)
                .map(column -> column + " = i." + column)
                .collect(joining(", ")),
            other,
            condition);
  }

  @Override
  public long updateExactly(String live, String other, List<String> columns, String condition) {
    return sql.change(update(live, other, columns, condition));
  }

  /**
   * OFFSET keeps the planner from looking at the undo table after the join. It often expects one
   * row from a join on several columns, and would then scan the undo table for each.
   */
  @Override
  public String narrowed(String imported, String undo, List<String> key, String sameKey) {
    return "(SELECT * FROM %s i WHERE EXISTS (SELECT FROM %s k WHERE %s) OFFSET 0)"
        .formatted(imported, undo, sameKey);
  }

  @Override
  public String delete(String live, String condition) {
    return "DELETE FROM " + live + " l WHERE " + condition;
  }

  /** A statement that a rule rewrites cannot stand in a WITH. */
  @Override
  public boolean supportsReturning(String table) {
    return sql.isTrue("SELECT NOT relhasrules FROM pg_class WHERE oid = ?::regclass", live(table));
  }

  @Override
  public String overridingClause() {
    return "OVERRIDING SYSTEM VALUE";
  }

  /** Compares the stored bytes, which also works for a type with no equality, such as json. */
  @Override
  public String differ(List<String> columns) {
    // The coalesce turns a domain into its base type, which is what an undo table has.
    return Stream.of("l", "i")
        .map(
            alias ->
                columns.stream()
                    .map(column -> "coalesce(" + copy(alias, column) + ", NULL)")
                    .collect(joining(", ", "ROW(", ")")))
        .collect(joining(", ", "record_image_ne(", ")"));
  }

  @Override
  public String digest(String alias, List<String> columns) {
    return columns.stream()
        .map(column -> copy(alias, column))
        .collect(joining(", ", "sha256(textsend(ROW(", ")::text))"));
  }

  @Override
  public String digestType() {
    return "bytea";
  }

  @Override
  public String leadingBits(String digest) {
    return "('x' || encode(substring(" + digest + " FOR 8), 'hex'))::bit(64)::bigint";
  }

  @Override
  public List<String> rowAddress() {
    return List.of("tableoid", "ctid");
  }

  @Override
  public List<String> readOnlyColumns(String table) {
    return sql.strings(
        "SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND attidentity = 'a'",
        live(table));
  }

  @Override
  public String nullOf(SourceType type) {
    return "NULL::" + PostgresNewTable.type(type);
  }

  @Override
  public String notMaterialized() {
    return "NOT MATERIALIZED";
  }

  @Override
  public String nullInPlaceOfInstant() {
    // A function's result loses the precision, so only a value that is passed on keeps it.
    return "NULL::timestamptz(3)";
  }

  @Override
  public Narrowing narrowing(
      String value, ResultColumn from, boolean isSourcesInstant, TargetColumn to) {
    return new PostgresNarrowing(value, from).into(to, isSourcesInstant);
  }

  @Override
  public <T> T asUser(Supplier<T> work) {
    sql.strings(
        "SELECT set_config('search_path', quote_ident(?) || ', ' || reset_val, true) FROM"
            + " pg_settings WHERE name = 'search_path'",
        schemas.live());
    return PostgresUserSettings.during(sql, work);
  }

  @Override
  public <T> T changingAsUser(List<String> key, Supplier<T> work) {
    // With row_security off, a policy fails the statement instead of hiding rows. It is turned on
    // again because the ledger's tables have a policy.
    sql.execute("SET LOCAL row_security = off");
    T result = asUser(work);
    sql.execute("SET LOCAL row_security = on");
    return result;
  }

  @Override
  public <T> T inUtc(Supplier<T> work) {
    return PostgresUserSettings.pinned(sql, work);
  }

  @Override
  public void beginChanges(Duration lockBudget) {
    sql.execute("SET LOCAL lock_timeout = " + lockBudget.toMillis());
    // The default suits spinning disks, and makes the planner scan a table for 1% of its keys.
    sql.execute("SET LOCAL random_page_cost = 1.1");
  }

  @Override
  public void advanceSequences(String table, String quotedOther, List<String> columns) {
    PostgresSequences.passIds(sql, schemas.live(), table, quotedOther + " ids", columns)
        .forEach(sql::execute);
  }

  @Override
  public Optional<SwapOutcome.Blocked> attempt(List<String> tables, Runnable transaction) {
    return Blockers.attempt(
        new Catalog(sql, schemas, tables), List.of(schemas.live()), transaction);
  }

  private String live(String table) {
    return DIALECT.quote(schemas.live(), table);
  }
}
