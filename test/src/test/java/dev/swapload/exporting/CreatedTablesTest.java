package dev.swapload.exporting;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.samples.Dumps;
import dev.swapload.testing.db.Brand;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.TestDatabase;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table that is created from a database is as much like its source as its engine allows. */
class CreatedTablesTest {
  /** The view's bpchar and bit have no length, as the result of most expressions does not. */
  private static final String[] ODD_POSTGRES = {
    "CREATE TYPE pair AS (a int, b text)",
    "CREATE DOMAIN mail AS text",
    """
    CREATE VIEW t AS SELECT max('JP'::char(2)) AS code, B'101' & B'111' AS bits, ARRAY[max('JP'::char(2))] AS codes,
      B'101'::varbit(5) AS few, 99900::numeric(3,-2) AS hundreds, 0.00099::numeric(2,5) AS tiny,
      repeat('9', 70)::numeric(70) AS huge, 1.5::money AS price, 4294967295::oid AS id, 'x'::"char" AS letter,
      'n'::name AS label, '24:00'::time AS midnight, '09:00+09'::timetz AS zoned, '<a/>'::xml AS doc,
      '::ffff:255.255.255.255/127'::inet AS address, '(1,2)'::point AS spot, '{[1,2)}'::int4multirange AS spans,
      '0/1'::pg_lsn AS lsn, (1, 'a')::pair AS pair, 'a@b'::mail AS mail, '{0.1}'::real[] AS reals,
      ARRAY['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid] AS uids, '{101}'::bit(3)[] AS masks, '1 2'::int2vector AS numbers
    """
  };

  private static final String[] ODD_MYSQL = {
    "CREATE TABLE base (id int unsigned NOT NULL, price double(8,2) NOT NULL, name char(2) NOT"
        + " NULL, bits bit(64))",
    "INSERT INTO base VALUES (4294967295, 1.25, 'JP', ~0)",
    """
    CREATE VIEW t AS SELECT a.id * 2 AS twice, a.price / 3 AS third, a.id / 7 AS part, repeat(a.name, 300) AS names,
      b.id AS absent, a.bits, NULL AS nothing, '' AS blank, CAST(a.id AS char) AS digits, sec_to_time(3000000) AS span
    FROM base a LEFT JOIN base b ON false
    """
  };

  private abstract static class Copying extends SourceFixture {
    /** Returns the warnings of a check, and then runs the job. */
    final String copy(String tables) {
      readingJob(tables);
      String warnings = onJob("check").assertState("ready").json().path("warnings").toString();
      onJob("run").assertPublished();
      return warnings;
    }

    static List<String> columns(TestDatabase database, String table) {
      return database.column(
          (database.engine() == Brand.MYSQL
                  ? """
                  SELECT concat_ws(' ', column_name, column_type, nullif(collation_name, 'utf8mb4_0900_ai_ci'), srs_id, IF(is_nullable = 'NO', 'NOT NULL', NULL))
                  FROM information_schema.columns WHERE table_schema = database() AND table_name = '%s' ORDER BY ordinal_position
                  """
                  : """
                  SELECT concat_ws(' ', attname, format_type(atttypid, atttypmod), (SELECT collname FROM pg_collation WHERE oid = attcollation AND collname <> 'default'),
                    CASE WHEN attnotnull THEN 'NOT NULL' END)
                  FROM pg_attribute WHERE attrelid = '%s'::regclass AND attnum > 0 ORDER BY attnum
                  """)
              .formatted(table));
    }

    static List<String> indexes(TestDatabase database, String table) {
      return database.column(
          (database.engine() == Brand.MYSQL
                  ? """
                  SELECT concat(IF(max(non_unique), '', 'UNIQUE '), index_name, ' (', group_concat(column_name, coalesce(concat('(', sub_part, ')'), ''),
                    IF(collation = 'D', ' DESC', '') ORDER BY seq_in_index SEPARATOR ', '), ')')
                  FROM information_schema.statistics WHERE table_schema = database() AND table_name = '%s' GROUP BY index_name ORDER BY 1
                  """
                  : """
                  SELECT regexp_replace(indexdef, 'CREATE |INDEX |ON \\S+ USING btree ', '', 'g') FROM pg_indexes
                  WHERE schemaname = current_schema AND tablename = '%s' ORDER BY 1
                  """)
              .formatted(table));
    }
  }

  @Nested
  class PostgresToPostgres extends Copying {
    @Override
    DatabaseServer sourceServer() {
      return PostgresServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Test
    @Tag("slow")
    void anAddedColumnKeepsItsType() {
      source.execute(
          "CREATE TABLE t (id int, n smallint NOT NULL, name varchar(9), list int[])",
          "INSERT INTO t VALUES (1, 2, 'a', '{1}')");
      db.execute("CREATE TABLE t (id int)");
      copy("{t: {new_columns: add, verify: content}}");
      assertThat(columns(db, "t"))
          .endsWith("n smallint", "name character varying(9)", "list integer[]");
    }

    @Test
    @Tag("slow")
    void holdsEveryValueOfAView() {
      source.execute(ODD_POSTGRES);
      db.execute("CREATE TABLE mail (id int)");
      copy("{t: {verify: content}}");
      assertThat(db.rows("SELECT * FROM t")).isEqualTo(source.rows("SELECT * FROM t"));
      assertThat(columns(db, "t")).contains("code bpchar", "mail text");
    }

    @Test
    @Tag("slow")
    void aKeyThatCanBecomeNullIsOnlyUnique() {
      source.execute(
          "CREATE TABLE t (until date PRIMARY KEY)", "INSERT INTO t VALUES ('infinity')");
      copy("{t: {columns: {until: {allow: [nan_as_null]}}}}");
      assertThat(db.column("SELECT count(*) FROM t WHERE until IS NULL")).containsExactly("1");
      assertThat(indexes(db, "t")).containsExactly("UNIQUE t_source_key (until)");
    }

    @Test
    void keepsItsVeryTypesAndCheckListsTheRest() {
      String mood = "CREATE TYPE mood AS ENUM ('calm')";
      db.execute(mood, "CREATE TYPE tone AS ENUM ('high')");
      source.execute(
          mood,
          "CREATE TYPE tone AS ENUM ('low')",
          "CREATE DOMAIN code AS varchar(3)",
          """
          CREATE TABLE t (id smallint PRIMARY KEY, name varchar(40) COLLATE "C" NOT NULL UNIQUE, pad char(5), n numeric, r real, at timestamptz(3),
            uid uuid, list int[], doc json, span interval day, mood mood DEFAULT 'calm', moods mood[], tone tone, tones tone[], code code, parent smallint REFERENCES t CHECK (parent > 0))
          """,
          "CREATE INDEX newest ON t (at DESC, id)",
          "CREATE INDEX by_lower ON t (lower(name))",
          "CREATE UNIQUE INDEX some_n ON t (n) WHERE id > 1",
          "INSERT INTO t VALUES (1, 'a', 'x', 1.10, 0.1, now(), gen_random_uuid(), '{1,NULL}',"
              + " '{\"a\":  1}', '2 days', 'calm', '{calm}', 'low', '{low}', 'abc', 1)");
      assertThat(copy("{t: {verify: content}}"))
          .contains(
              "defaults (mood)",
              "foreign keys (t_parent_fkey)",
              "checks (t_parent_check)",
              "expression indexes (by_lower)",
              "partial indexes (some_n)",
              "types (tone, tones, code)");
      assertThat(columns(db, "t").subList(0, 12)).isEqualTo(columns(source, "t").subList(0, 12));
      assertThat(columns(db, "t").subList(12, 15))
          .containsExactly(
              "tone character varying(3)", "tones text[]", "code character varying(3)");
      assertThat(indexes(db, "t"))
          .containsExactlyInAnyOrder(
              "UNIQUE t_pkey (id)", "UNIQUE t_name_key (name)", "newest (at DESC, id)");
      assertThat(Dumps.rows(db)).isEqualTo(Dumps.rows(source));
    }

    @Test
    @Tag("slow")
    void keysFollowTheJobsModeAndColumns() {
      source.execute(
          "CREATE TABLE t (id int PRIMARY KEY, email text UNIQUE, uid uuid, n int)",
          "CREATE INDEX t_n ON t (n)",
          "INSERT INTO t VALUES (1, 'a', gen_random_uuid(), 1)");
      assertThat(
              copy(
                  """
                  {merged: {from: t, mode: merge, latest_by: n}, logged: {from: t, mode: append},
                   rekeyed: {from: t, key: mail, columns: {mail: {from: email}, n: {skip: true}}}}\
                  """))
          .contains("indexes on more than the loaded columns (t_n)");
      assertThat(indexes(db, "merged"))
          .containsExactlyInAnyOrder(
              "UNIQUE merged_pkey (id)", "merged_email_key (email)", "merged_n (n)");
      assertThat(indexes(db, "rekeyed"))
          .containsExactlyInAnyOrder(
              "UNIQUE rekeyed_pkey (mail)", "UNIQUE rekeyed_source_key (id)");
      source.execute("DELETE FROM t", "INSERT INTO t VALUES (2, 'a', NULL, 1)");
      onJob("run", "--date", "2024-03-01").assertPublished();
      assertThat(List.of(db.count("merged"), db.count("logged"), db.count("rekeyed")))
          .containsExactly(2L, 2L, 1L);
    }

    @Test
    @Tag("slow")
    void aKeyThatInheritanceChildrenCanBreakIsNotCopied() {
      source.execute(
          "CREATE TABLE t (id int PRIMARY KEY)",
          "CREATE TABLE heir () INHERITS (t)",
          "INSERT INTO t VALUES (1)",
          "INSERT INTO heir VALUES (1)");
      assertThat(copy("{t: {}}")).contains("keys that leave out inheritance children (t_pkey)");
      assertThat(db.count("t")).isEqualTo(2);
    }
  }

  @Nested
  @Tag("slow")
  class MysqlToMysql extends Copying {
    @Override
    DatabaseServer sourceServer() {
      return MysqlServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Test
    void anAddedColumnKeepsItsTypeInATableOfANarrowerCharacterSet() {
      source.execute(
          "CREATE TABLE t (id int, n smallint NOT NULL, name varchar(9), mood enum('日'), note"
              + " varchar(9000))",
          "INSERT INTO t VALUES (1, 2, '😀', '日', '😀')");
      db.execute("CREATE TABLE t (id int, wide varchar(60000)) CHARSET latin1");
      copy("{t: {new_columns: add, missing_columns: null, verify: content}}");
      assertThat(columns(db, "t"))
          .endsWith("n smallint", "name varchar(9)", "mood enum('日')", "note text");
    }

    @Test
    void aLongTextInTheJobsKeyKeepsItsCollation() {
      source.execute(
          "CREATE TABLE t (name text COLLATE latin1_bin)", "INSERT INTO t VALUES ('a'), ('A')");
      copy("{t: {key: name}}");
      assertThat(columns(db, "t")).containsExactly("name varchar(3072) latin1_bin NOT NULL");
    }

    @Test
    void holdsEveryValueOfAView() {
      source.execute(ODD_MYSQL);
      copy("{t: {verify: content}}");
      assertThat(db.column("SELECT twice FROM t WHERE absent IS NULL"))
          .containsExactly("8589934590");
    }

    @Test
    void keepsItsVeryTypesAndCheckListsTheRest() {
      source.execute(
          """
          CREATE TABLE t (id mediumint unsigned AUTO_INCREMENT, name varchar(40) COLLATE latin1_german2_ci NOT NULL, flag tinyint(1) DEFAULT 1,
            body text, mood enum('it''s','a\\\\b'), tags set('a','b'), bits bit(3), yr year, price double(8,2), span time(2), at timestamp(3) NULL,
            raw binary(2), wide decimal(60,2), spot point SRID 4326, twice int AS (flag * 2), CONSTRAINT small CHECK (flag < 5),
            PRIMARY KEY (id, name(5)), UNIQUE KEY name (name), KEY body (body(300), yr DESC), KEY lowered ((lower(name))), FULLTEXT KEY words (body))
          """,
          "INSERT INTO t VALUES (1, 'ä', 2, 'b', 'a\\\\b', 'a,b', 5, 0, 1.25, '-838:00:00', now(3),"
              + " 'ab', 1.5, ST_GeomFromText('POINT(1 2)', 4326), DEFAULT)");
      assertThat(copy("{t: {}}"))
          .contains(
              "AUTO_INCREMENT (id)",
              "defaults (flag)",
              "generation expressions (twice)",
              "checks (small)",
              "expression indexes (lowered)",
              "FULLTEXT indexes (words)");
      assertThat(columns(db, "t")).isEqualTo(columns(source, "t"));
      assertThat(indexes(db, "t"))
          .containsExactlyInAnyOrder(
              "UNIQUE PRIMARY (id, name(5))", "UNIQUE name (name)", "body (body(300), yr DESC)");
      assertThat(Dumps.rows(db)).isEqualTo(Dumps.rows(source));
    }
  }

  @Nested
  class MysqlToPostgres extends Copying {
    @Override
    DatabaseServer sourceServer() {
      return MysqlServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Test
    @Tag("slow")
    void holdsEveryValueOfAView() {
      source.execute(ODD_MYSQL);
      copy("{t: {verify: content}}");
      assertThat(db.column("SELECT twice FROM t WHERE absent IS NULL"))
          .containsExactly("8589934590");
    }

    @Test
    void takesTheNearestTypesThatHoldEveryValue() {
      source.execute(
          """
          CREATE TABLE t (id int unsigned PRIMARY KEY, flag tinyint(1) NOT NULL, small smallint unsigned, name varchar(40), code char(2), mood enum('calm'),
            one bit(1), bits bit(3), f float, span time, wall datetime, wide decimal(60,2), body text, UNIQUE KEY name (name), KEY body (body(10)))
          """,
          "INSERT INTO t VALUES (4294967295, 2, 65535, 'a', 'JP', 'calm', 1, 5, 0.5, '-838:59:59',"
              + " '2024-03-01', 1.5, 'b')");
      assertThat(copy("{t: {verify: content}}"))
          .contains("indexes whose values can be too long (body)");
      assertThat(columns(db, "t"))
          .containsExactly(
              "id bigint NOT NULL",
              "flag smallint NOT NULL",
              "small integer",
              "name character varying(40)",
              "code character(2)",
              "mood character varying(4)",
              "one boolean",
              "bits bit(3)",
              "f real",
              "span interval",
              "wall timestamp(0) without time zone",
              "wide numeric",
              "body text");
      assertThat(indexes(db, "t"))
          .containsExactlyInAnyOrder("UNIQUE t_pkey (id)", "UNIQUE t_name (name)");
      assertThat(Dumps.rows(db, "t"))
          .containsExactly(
              "(4294967295,2,65535,a,JP,calm,t,101,0.5,-838:59:59,\"2024-03-01 00:00:00\",1.50,b)");
    }

    @Test
    @Tag("slow")
    void indexNamesDoNotClashInTheSchema() {
      String longName = "n".repeat(64);
      source.execute(
          "CREATE TABLE film (a int, b int, KEY actor_id (a), KEY actor (b), KEY %s (a, b))"
              .formatted(longName),
          "CREATE TABLE film_actor (a int, b int, KEY id (a), KEY other (b))");
      db.execute("CREATE TABLE film_actor_other (id int)");
      copy("{'*': {}}");
      onJob("run").assertPublished();
      assertThat(indexes(db, "film")).hasSize(3);
      assertThat(indexes(db, "film_actor")).hasSize(2);
    }
  }

  @Nested
  @Tag("slow")
  class PostgresToMysql extends Copying {
    @Override
    DatabaseServer sourceServer() {
      return PostgresServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Test
    void holdsEveryValueOfAView() {
      source.execute(ODD_POSTGRES);
      copy("{t: {verify: content}}");
      assertThat(db.column("SELECT concat_ws(' ', code, bits, hundreds, tiny, id) FROM t"))
          .containsExactly("JP 101 99900 0.00099 4294967295");
    }

    @Test
    void keysStayDistinctAndWithinTheLimit() {
      source.execute(
          "CREATE TABLE t (id text PRIMARY KEY, name varchar(40) UNIQUE, url text UNIQUE, n"
              + " smallint NOT NULL, body text, uid uuid, at timestamptz(3), doc jsonb)",
          "CREATE INDEX by_body ON t (n, body)",
          "CREATE INDEX by_doc ON t (doc)",
          "INSERT INTO t (id, name, url, n, body) SELECT v, v, v || repeat('x', 900), 1,"
              + " repeat('y', 2000) FROM unnest('{a,A,á,\"a \"}'::text[]) v");
      assertThat(copy("{t: {verify: content}}"))
          .contains(
              "primary key limits (id to 768)",
              "uniqueness beyond a prefix (t_url_key on url(768))",
              "MySQL cannot build (by_doc)");
      assertThat(
              columns(db, "t").stream()
                  .map(column -> column.replace(" utf8mb4_0900_bin", " exact")))
          .containsExactly(
              "id varchar(768) exact NOT NULL",
              "name varchar(40) exact",
              "url longtext exact",
              "n smallint NOT NULL",
              "body longtext exact",
              "uid char(36)",
              "at datetime(3)",
              "doc json");
      assertThat(indexes(db, "t"))
          .containsExactlyInAnyOrder(
              "UNIQUE PRIMARY (id)",
              "UNIQUE t_name_key (name)",
              "UNIQUE t_url_key (url(768))",
              "by_body (n, body(255))");
      assertThat(db.count("t")).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource({"5, 5000", "100, 60"})
    void theFullestRowFits(int count, int length) {
      source.execute(
          IntStream.range(0, count)
              .mapToObj(at -> "repeat('😀', %1$d)::varchar(%1$d) AS c%2$d".formatted(length, at))
              .collect(joining(", ", "CREATE TABLE t AS SELECT ", "")));
      assertThat(copy("{t: {verify: content}}")).contains("MySQL's row has no room for (c0, ");
      assertThat(columns(db, "t"))
          .contains("c0 text", "c%d varchar(%d)".formatted(count - 1, length));
    }
  }

  @Nested
  @Tag("slow")
  class ThroughJdbc extends Copying {
    @Override
    DatabaseServer sourceServer() {
      return PostgresServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Test
    void keepsWhatTheDriverDescribes() throws URISyntaxException {
      source.execute(
          "CREATE TABLE t (id smallint PRIMARY KEY, name varchar(40) NOT NULL UNIQUE, code char(3)"
              + " DEFAULT 'a', parent int REFERENCES t)",
          "CREATE UNIQUE INDEX few ON t (parent) WHERE id > 1",
          "INSERT INTO t (id, name) VALUES (1, 'a')");
      job(
          "source: {url: 'jdbc:%s', driver: '%s', user: %s, password: %s}\nstaging: staged\ntables: {t: {}}"
              .formatted(
                  source.url().replace(source.name() + "@", ""),
                  Path.of(
                      org.postgresql.Driver.class
                          .getProtectionDomain()
                          .getCodeSource()
                          .getLocation()
                          .toURI()),
                  source.name(),
                  source.password()));
      assertThat(onJob("check").assertState("ready").err())
          .contains("defaults (code)", "partial indexes (few)", "foreign keys (t_parent_fkey)");
      onJob("run").assertPublished();
      assertThat(columns(db, "t"))
          .containsExactly(
              "id smallint NOT NULL",
              "name character varying(40) NOT NULL",
              "code character varying(3)",
              "parent integer");
      assertThat(indexes(db, "t"))
          .containsExactlyInAnyOrder("UNIQUE t_pkey (id)", "UNIQUE t_name_key (name)");
    }
  }
}
