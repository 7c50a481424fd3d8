package dev.swapload.postgres;

import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the sequences of serial and identity columns from issuing an id twice. */
final class PostgresSequences {
  private static final Dialect DIALECT = PostgresDialect.INSTANCE;

  private final Sql sql;

  /** A sequence, and the integer column that owns it, if it is one. */
  record Owned(String table, String name, @Nullable String integerColumn, boolean ascending) {}

  PostgresSequences(Sql sql) {
    this.sql = sql;
  }

  List<Owned> of(String schema, List<String> tables) {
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

  /** Moves the sequence in {@code schema} to where its namesake in {@code from} has got. */
  void catchUp(Owned sequence, String schema, String from) {
    String other = DIALECT.quote(from, sequence.name());
    advance(sequence, schema, "SELECT last_value, is_called FROM " + other);
  }

  /** Moves the sequence past the ids that were loaded. */
  void passLoadedIds(Owned sequence, String schema) {
    String column = sequence.integerColumn();
    if (column != null) {
      advance(
          sequence,
          schema,
          "SELECT %s(%s), true FROM %s"
              .formatted(
                  sequence.ascending() ? "max" : "min",
                  DIALECT.quote(column),
                  DIALECT.quote(schema, sequence.table())));
    }
  }

  /** Only ever forwards, so it does no harm that setval is not rolled back. */
  private void advance(Owned sequence, String schema, String position) {
    String name = DIALECT.quote(schema, sequence.name());
    sql.strings(
        """
        SELECT setval(?::regclass, goal.value, goal.issued)
        FROM (%s) goal (value, issued), %s now
        WHERE goal.value %s now.last_value OR (goal.value = now.last_value AND goal.issued)\
        """
            .formatted(position, name, sequence.ascending() ? ">" : "<"),
        name);
  }
}
