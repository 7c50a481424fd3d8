package dev.swapload.postgres.swap;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.error.SwaploadException;
import dev.swapload.postgres.session.Catalog;
import dev.swapload.postgres.session.PostgresDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A foreign key to or from a table that is swapped. Names are quoted, and are the live tables'. */
record ForeignKey(
    String name, String definition, Side child, Side parent, Status status, OrphanCheck check) {
  /** The referring or the referenced table, with the key's columns there. */
  record Side(String table, List<String> columns, boolean isSwapped) {}

  /** A key that a swap has yet to validate counts as valid, and has its own comment here. */
  record Status(boolean isValid, boolean awaitsValidation, @Nullable String comment) {}

  /** A row {@code c} of the FROM clause is an orphan if it needs a parent and has none. */
  record OrphanCheck(String from, String needsParent, String hasParent) {}

  static final String VIOLATION = "23503";

  static List<ForeignKey> of(Catalog catalog) {
    return catalog.list("keys.sql", ForeignKey::read);
  }

  private static ForeignKey read(ResultSet row) throws SQLException {
    return new ForeignKey(
        row.getString("name"),
        row.getString("definition"),
        side(row, "child"),
        side(row, "parent"),
        new Status(
            row.getBoolean("is_valid"), row.getBoolean("is_unchecked"), row.getString("comment")),
        new OrphanCheck(
            row.getString("child_rows"), row.getString("is_checked"), row.getString("has_parent")));
  }

  private static Side side(ResultSet row, String side) throws SQLException {
    String[] columns = (String[]) row.getArray(side + "_columns").getArray();
    return new Side(row.getString(side), List.of(columns), row.getBoolean(side + "_moves"));
  }

  boolean isValid() {
    return status.isValid();
  }

  /** Returns whether both of its tables are swapped. */
  boolean isInternal() {
    return child.isSwapped() && parent.isSwapped();
  }

  String orphanQuery() {
    return "SELECT concat_ws(', ', c.%s) FROM %s c WHERE (%s) AND NOT %s LIMIT 1"
        .formatted(
            String.join(", c.", child.columns()),
            check.from(),
            check.needsParent(),
            check.hasParent());
  }

  String add(boolean validated) {
    return "ALTER TABLE %s ADD CONSTRAINT %s %s%s"
        .formatted(child.table(), name, definition, validated ? "" : " NOT VALID");
  }

  String validate() {
    return "ALTER TABLE %s VALIDATE CONSTRAINT %s".formatted(child.table(), name);
  }

  String drop() {
    return "ALTER TABLE %s DROP CONSTRAINT %s".formatted(child.table(), name);
  }

  String restoreComment() {
    return commentWith(status.comment());
  }

  String flagUnvalidated() {
    return commentWith(Catalog.UNVALIDATED_PREFIX + requireNonNullElse(status.comment(), ""));
  }

  String commentWith(@Nullable String text) {
    return "COMMENT ON CONSTRAINT %s ON %s IS %s"
        .formatted(name, child.table(), text == null ? "NULL" : PostgresDialect.literal(text));
  }

  SwaploadException orphan(String value) {
    return ErrorCode.ORPHAN_ROWS.exception(
        "Foreign key %s would break: %s has a row with %s, and %s would have no matching row. The"
            + " live tables are unchanged. Correct the source or that row, then start a new run.",
        name,
        child.table(),
        RowValues.mark("(" + String.join(", ", child.columns()) + ")=(" + value + ")"),
        parent.table());
  }
}
