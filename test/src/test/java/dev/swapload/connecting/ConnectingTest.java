package dev.swapload.connecting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ConnectingTest {
  @Nested
  class PostgresOnCloudSql extends CloudSqlContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Override
    String iamUser(String name) {
      return name + "@test-project.iam";
    }
  }

  @Nested
  class MysqlOnCloudSql extends CloudSqlContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Override
    String iamUser(String name) {
      return name;
    }
  }

  @Nested
  class PostgresRights extends RightsContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Override
    String page() {
      return "docs/reference/postgresql.md";
    }

    @Test
    void aUserWhoCannotWriteATableIsNotToldToSyncIt() throws Exception {
      administer(documented().get(0).stream().filter(line -> line.startsWith("GRANT")).toList());
      db.execute("DROP TABLE orders", "CREATE TABLE orders (id int PRIMARY KEY, note varchar(20))");

      assertThat(onJob("check").out())
          .contains("is not a member of that role")
          .doesNotContain("mode: sync");
    }

    @Test
    void aTriggerThatIsDeniedATableIsNamed() throws Exception {
      db.execute(
          "CREATE TABLE audit (id int)",
          "CREATE FUNCTION audited() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit"
              + " VALUES (NEW.id); RETURN NEW; END'",
          "CREATE TRIGGER audited AFTER UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION audited()");
      followRefusalOfSync();

      onJob("run").assertFailed(ErrorCode.DATABASE_ERROR, "table audit, in function audited()");

      db.execute("GRANT INSERT ON audit TO " + user.grantee());
      onJob("resume").assertPublished();
      assertThat(db.count("audit")).isOne();
    }
  }

  @Nested
  class MysqlRights extends RightsContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Override
    String page() {
      return "docs/reference/mysql.md";
    }

    @Test
    void aUserWithNoRightsIsLedToTheGrants() throws Exception {
      onJob("check").assertFailed(ErrorCode.DATABASE_ERROR, "grant the user SELECT on it");

      administer(List.of("GRANT SELECT ON %s.* TO %s".formatted(db.name(), user.grantee())));

      assertThat(onJob("check").out()).contains("GRANT SELECT, INSERT, CREATE");
    }
  }

  @Nested
  class PostgresPlainText extends PlainTextContract {
    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }
  }

  @Nested
  class MysqlPlainText extends PlainTextContract {
    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }
  }
}
