package dev.swapload.mysql;

import dev.swapload.job.Schemas;
import dev.swapload.sql.Dialect;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Finds missing rights by naming tables that do not exist. The server checks rights first, and it
 * alone knows what roles, wildcards and partial revokes add up to.
 */
final class MysqlRights {
  private static final Dialect DIALECT = MysqlDialect.INSTANCE;
  private static final String EVERYWHERE = "SELECT, INSERT, CREATE, DROP, ALTER, LOCK TABLES";

  /** Access to the database, and a command on the table. */
  private static final Set<Integer> DENIED = Set.of(1044, 1142);

  /** No such database, and no such table. */
  private static final Set<Integer> NOT_FOUND = Set.of(1049, 1146);

  private MysqlRights() {}

  /** The statements that would grant what the user lacks. */
  static List<String> missingGrants(Sql sql, Schemas schemas) {
    String account = sql.strings("SELECT current_user()").get(0);
    int at = account.lastIndexOf('@');
    String grantee =
        DIALECT.quote(account.substring(0, at)) + "@" + DIALECT.quote(account.substring(at + 1));
    List<String> grants = new ArrayList<>();
    for (String schema :
        List.of(schemas.live(), schemas.importing(), schemas.old(), schemas.ledger())) {
      String absent = DIALECT.quote(schema, "absent_" + UUID.randomUUID());
      List<String> probes =
          new ArrayList<>(
              List.of(
                  "RENAME TABLE " + absent + " TO " + absent, "LOCK TABLES " + absent + " WRITE"));
      String rights = EVERYWHERE;
      if (schema.equals(schemas.ledger())) {
        probes.addAll(List.of("UPDATE " + absent + " SET id = 0", "DELETE FROM " + absent));
        rights += ", UPDATE, DELETE";
      }
      if (probes.stream().anyMatch(probe -> isDenied(sql, probe))) {
        grants.add("GRANT %s ON %s.* TO %s".formatted(rights, DIALECT.quote(schema), grantee));
      }
    }
    return grants;
  }

  private static boolean isDenied(Sql sql, String probe) {
    try {
      sql.execute(probe);
      return false;
    } catch (SqlFailure e) {
      if (!DENIED.contains(e.vendorCode()) && !NOT_FOUND.contains(e.vendorCode())) {
        throw e;
      }
      return DENIED.contains(e.vendorCode());
    }
  }
}
