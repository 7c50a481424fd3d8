package dev.swapload.aurora;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.aws.AuroraExport;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values, types and options that an export cannot give, and the ways out. */
@Tag("slow")
class ExportRefusalsTest extends ExportFixture {
  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres | timestamp without time zone | 2024-03-01 00:00:00+09 | has a time zone
          postgres | timestamp with time zone | 2024-03-01 00:00:00 | has no offset
          postgres | money | 1.234,56 € | is not money
          postgres | bit | true | is not a bit string
          mysql | datetime | 0002-11-30 (BC) 00:00:00 | outside the years
          mysql | bit(1) | 1 | is not a bit(1) packed into 1 byte
          mysql | bit(12) | \\x01 | is not a bit(12) packed into 2 bytes
          """)
  void aValueThatDoesNotParseIsRefusedWithAWayOut(
      String engine, String type, String value, String cause) {
    AuroraExport export =
        engine.equals("mysql") ? AuroraExport.mysql("shop") : AuroraExport.postgres("shop");
    export(export.table("t", "id bigint, odd " + type, "VALUES (1, NULL), (2, '" + value + "')"));
    tables("{t: {}}");

    onJob("run")
        .assertFailed(
            ErrorCode.VALUE_REJECTED,
            "Table t",
            ".gz.parquet: row 2: column \"odd\"",
            cause,
            "columns: {NAME: {skip: true}}");

    tables("{t: {columns: {odd: {skip: true}}}}");
    onJob("run", "--resume").assertPublished();
    assertThat(ids("t")).isEqualTo("1,2");
  }

  @Test
  void postgresGetsItsOwnTypesAndValuesBack() {
    List<String> row =
        List.of(
            "infinity",
            "0044-03-15 BC",
            "10000-01-01 00:00:00",
            "-infinity",
            "0044-03-15 12:00:00+00 BC",
            "24:00:00",
            "NaN",
            "-$1,234.56",
            "(1,2)",
            "{[1,3)}",
            "(1,\"a b\")");
    String columns =
        "a date, b date, c timestamp without time zone, d timestamp with time zone, e timestamp"
            + " with time zone, f time without time zone, g numeric(9,2), h money, i point, j"
            + " int4multirange, k ";
    db.execute("CREATE TYPE pair AS (n int, t text)", "CREATE TABLE t (" + columns + "pair)");
    export(
        AuroraExport.postgres("shop")
            .table("t", columns + "USER-DEFINED", "VALUES ('" + String.join("', '", row) + "')"));
    tables("{t: {}}");

    onJob("run").assertPublished();

    assertThat(db.rows("SELECT * FROM t")).containsExactly(row);
  }

  @ParameterizedTest
  @CsvSource({"date, 0000-00-00, date", "time, 838:59:59, an interval or text"})
  void aValueThatTheTablesColumnCannotHoldLoadsAsText(String type, String value, String cause) {
    export(AuroraExport.mysql("shop").table("t", "odd " + type, "VALUES ('" + value + "')"));
    tables("{t: {}}");
    db.execute("CREATE TABLE t (odd " + type + ")");
    onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "column \"odd\"", cause);

    db.execute("ALTER TABLE t ALTER odd TYPE text");
    onJob("run").assertPublished();
    assertThat(db.column("SELECT odd FROM t")).containsExactly(value);
  }

  @Test
  void aCharThatIsNotUtf8IsRefused() {
    AuroraExport mysql = AuroraExport.mysql("shop").table("t", "code char");
    mysql
        .data()
        .put(
            mysql.folderOf("t") + "part.parquet",
            AuroraExport.parquet("SELECT 'caf\\xE9'::blob AS code"));
    export(mysql);
    tables("{t: {}}");

    onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "column \"code\"", "UTF-8");
  }

  @Test
  void aNanBecomesNullIfItsColumnSaysSo() {
    export(AuroraExport.postgres("shop").table("t", "id numeric(9,2)", "VALUES ('NaN')"));
    tables("{t: {columns: {id: {allow: [nan_as_null]}}}}");
    onJob("run").assertPublished();
    assertThat(db.count("t WHERE id IS NULL")).isOne();
  }

  @Test
  void aShapeIsTakenOnlyAsMysqlStoresIt() {
    String point = "0101000000000000000000F03F0000000000000040";
    export(AuroraExport.mysql("shop").table("t", "spot point", "VALUES (unhex('" + point + "'))"));
    tables("{t: {}}");
    onJob("run").assertFailed(ErrorCode.VALUE_REJECTED, "\"spot\"", "as MySQL stores it");

    export(
        AuroraExport.mysql("shop")
            .table("t", "spot point", "VALUES (unhex('E6100000" + point + "'))"));
    onJob("run").assertPublished();
    assertThat(db.column("SELECT spot FROM t"))
        .containsExactly("0101000020E6100000" + point.substring(10));
  }

  @Test
  void aTypeWhoseBytesAreNotDocumentedLoadsOnlyThroughFiles() {
    export(AuroraExport.mysql("shop").table("t", "id int, spot vector", "VALUES (1, '\\x01')"));
    tables("{t: {}}");
    assertRefused(
        ErrorCode.SCHEMA_MISMATCH, "Table t", "\"spot\" (vector, exported as BYTES)", "as files");

    tables("{t: {files: export/shop/shop.t}}");
    onJob("run").assertPublished();
    assertThat(db.column("SELECT spot FROM t")).containsExactly("\\x01");
  }

  @Test
  void aTinyintThatCameAsABooleanHasLostItsValue() {
    AuroraExport mysql = AuroraExport.mysql("shop").table("t", "level tinyint");
    mysql
        .data()
        .put(mysql.folderOf("t") + "part.parquet", AuroraExport.parquet("SELECT true AS level"));
    export(mysql);
    tables("{t: {}}");

    assertRefused(ErrorCode.SCHEMA_MISMATCH, "\"level\" (tinyint, exported as BOOL)");
  }

  @Test
  void anEarlyDateInSparksLegacyCalendarIsRefused() {
    AuroraExport mysql = AuroraExport.mysql("shop").table("t", "at datetime");
    mysql
        .data()
        .put(
            mysql.folderOf("t") + "part.parquet",
            AuroraExport.parquet(
                "SELECT TIMESTAMPTZ '1000-01-01 00:00:00+00' AS at",
                "KV_METADATA {'org.apache.spark.version': '2.4.4'}"));
    export(mysql);
    tables("{t: {}}");

    onJob("run")
        .assertFailed(ErrorCode.VALUE_REJECTED, "Table t", "column \"at\"", "legacy calendar");
  }

  @Test
  void aWindowPassesOverZeroDatesAndNeedsADate() {
    export(
        AuroraExport.mysql("shop")
            .table(
                "t",
                "id int, day date",
                "VALUES (1, '0000-00-00'), (2, '2024-03-01'), (3, '2024-03-03')"));
    tables("{t: {mode: window, window: {column: id, days: 2}}}");
    assertRefused(ErrorCode.SCHEMA_MISMATCH, "window needs a date or timestamp column");

    tables("{t: {mode: window, window: {column: day, days: 2}}}");
    onJob("run", "--date", "2024-03-02").assertPublished();
    assertThat(ids("t")).isEqualTo("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {query: SELECT 1} | has query, which a finished export as the source does not support. Name a table
          {mode: merge, key: id, since: {column: id}} | has since, which a finished export as the source does not support. Remove it
          {verify: content} | has verify: content, which a finished export as the source does not support. Remove it
          {skip_unchanged: true} | has skip_unchanged, which a finished export as the source does not support. Remove it
          {split: {column: id, parts: 2}} | has split, which is for a table that is read from a database. Remove it
          """)
  void whatOnlyADatabaseCanDoIsRefusedWhenTheJobIsRead(String table, String message) {
    tables("{orders: " + table + "}");

    onJob("status").assertFailed(ErrorCode.INVALID_JOB, message);
  }

  @Test
  void theFolderIsOneForAllTables() {
    reading("source: {url: 'gs://bucket/{table}', database: shop}\n", "{orders: {}}");

    onJob("status").assertFailed(ErrorCode.INVALID_JOB, "source.url", "no {table}");
  }
}
