package dev.swapload.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.util.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a swap carries on PostgreSQL, by the server's own catalog. */
class PostgresDefinitionTest extends EngineFixture {
  private static final String CATALOG =
      """
      WITH rel AS (SELECT * FROM pg_class WHERE relnamespace = 'public'::regnamespace)
      SELECT concat_ws(' ', relname, relkind, relowner::regrole, reloptions, relreplident, obj_description(oid, 'pg_class'),
        (SELECT reloptions FROM pg_class toast WHERE toast.oid = rel.reltoastrelid),
        coalesce(relacl, acldefault(CASE relkind WHEN 'S' THEN 's' ELSE 'r' END::"char", relowner))) FROM rel
      UNION ALL
      SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, attcollation, attstorage,
        attcompression, attidentity, attgenerated, attstattarget, attoptions, attacl, col_description(attrelid, attnum),
        (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum))
      FROM rel JOIN pg_attribute ON attrelid = rel.oid AND attnum > 0 AND NOT attisdropped
      UNION ALL
      SELECT concat_ws(' ', pg_get_indexdef(indexrelid), indisclustered, indisreplident, indimmediate)
      FROM rel JOIN pg_index ON indrelid = rel.oid
      UNION ALL
      SELECT concat_ws(' ', conname, pg_get_constraintdef(k.oid), obj_description(k.oid, 'pg_constraint'))
      FROM rel JOIN pg_constraint k ON conrelid = rel.oid
      UNION ALL
      SELECT concat_ws(' ', relname, seqtypid, seqstart, seqincrement, seqmax, seqmin, seqcache, seqcycle)
      FROM rel JOIN pg_sequence ON seqrelid = rel.oid
      ORDER BY 1
      """;

  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @Test
  void catalogIsUnchanged() {
    String reader = db.newUser().grantee();
    db.execute(
        """
        CREATE FUNCTION shout(text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT upper($1)';
        CREATE TABLE items (
          gone int,
          id serial CONSTRAINT my_pk PRIMARY KEY WITH (fillfactor = 80),
          ticket bigint GENERATED ALWAYS AS IDENTITY (START -5 INCREMENT -2 MAXVALUE -5 CACHE 3),
          code text COLLATE "C" NOT NULL CONSTRAINT short_code CHECK (length(code) < 9) NO INHERIT,
          n int DEFAULT 7,
          tags jsonb COMPRESSION pglz DEFAULT '{"a?": 1}' CHECK (tags ? 'a?'),
          loud text GENERATED ALWAYS AS (shout(code)) STORED,
          CONSTRAINT later UNIQUE (n) INCLUDE (code) DEFERRABLE INITIALLY DEFERRED,
          CONSTRAINT apart EXCLUDE USING gist (int4range(n, n + 1) WITH &&) WITH (fillfactor = 60) WHERE (n > 0) DEFERRABLE
        ) WITH (fillfactor = 70, autovacuum_enabled = off, toast.autovacuum_enabled = off);
        ALTER TABLE items DROP gone, ADD CONSTRAINT unchecked CHECK (n > 100) NOT VALID,
          ALTER code SET STORAGE EXTERNAL, ALTER code SET STATISTICS 50, ALTER n SET (n_distinct = -1);
        CREATE UNIQUE INDEX by_code ON items (code);
        CREATE INDEX loud_ones ON items (shout(code) text_pattern_ops DESC NULLS LAST) INCLUDE (n) WHERE n > 1;
        CREATE INDEX by_tags ON items USING gin (tags jsonb_path_ops);
        ALTER INDEX loud_ones ALTER 1 SET STATISTICS 20;
        ALTER TABLE items CLUSTER ON by_code, REPLICA IDENTITY USING INDEX by_code;
        COMMENT ON TABLE items IS 'it''s \\ 売上'; COMMENT ON COLUMN items.n IS 'count';
        COMMENT ON INDEX my_pk IS 'index'; COMMENT ON CONSTRAINT later ON items IS 'constraint';
        COMMENT ON SEQUENCE items_id_seq IS 'sequence';
        REVOKE TRUNCATE ON items FROM CURRENT_USER; GRANT SELECT ON items TO PUBLIC
        """,
        "GRANT INSERT, UPDATE (n) ON items TO " + reader + " WITH GRANT OPTION",
        "GRANT USAGE ON items_id_seq, items_ticket_seq TO " + reader);
    write("items.csv", "code,n\na,1\nb,2\n");
    csvJob("items");

    assertCatalogSurvives();
    assertThat(db.column("SELECT loud FROM items ORDER BY id")).containsExactly("A", "B");
  }

  @Test
  void defaultPrivilegesApplyOnlyToCreatedTables() {
    String everywhere = db.newUser().name();
    String inLive = db.newUser().name();
    String inImport = db.newUser().name();
    db.execute(
        "CREATE TABLE items (id serial)",
        "CREATE SCHEMA public_import",
        "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + everywhere,
        "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SEQUENCES TO " + everywhere,
        "ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT ON TABLES TO " + inLive,
        "ALTER DEFAULT PRIVILEGES IN SCHEMA public_import GRANT SELECT ON TABLES TO " + inImport);
    write("items.csv", "id\n1\n");
    write("created.csv", "id\n1\n");
    csvJob("items");
    assertCatalogSurvives();

    csvJob("created");
    onJob("run").assertPublished();

    assertThat(
            db.column(
                "SELECT DISTINCT grantee FROM information_schema.table_privileges WHERE table_name"
                    + " = 'created'"))
        .containsExactlyInAnyOrder(db.name(), everywhere, inLive);
  }

  @Test
  void anotherRoleStaysTheOwner() throws SQLException {
    String owner = db.newUser().name();
    administer(
        "GRANT " + owner + " TO " + db.name(),
        "CREATE TABLE items (id serial PRIMARY KEY, n int GENERATED ALWAYS AS IDENTITY)",
        "GRANT SELECT ON items TO PUBLIC",
        "ALTER TABLE items OWNER TO " + owner);
    write("items.csv", "id\n1\n");
    csvJob("items");

    assertCatalogSurvives();
  }

  @Test
  void liveSchemaMayHaveAnAwkwardName() {
    String schema = "My \"shop\" 'x' ?%s 売";
    db.execute(
        "CREATE SCHEMA " + quote(schema),
        "CREATE TABLE " + quote(schema) + ".items (id serial PRIMARY KEY)");
    write("items.csv", "id\n5\n");
    Map<String, String> target =
        Map.of("url", db.url(), "password", db.password(), "schema", schema);
    write("mart.yaml", "target: " + Json.write(target) + "\ntables: {items: {files: items.csv}}");

    reloadTwice();

    assertThat(db.column("INSERT INTO " + quote(schema) + ".items DEFAULT VALUES RETURNING id"))
        .containsExactly("6");
  }

  @Test
  void swapThatFailsKeepsBothGenerations() {
    db.execute("CREATE TABLE items AS SELECT 0 AS id");
    write("items.csv", "id\n1\n");
    csvJob("items");
    onJob("run").assertPublished();
    write("items.csv", "id\n2\n");
    onJob("run", "--no-publish").assertState("held");
    db.execute("CREATE VIEW yesterday AS SELECT * FROM public_old.items");

    onJob("resume").assertFailed(ErrorCode.DATABASE_ERROR, "view public.yesterday");

    assertThat(db.column("SELECT id FROM items UNION ALL SELECT id FROM yesterday"))
        .containsExactly("1", "0");
    db.execute("DROP VIEW yesterday");
    onJob("resume").assertPublished();
  }

  @Test
  void tableThatTookAnImportTablesNameIsNeitherPublishedNorDropped() {
    db.execute("CREATE TABLE items AS SELECT 0 AS id");
    write("items.csv", "id\n1\n");
    csvJob("items");
    onJob("run", "--no-publish").assertState("held");
    db.execute(
        "DROP TABLE public_import.items", "CREATE TABLE public_import.items AS SELECT 77 AS id");

    onJob("resume").assertFailed(ErrorCode.TABLE_UNSUPPORTED, "public_import.items");
    onJob("abort").assertState("aborted");

    assertThat(db.column("TABLE items UNION ALL TABLE public_import.items"))
        .containsExactly("0", "77");
  }

  private void assertCatalogSurvives() {
    List<String> before = db.column(CATALOG);
    reloadTwice();
    assertThat(db.column(CATALOG)).containsExactlyElementsOf(before);
  }
}
