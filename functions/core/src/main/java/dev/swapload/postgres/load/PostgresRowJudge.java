package dev.swapload.postgres.load;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.RowRules;
import dev.swapload.target.database.inplace.SqlRowJudge;
import dev.swapload.target.database.inplace.StatementScope;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a live table's rules from PostgreSQL's catalog. Its trial table is a temporary one. */
public final class PostgresRowJudge extends SqlRowJudge {

  private static final String GENERATED =
      """
      SELECT format('ADD COLUMN %I %s GENERATED ALWAYS AS (%s) STORED%s', attname, format_type(atttypid, atttypmod),
        pg_get_expr(adbin, adrelid), CASE WHEN attnotnull THEN ' NOT NULL' END)
      FROM pg_attribute JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
      WHERE attrelid = ?::regclass AND attgenerated <> '' ORDER BY attnum\
      """;

  /**
   * A function that is not immutable may read a table, which the publish may change first. A check
   * on the whole row or on a system column would see another row in the import table.
   */
  private static final String CHECKS =
      """
      SELECT format('ADD CONSTRAINT %I %s', conname, pg_get_constraintdef(k.oid)) FROM pg_constraint k
      WHERE conrelid = ?::regclass AND contype = 'c' AND convalidated AND (0 < ALL (conkey)) IS NOT FALSE AND NOT EXISTS (
        SELECT FROM pg_depend JOIN pg_proc p ON refclassid = 'pg_proc'::regclass AND p.oid = refobjid
        WHERE classid = 'pg_constraint'::regclass AND objid = k.oid AND provolatile <> 'i')
      ORDER BY conname\
      """;

  /**
   * The newest partitions come first, since most rows go there and the first match ends the test.
   */
  private static final String PARTITIONS =
      """
      SELECT format('ADD CONSTRAINT "a partition exists for it" CHECK (%s)',
        string_agg(coalesce(pg_get_partition_constraintdef(relid), 'true'), ' OR ' ORDER BY relid::oid DESC))
      FROM pg_partition_tree(?::regclass) WHERE isleaf HAVING count(*) > 0\
      """;

  /** In tgtype, 3 marks a trigger that fires before each row, and 20 one for inserts or updates. */
  private static final String TRIGGERS =
      """
      SELECT prosrc || ' ' || replace(encode(tgargs, 'escape'), '\\000', ' ')
      FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
      WHERE tgtype & 3 = 3 AND tgtype & 20 <> 0 AND tgrelid IN (
        SELECT coalesce(relid, whole) FROM (SELECT ?::regclass) given (whole) LEFT JOIN pg_partition_tree(whole) ON true)\
      """;

  /**
   * These are an undefined column, a column's or a constraint's name that is taken, and an
   * undefined table.
   */
  private static final Set<String> INAPPLICABLE = Set.of("42703", "42701", "42710", "42P01");

  /**
   * This finds a trigger's text that takes the row as a whole, or that returns another row or none.
   */
  private static final Pattern WHOLE_ROW =
      Pattern.compile(
          "\\breturn\\b(?!\\s+(?:new|old)\\s*;)|\\bnew\\b(?!\\s*\\.\\s*[^\\s*])(?<!return\\s{1,99}new)",
          Pattern.CASE_INSENSITIVE);

  public PostgresRowJudge(StatementScope scope) {
    super(scope);
  }

  @Override
  public RowRules rulesOf(String liveTable) {
    String live = DIALECT.quote(schemas().live(), liveTable);
    String triggers = String.join("\n", sql().strings(TRIGGERS, live));
    return new RowRules(
        sql().strings(GENERATED, live),
        sql().strings(CHECKS, live),
        sql().strings(PARTITIONS, live),
        WHOLE_ROW.matcher(triggers).find() ? null : triggers);
  }

  @Override
  protected boolean isInapplicable(SqlFailure failure) {
    return INAPPLICABLE.contains(failure.sqlState());
  }

  @Override
  protected Schemas trialSchemas() {
    List<String> missing =
        sql()
            .strings(
                "SELECT format('GRANT TEMPORARY ON DATABASE %I TO %I', current_database(),"
                    + " current_user) WHERE NOT has_database_privilege(current_database(),"
                    + " 'TEMPORARY')");
    if (!missing.isEmpty()) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "--rows loads rows into a temporary table, which the user may not create. Run: "
              + missing.get(0)
              + ";");
    }
    return new Schemas(schemas().live(), "pg_temp", schemas().old(), schemas().ledger());
  }

  @Override
  protected Importer importer(Schemas schemas) {
    return new PostgresImporter(sql(), schemas);
  }
}
