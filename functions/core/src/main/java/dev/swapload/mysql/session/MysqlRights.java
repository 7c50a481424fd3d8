package dev.swapload.mysql.session;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;

import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds missing rights by naming tables that do not exist. The server checks rights first, and it
 * alone knows what roles, wildcards and partial revokes add up to.
 */
public final class MysqlRights {
  private static final String EVERYWHERE = "SELECT, INSERT, CREATE, DROP, ALTER, LOCK TABLES";

  /** A probe that is allowed fails with no such database, no such table, or a duplicate column. */
  private static final Set<Integer> ALLOWED_FAILURES = Set.of(1049, 1146, 1060);

  private static final Pattern TRIGGER_GRANT =
      Pattern.compile(
          "(GRANT|REVOKE) (?:[A-Z_ ]+, ?)*(?:TRIGGER|ALL PRIVILEGES)(?:, ?[A-Z_ ]+)* ON"
              + " (?:\\*|`((?:[^`]|``)*)`)\\.\\* .*",
          Pattern.DOTALL);

  private MysqlRights() {}

  /** Returns the statements that would grant what the user lacks. */
  public static List<String> missingGrants(Sql sql, Schemas schemas) {
    List<String> grants = new ArrayList<>();
    for (String schema :
        List.of(schemas.live(), schemas.importing(), schemas.old(), schemas.ledger())) {
      String absent = DIALECT.quote(schema, absent());
      List<String> probes =
          new ArrayList<>(
              List.of(
                  "RENAME TABLE " + absent + " TO " + absent, "LOCK TABLES " + absent + " WRITE"));
      String rights = EVERYWHERE;
      if (schema.equals(schemas.ledger())) {
        probes.addAll(List.of("UPDATE " + absent + " SET id = 0", "DELETE FROM " + absent));
        probes.add(
            "CREATE VIEW " + absent + " AS SELECT * FROM " + DIALECT.quote(schema, absent()));
        rights += ", UPDATE, DELETE, CREATE VIEW";
      } else {
        probes.add(referencing(schema, absent));
        rights += ", REFERENCES";
      }
      boolean live = schema.equals(schemas.live());
      if (live) {
        rights += ", TRIGGER";
      }
      if ((live && !seesTriggers(sql, schema))
          || probes.stream().anyMatch(probe -> isDenied(sql, probe))) {
        grants.add("GRANT %s ON %s.* TO %s".formatted(rights, DIALECT.quote(schema), grantee(sql)));
      }
    }
    return grants;
  }

  /** Returns the grant that the user lacks to add keys to a table in another database. */
  public static Optional<String> missingOnParent(Sql sql, Schemas schemas, TableName parent) {
    String absent = DIALECT.quote(parent.schema(), absent());
    return isDenied(sql, "LOCK TABLES " + absent + " WRITE")
            || isDenied(sql, referencing(schemas.live(), parent.quoted()))
        ? Optional.of(
            "GRANT SELECT, LOCK TABLES, REFERENCES ON %s.* TO %s"
                .formatted(DIALECT.quote(parent.schema()), grantee(sql)))
        : Optional.empty();
  }

  /** Returns the grant that the user lacks to delete rows in this database. */
  public static Optional<String> missingToDelete(Sql sql, String schema) {
    return isDenied(sql, "DELETE FROM " + DIALECT.quote(schema, absent()))
        ? Optional.of("GRANT DELETE ON %s.* TO %s".formatted(DIALECT.quote(schema), grantee(sql)))
        : Optional.empty();
  }

  /** Returns what a change in place needs, beyond the grants of every run. */
  public static String grantToChange(Sql sql, String schema) {
    return "GRANT UPDATE, DELETE ON %s.* TO %s".formatted(DIALECT.quote(schema), grantee(sql));
  }

  public static String grantee(Sql sql) {
    String account = sql.string("SELECT current_user()");
    int at = account.lastIndexOf('@');
    return DIALECT.quote(account.substring(0, at)) + "@" + DIALECT.quote(account.substring(at + 1));
  }

  /**
   * Without TRIGGER the catalog silently leaves triggers out. No statement can probe for it, since
   * with a binary log the server asks for SUPER first. SHOW GRANTS includes the active roles.
   */
  private static boolean seesTriggers(Sql sql, String schema) {
    boolean literal = sql.isTrue("SELECT @@partial_revokes");
    boolean granted = false;
    for (String line : sql.strings("SHOW GRANTS")) {
      Matcher grant = TRIGGER_GRANT.matcher(line);
      if (grant.matches()
          && (grant.group(2) == null
              || covers(sql, grant.group(2).replace("``", "`"), schema, literal))) {
        if (grant.group(1).equals("REVOKE")) {
          return false;
        }
        granted = true;
      }
    }
    return granted;
  }

  private static boolean covers(Sql sql, String pattern, String schema, boolean literal) {
    return sql.isTrue(
        "SELECT CAST(IF(@@lower_case_table_names, lower(?), ?) AS BINARY) "
            + (literal ? "=" : "LIKE")
            + " CAST(? AS BINARY)",
        schema,
        schema,
        pattern);
  }

  /** Returns a statement that needs REFERENCES, and always fails since it has a column twice. */
  private static String referencing(String schema, String quotedParent) {
    return "CREATE TABLE %s (id int, id int, FOREIGN KEY (id) REFERENCES %s (id))"
        .formatted(DIALECT.quote(schema, absent()), quotedParent);
  }

  private static String absent() {
    return "absent_" + UUID.randomUUID();
  }

  private static boolean isDenied(Sql sql, String probe) {
    Runnable run = () -> MysqlErrors.succeeds(() -> sql.execute(probe), ALLOWED_FAILURES);
    return !MysqlErrors.succeeds(run, MysqlErrors.DENIED);
  }
}
