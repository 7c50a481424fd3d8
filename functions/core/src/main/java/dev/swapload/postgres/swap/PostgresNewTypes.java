package dev.swapload.postgres.swap;

import dev.swapload.job.Schemas;
import dev.swapload.source.SourceDefinition.Column;
import dev.swapload.source.SourceDefinition.NamedType;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.Temporals;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Chooses the type of each column of a new table. docs/reference/types.md lists the types. */
record PostgresNewTypes(Sql sql, Schemas schemas, NewTable.Original original) {
  private static final int LONGEST_VARCHAR = 10_485_760;

  /**
   * Finds a type of this name that the user may use: in the live schema, in the source's schema, or
   * in an extension. An enum must have all the labels, and a table of that name does not count. A
   * modifier of -1 must reach format_type, which would otherwise print an unlimited bpchar as
   * "character", meaning char(1).
   */
  private static final String SAME_TYPE =
      """
      SELECT format_type(t.oid, ?) || coalesce((
          SELECT ' COLLATE ' || oid::regcollation FROM pg_collation WHERE collname = ?::name AND typcollation <> 0
            AND collencoding IN (-1, pg_char_to_encoding(getdatabaseencoding())) AND has_schema_privilege(collnamespace, 'USAGE') LIMIT 1), '')
      FROM (SELECT ?::name, ?::name) given (own, live), pg_type t JOIN pg_namespace n ON n.oid = typnamespace
      WHERE typname = ?::name AND typisdefined AND has_schema_privilege(n.oid, 'USAGE') AND has_type_privilege(t.oid, 'USAGE')
        AND NOT EXISTS (SELECT FROM pg_class c WHERE c.reltype IN (t.oid, typelem) AND relkind IN ('r', 'p', 'v', 'm', 'f'))
        AND (nspname = own OR own <> 'pg_catalog' AND (nspname = live OR EXISTS (
          SELECT FROM pg_depend WHERE classid = 'pg_type'::regclass AND objid IN (t.oid, typelem) AND deptype = 'e')))
        AND ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid IN (t.oid, typelem)) @> ?::text[]
      ORDER BY nspname = live DESC, nspname = own DESC LIMIT 1\
      """;

  String of(SourceColumn column) {
    Optional<Column> from = original.definition().column(column.name());
    return from.map(known -> same(known).orElseGet(() -> nearest(column.type(), known)))
        .orElseGet(() -> PostgresNewTable.type(column.type()));
  }

  /** The target prints the type, so that no text of the source's becomes SQL. */
  private Optional<String> same(Column from) {
    List<NamedType> types =
        original.definition().engine().equals("postgresql") ? from.types() : List.of();
    for (NamedType type : types) {
      List<String> found =
          sql.strings(
              SAME_TYPE,
              type.modifier(),
              Objects.toString(from.collation(), ""),
              type.schema(),
              schemas.live(),
              type.name(),
              type.members());
      if (!found.isEmpty()) {
        if (from.collation() != null && !found.get(0).contains(" COLLATE ")) {
          original.omit("collations", from.name());
        }
        return Optional.of(found.get(0));
      }
      original.omit("types", from.name());
    }
    return Optional.empty();
  }

  private String nearest(SourceType type, Column from) {
    int size = from.size();
    String widest = PostgresNewTable.type(type);
    if (type.notation() == Notation.BITS && from.fixed() && size > 0) {
      return size == 1 ? "boolean" : "bit(" + size + ")";
    }
    // pgvector may be missing, and its vector(n) refuses the shorter values that MySQL's holds.
    if (type.notation() == Notation.VECTOR && original.definition().engine().equals("mysql")) {
      return "real[]";
    }
    return switch (type.kind()) {
      case INT64 -> size == Short.BYTES ? "smallint" : size == Integer.BYTES ? "integer" : widest;
      case FLOAT64 -> type.notation() == Notation.SINGLE ? "real" : widest;
      case STRING ->
          type.notation() == Notation.NUMBER
              ? "numeric"
              : type.notation() == Notation.UUID
                  ? "uuid"
                  : size > 0 && size <= LONGEST_VARCHAR
                      ? (from.fixed() ? "char(" : "varchar(") + size + ")"
                      : widest;
      // MySQL's TIME reaches 838 hours either way.
      case TIME ->
          original.definition().engine().equals("mysql") ? "interval" : withDigits(widest, size);
      case DATETIME, TIMESTAMP -> withDigits(widest, size);
      default -> widest;
    };
  }

  private static String withDigits(String type, int digits) {
    return digits >= 0 && digits < Temporals.FRACTION_DIGITS ? type + "(" + digits + ")" : type;
  }
}
