package dev.swapload.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key to or from a table that is swapped. Names are quoted, and those of the live tables.
 *
 * @param isInternal whether both of its tables are swapped
 * @param isUnchecked whether a swap has left it to be validated
 */
record ForeignKey(
    String name,
    String child,
    String parent,
    String columns,
    String definition,
    boolean isInternal,
    boolean isValid,
    boolean isUnchecked,
    @Nullable String comment,
    String orphanQuery) {
  static final String VIOLATION = "23503";

  static List<ForeignKey> of(Catalog catalog) {
    return catalog.list(
        "keys.sql",
        row ->
            new ForeignKey(
                row.getString("name"),
                row.getString("child"),
                row.getString("parent"),
                row.getString("columns"),
                row.getString("definition"),
                row.getBoolean("child_moves") && row.getBoolean("parent_moves"),
                row.getBoolean("is_valid"),
                row.getBoolean("is_unchecked"),
                row.getString("comment"),
                row.getString("orphan_query")));
  }

  String add(boolean validated) {
    return "ALTER TABLE %s ADD CONSTRAINT %s %s%s"
        .formatted(child, name, definition, validated ? "" : " NOT VALID");
  }

  String validate() {
    return "ALTER TABLE %s VALIDATE CONSTRAINT %s".formatted(child, name);
  }

  String drop() {
    return "ALTER TABLE %s DROP CONSTRAINT %s".formatted(child, name);
  }

  String restoreComment() {
    return commentWith(comment);
  }

  String markUnchecked() {
    return commentWith(Catalog.UNCHECKED_MARK + requireNonNullElse(comment, ""));
  }

  String commentWith(@Nullable String text) {
    return "COMMENT ON CONSTRAINT %s ON %s IS %s"
        .formatted(name, child, text == null ? "NULL" : PostgresDialect.literal(text));
  }

  SwaploadException orphan(String value) {
    return new SwaploadException(
        ErrorCode.ORPHAN_ROWS,
        "Foreign key %s would break: %s has a row with (%s)=(%s), and %s would have no such key. The live tables are unchanged. Correct the source or that row, then start a new run."
            .formatted(name, child, columns, value, parent));
  }
}
