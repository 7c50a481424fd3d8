package dev.swapload.postgres.swap;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;

import dev.swapload.job.Schemas;
import dev.swapload.postgres.session.PostgresDialect;
import dev.swapload.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the sequences that give columns their ids from issuing one twice. */
public final class PostgresSequences {

  private static final String SEQUENCES =
      """
      SELECT t.relname AS table_name, s.relnamespace::regnamespace::text AS quoted_schema, s.relname,
        s.relowner::regrole::text AS owner, q.*,
        CASE WHEN coalesce(nullif(y.typbasetype, 0), y.oid) = ANY ('{int2, int4, int8, numeric}'::regtype[])
          THEN a.attname END AS id_column
      FROM pg_namespace n
      JOIN pg_class t ON t.relnamespace = n.oid AND t.relname = ANY (?::name[])
      CROSS JOIN LATERAL (%s OFFSET 0) tie (sequence, attnum)
      JOIN pg_sequence q ON q.seqrelid = tie.sequence
      JOIN pg_class s ON s.oid = tie.sequence
      JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = tie.attnum
      JOIN pg_type y ON y.oid = a.atttypid
      WHERE n.nspname = ?::name\
      """;

  private static final String OWNED =
      """
      SELECT objid, refobjsubid FROM pg_depend
      WHERE refclassid = 'pg_class'::regclass AND refobjid = t.oid AND classid = 'pg_class'::regclass
        AND deptype IN ('a', 'i')\
      """;

  /**
   * Leaves out a sequence that another table uses, as its column may be too narrow. OFFSET 0 keeps
   * each step an index lookup, since a run's new tables make the catalog's statistics stale.
   */
  private static final String BORROWED =
      """
      SELECT c.oid, f.adnum FROM pg_attrdef f
      CROSS JOIN LATERAL (SELECT refclassid, refobjid FROM pg_depend WHERE classid = 'pg_attrdef'::regclass AND objid = f.oid OFFSET 0) d
      CROSS JOIN LATERAL (SELECT oid, relkind, relowner FROM pg_class WHERE oid = d.refobjid OFFSET 0) c
      WHERE f.adrelid = t.oid AND pg_get_expr(f.adbin, f.adrelid) LIKE 'nextval(%::regclass)'
        AND d.refclassid = 'pg_class'::regclass AND c.relkind = 'S' AND pg_has_role(c.relowner, 'USAGE')
        AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND refclassid = 'pg_class'::regclass OFFSET 0)
        AND NOT EXISTS (
          SELECT FROM pg_depend use JOIN pg_attrdef other ON use.classid = 'pg_attrdef'::regclass AND other.oid = use.objid
          JOIN pg_class holder ON holder.oid = coalesce(pg_partition_root(other.adrelid), other.adrelid)
          WHERE use.refclassid = 'pg_class'::regclass AND use.refobjid = c.oid AND holder.relname <> t.relname OFFSET 0)\
      """;

  /** A sequence, and the column that it numbers. That is null unless it has a numeric type. */
  public record Sequence(
      String table,
      @Nullable String column,
      String quotedSchema,
      String name,
      String owner,
      Range range) {
    private String in(String schema) {
      return DIALECT.quote(schema, name);
    }

    private String quoted() {
      return quotedSchema + "." + DIALECT.quote(name);
    }
  }

  record Range(long start, long min, long max, boolean ascending, boolean cycles) {
    long end() {
      return ascending ? max : min;
    }
  }

  private PostgresSequences() {}

  /** Returns the sequences of serial and identity columns, which move with their table. */
  public static List<Sequence> owned(Sql sql, String schema, List<String> tables) {
    return read(sql, OWNED, schema, tables);
  }

  /** Returns the statement that advances a sequence as far as its namesake in {@code from}. */
  public static String catchUp(Sequence sequence, String schema, String from) {
    return advance(
        sequence, sequence.in(schema), "SELECT last_value, is_called FROM " + sequence.in(from));
  }

  /** Returns the statement that advances a sequence past the ids that were loaded. */
  public static String passLoadedIds(Sequence sequence, String schema) {
    return advance(sequence, sequence.in(schema), furthestId(sequence, schema));
  }

  /**
   * Returns the statements that do the same for sequences that a default uses and no column owns.
   * Such a sequence stays live and must be locked, so there are statements only if it is behind.
   */
  static List<String> passIncomingIds(Sql sql, Schemas schemas, List<String> tables) {
    List<String> statements = new ArrayList<>();
    for (Sequence sequence : read(sql, BORROWED, schemas.live(), tables)) {
      String name = sequence.quoted();
      String behind =
          "SELECT goal.value" + ifBehind(sequence, name, furthestId(sequence, schemas.importing()));
      for (long id : sql.list(behind, row -> row.getLong(1))) {
        statements.add("ALTER SEQUENCE " + name + " OWNER TO " + sequence.owner());
        statements.add(advance(sequence, name, "SELECT " + id + ", true"));
      }
    }
    return statements;
  }

  /**
   * Returns the statements that exhaust a displaced sequence. A nextval that waited for the swap
   * still uses it, and would get the id that the new sequence issues next. RESTART makes the setval
   * roll back with the transaction.
   */
  static List<String> exhaust(Sequence sequence, String schema) {
    String name = sequence.in(schema);
    return sequence.range().cycles()
        ? List.of()
        : List.of(
            "ALTER SEQUENCE " + name + " RESTART",
            "SELECT setval(%s, %d)"
                .formatted(PostgresDialect.literal(name), sequence.range().end()));
  }

  /**
   * Returns the statement that resets an exhausted sequence to its table's last id, for a rollback.
   */
  static String rewind(Sequence sequence, String schema) {
    String name = sequence.in(schema);
    return """
    SELECT setval(%s, coalesce((SELECT value FROM (%s) goal (value)), %d), EXISTS (SELECT FROM %s))
    FROM %s WHERE last_value = %d AND is_called\
    """
        .formatted(
            PostgresDialect.literal(name),
            furthestId(sequence, schema),
            sequence.range().start(),
            DIALECT.quote(schema, sequence.table()),
            name,
            sequence.range().end());
  }

  /** Returns the statements that advance a live table's sequences past another table's ids. */
  public static List<String> passIds(
      Sql sql, String schema, String table, String other, List<String> columns) {
    return Stream.of(OWNED, BORROWED)
        .flatMap(link -> read(sql, link, schema, List.of(table)).stream())
        .filter(sequence -> sequence.column() != null && columns.contains(sequence.column()))
        .map(sequence -> advance(sequence, sequence.quoted(), furthestIdIn(sequence, other)))
        .toList();
  }

  private static String furthestId(Sequence sequence, String schema) {
    return furthestIdIn(sequence, DIALECT.quote(schema, sequence.table()));
  }

  /** Ignores ids outside of the sequence's range, which it can never issue. */
  private static String furthestIdIn(Sequence sequence, String from) {
    if (sequence.column() == null) {
      return "SELECT NULL::bigint, true";
    }
    return "SELECT %s(%s)::bigint, true FROM %s WHERE %2$s BETWEEN %d AND %d"
        .formatted(
            sequence.range().ascending() ? "max" : "min",
            DIALECT.quote(sequence.column()),
            from,
            sequence.range().min(),
            sequence.range().max());
  }

  /** A sequence only moves forwards here, so it does no harm that setval is not rolled back. */
  private static String advance(Sequence sequence, String name, String position) {
    return "SELECT setval(%s, goal.value, goal.issued)".formatted(PostgresDialect.literal(name))
        + ifBehind(sequence, name, position);
  }

  private static String ifBehind(Sequence sequence, String name, String position) {
    return """
     FROM (%s) goal (value, issued), %s now
    WHERE goal.value %s now.last_value OR (goal.value = now.last_value AND goal.issued AND NOT now.is_called)\
    """
        .formatted(position, name, sequence.range().ascending() ? ">" : "<");
  }

  private static List<Sequence> read(Sql sql, String link, String schema, List<String> tables) {
    return sql.list(
        SEQUENCES.formatted(link),
        row ->
            new Sequence(
                row.getString("table_name"),
                row.getString("id_column"),
                row.getString("quoted_schema"),
                row.getString("relname"),
                row.getString("owner"),
                new Range(
                    row.getLong("seqstart"),
                    row.getLong("seqmin"),
                    row.getLong("seqmax"),
                    row.getLong("seqincrement") > 0,
                    row.getBoolean("seqcycle"))),
        tables,
        schema);
  }
}
