package dev.swapload.postgres;

import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the sequences of serial and identity columns from issuing an id twice. */
final class PostgresSequences {
  private static final Dialect DIALECT = PostgresDialect.INSTANCE;

  /** A sequence, and the integer column that owns it, if it is one. */
  record Owned(String table, String name, @Nullable String integerColumn, boolean ascending) {}

  private PostgresSequences() {}

  static List<Owned> of(Sql sql, String schema, List<String> tables) {
    return sql.list(
        """
        SELECT t.relname, s.relname, q.seqincrement > 0,
          CASE WHEN a.atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype) THEN a.attname END
        FROM pg_namespace n
        JOIN pg_class t ON t.relnamespace = n.oid AND t.relname = ANY (?::name[])
        JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = t.oid
          AND d.classid = 'pg_class'::regclass AND d.deptype IN ('a', 'i')
        JOIN pg_sequence q ON q.seqrelid = d.objid
        JOIN pg_class s ON s.oid = d.objid
        JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
        WHERE n.nspname = ?::name\
        """,
        row -> new Owned(row.getString(1), row.getString(2), row.getString(4), row.getBoolean(3)),
        tables.toArray(String[]::new),
        schema);
  }

  /** The statement that moves it to where its namesake in {@code from} has got. */
  static String catchUp(Owned sequence, String schema, String from) {
    String other = DIALECT.quote(from, sequence.name());
    return advance(sequence, schema, "SELECT last_value, is_called FROM " + other);
  }

  /** The statement that moves it past the ids that were loaded. */
  static Optional<String> passLoadedIds(Owned sequence, String schema) {
    return Optional.ofNullable(sequence.integerColumn())
        .map(
            column ->
                advance(
                    sequence,
                    schema,
                    "SELECT %s(%s), true FROM %s"
                        .formatted(
                            sequence.ascending() ? "max" : "min",
                            DIALECT.quote(column),
                            DIALECT.quote(schema, sequence.table()))));
  }

  /** Only ever forwards, so it does no harm that setval is not rolled back. */
  private static String advance(Owned sequence, String schema, String position) {
    String name = DIALECT.quote(schema, sequence.name());
    return """
    SELECT setval(%s, goal.value, goal.issued)
    FROM (%s) goal (value, issued), %s now
    WHERE goal.value %s now.last_value OR (goal.value = now.last_value AND goal.issued)\
    """
        .formatted(PostgresDialect.literal(name), position, name, sequence.ascending() ? ">" : "<");
  }
}
