package dev.swapload.postgres.swap;

import static dev.swapload.postgres.session.PostgresDialect.DIALECT;
import static dev.swapload.source.SourceDefinition.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.source.SourceDefinition.Column;
import dev.swapload.source.SourceDefinition.Index;
import dev.swapload.source.SourceDefinition.Role;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Defines a table from a source's columns. docs/reference/types.md lists the column types. */
public record PostgresNewTable(Sql sql, Schemas schemas, NewTable table) {
  private static final int MAX_NAME_BYTES = 63;

  /** An update that fits on the row's own page and changes no indexed column writes no index. */
  private static final String ROOM_FOR_UPDATES = " WITH (fillfactor = 90)";

  /** A B-tree refuses an entry of more than about 2,700 bytes, and a character can take four. */
  private static final int INDEXED_CHARACTERS = 660;

  /**
   * An index moves through all three schemas. Those of an earlier table of this name are dropped
   * with it.
   */
  private static final String TAKEN_NAMES =
      """
      SELECT c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = ANY (?::name[]) AND NOT EXISTS (
        SELECT FROM pg_index JOIN pg_class t ON t.oid = indrelid WHERE indexrelid = c.oid AND t.relname = ?::name)\
      """;

  TableDefinition definition() {
    String create =
        table.columns().stream()
                .map(this::column)
                .collect(joining(", ", "CREATE TABLE " + name() + " (", ")"))
            + (table.isUpdated() ? ROOM_FOR_UPDATES : "");
    List<String> indexes = new ArrayList<>();
    List<String> finish = new ArrayList<>();
    Set<String> existing =
        Set.copyOf(
            sql.strings(
                TAKEN_NAMES,
                List.of(schemas.live(), schemas.importing(), schemas.old()),
                table.name()));
    if (!table.key().isEmpty()) {
      String key = freeName(existing, table.objectName("pkey"));
      indexes.add(
          "CREATE UNIQUE INDEX %s ON %s (%s)"
              .formatted(key, name(), DIALECT.quoteAll(table.key())));
      finish.add("ALTER TABLE %s ADD PRIMARY KEY USING INDEX %s".formatted(name(), key));
    }
    for (int i = 0; i < table.indexes().size(); i++) {
      String index = freeName(existing, table.objectName("idx" + (i + 1)));
      indexes.add(
          "CREATE INDEX %s ON %s (%s)"
              .formatted(index, name(), DIALECT.quoteAll(table.indexes().get(i))));
    }
    table.copiedIndexes().forEach(index -> copy(index, existing).ifPresent(indexes::add));
    finish.add("ANALYZE " + name());
    finish.addAll(defaultGrants());
    return new TableDefinition(
        table.name(), false, TableDefinition.ABSENT, List.of(create), indexes, finish);
  }

  private Optional<String> copy(Index index, Set<String> existing) {
    boolean sameEngine = table.original().definition().engine().equals("postgresql");
    if (!sameEngine && !fitsInBtree(index)) {
      table.original().omit("indexes whose values can be too long", index.name());
      return Optional.empty();
    }
    // Elsewhere the name of an index need only be unique in its table.
    String prefixed =
        index.name().startsWith(table.name() + "_")
            ? index.name()
            : table.name() + "_" + index.name();
    return Optional.of(
        "CREATE %sINDEX %s ON %s (%s)"
            .formatted(
                index.role() == Role.UNIQUE ? "UNIQUE " : "",
                freeName(existing, sameEngine ? index.name() : prefixed, prefixed),
                name(),
                index.parts().stream()
                    .map(part -> DIALECT.quote(part.column()) + (part.descending() ? " DESC" : ""))
                    .collect(joining(", "))));
  }

  /**
   * A unique index on whole columns is kept at any declared length, since the other engines limit
   * their keys about as much.
   */
  private boolean fitsInBtree(Index index) {
    if (index.role() == Role.UNIQUE
        && index.parts().stream().allMatch(part -> part.prefix() == 0)) {
      return true;
    }
    return table.columns().stream()
            .filter(column -> index.columns().contains(column.name()))
            .filter(
                column ->
                    column.type().kind() == SourceType.Kind.STRING
                        || column.type().kind() == SourceType.Kind.BYTES)
            .mapToLong(
                column ->
                    table
                        .original()
                        .definition()
                        .column(column.name())
                        .map(Column::size)
                        .filter(size -> size != NONE)
                        .orElse(Integer.MAX_VALUE))
            .sum()
        <= INDEXED_CHARACTERS;
  }

  /**
   * Takes the first of the names that no other relation has or is about to get, or else a numbered
   * one. Returns it quoted.
   */
  private String freeName(Set<String> existing, String... wanted) {
    Set<String> taken = table.original().takenNames();
    String name =
        Stream.concat(
                Stream.of(wanted),
                IntStream.rangeClosed(1, existing.size() + taken.size() + 1)
                    .mapToObj(number -> table.objectName("idx" + number)))
            .filter(
                each ->
                    each.getBytes(UTF_8).length <= MAX_NAME_BYTES
                        && !existing.contains(each)
                        && !taken.contains(each))
            .findFirst()
            .orElseThrow();
    taken.add(name);
    return DIALECT.quote(name);
  }

  String addColumns() {
    return table.columns().stream()
        .map(this::column)
        .collect(joining(", ADD COLUMN ", "ALTER TABLE " + name() + " ADD COLUMN ", ""));
  }

  /** Returns the grants that the table would have got if it were created in the live schema. */
  private List<String> defaultGrants() {
    return sql.strings(
        """
        SELECT format('GRANT %s ON %s TO %s%s', privilege_type, ?::text,
          CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
          CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
        FROM pg_default_acl d LEFT JOIN pg_namespace n ON n.oid = d.defaclnamespace, aclexplode(d.defaclacl)
        WHERE d.defaclobjtype = 'r' AND pg_get_userbyid(d.defaclrole) = current_user AND grantee <> d.defaclrole
          AND (n.oid IS NULL OR n.nspname = ?::name)\
        """,
        name(), schemas.live());
  }

  private String column(SourceColumn column) {
    if (column.name().getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the name of column \"%s\" is longer than PostgreSQL's %d bytes.",
          column.name(), MAX_NAME_BYTES);
    }
    boolean nullable = column.nullable() && !table.key().contains(column.name());
    return DIALECT.quote(column.name())
        + " "
        + new PostgresNewTypes(sql, schemas, table.original()).of(column)
        + (nullable ? "" : " NOT NULL");
  }

  public static String type(SourceType type) {
    return switch (type.kind()) {
      case BOOL -> "boolean";
      case INT64 -> "bigint";
      case FLOAT64 -> "double precision";
      case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
      case STRING -> type.notation() == Notation.DECIMAL ? "numeric" : "text";
      case GEOGRAPHY, RANGE, UNTYPED -> "text";
      case BYTES -> "bytea";
      case DATE -> "date";
      case TIME -> "time";
      case DATETIME -> "timestamp";
      case TIMESTAMP -> "timestamptz";
      case JSON -> "jsonb";
      case INTERVAL -> "interval";
    };
  }

  private String name() {
    return DIALECT.quote(schemas.importing(), table.name());
  }
}
