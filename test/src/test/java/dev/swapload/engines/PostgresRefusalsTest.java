package dev.swapload.engines;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a swap would lose on PostgreSQL is refused at begin, by name. */
class PostgresRefusalsTest extends EngineFixture {
  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @Test
  void dependentsAreNamed() throws SQLException {
    Map<String, String> reasons =
        Map.ofEntries(
            Map.entry("viewed", "view public.top"),
            Map.entry("summed", "materialized view public.totals"),
            Map.entry("parent", "child_parent"),
            Map.entry("child", "child_parent"),
            Map.entry("watched", "trigger audit"),
            Map.entry("guarded", "policy mine"),
            Map.entry("ruled", "rule ignore"),
            Map.entry("streamed", "publication feed"),
            Map.entry("counted", "function public.how_many()"),
            Map.entry("passed", "function public.describe"),
            Map.entry("embedded", "column copies of table public.archive"),
            Map.entry("numbered", "table public.borrower"),
            Map.entry("inherited", "table public.heir"),
            Map.entry("analysed", "statistics object public.pairs"));
    db.execute(
        reasons.keySet().stream()
            .map("CREATE TABLE %s (id serial PRIMARY KEY)"::formatted)
            .toArray(String[]::new));
    db.execute(
        """
        CREATE VIEW top AS SELECT count(*) FROM viewed;
        CREATE MATERIALIZED VIEW totals AS SELECT sum(id) FROM summed;
        ALTER TABLE child ADD CONSTRAINT child_parent FOREIGN KEY (id) REFERENCES parent;
        CREATE TRIGGER audit BEFORE UPDATE ON watched FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
        CREATE POLICY mine ON guarded USING (id > 0);
        CREATE RULE ignore AS ON DELETE TO ruled DO INSTEAD NOTHING;
        CREATE PUBLICATION feed FOR TABLE streamed;
        CREATE FUNCTION how_many() RETURNS bigint RETURN (SELECT count(*) FROM counted);
        CREATE FUNCTION describe(passed) RETURNS int LANGUAGE sql AS 'SELECT 1';
        CREATE TABLE archive (copies embedded[]);
        CREATE TABLE borrower (id int DEFAULT nextval('numbered_id_seq'));
        CREATE TABLE heir () INHERITS (inherited);
        CREATE STATISTICS pairs ON id, (id % 2) FROM analysed
        """);

    assertRefusedAtBegin(reasons);
  }

  @Test
  void unusualTablesAreNamed() throws SQLException {
    administer("CREATE TABLE foreign_owned (id int)");
    db.execute(
        """
        CREATE TABLE split (id int) PARTITION BY RANGE (id);
        CREATE TABLE leaf PARTITION OF split DEFAULT;
        CREATE VIEW only_a_view AS SELECT 1 AS id;
        CREATE UNLOGGED TABLE fleeting (id int);
        CREATE TABLE secured (id int); ALTER TABLE secured ENABLE ROW LEVEL SECURITY
        """);

    assertRefusedAtBegin(
        Map.of(
            "split", "partitioned",
            "leaf", "partition or child of public.split",
            "only_a_view", "not a table",
            "fleeting", "unlogged",
            "secured", "row security",
            "foreign_owned", "not a member"));
  }

  @Test
  void missingRightsAreNamed() throws SQLException {
    administer("REVOKE CREATE ON DATABASE %1$s FROM %1$s".formatted(db.name()));
    write("items.csv", "id\n1\n");
    csvJob("items");

    onJob("run").assertFailed(ErrorCode.DATABASE_ERROR, "GRANT CREATE ON DATABASE " + db.name());

    assertNothingCreated();
  }
}
