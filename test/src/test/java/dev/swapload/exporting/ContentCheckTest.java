package dev.swapload.exporting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.RunOptions;
import dev.swapload.report.RunResult;
import dev.swapload.run.Limits;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.Source;
import dev.swapload.source.SourceTable;
import dev.swapload.target.database.DatabaseTarget;
import dev.swapload.target.database.context.Services;
import dev.swapload.testing.CuttingProxy;
import dev.swapload.testing.db.Brand;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code verify: content} notices an export that is wrong, which these tests make on purpose. */
class ContentCheckTest {
  abstract static class Contract extends SourceFixture {
    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        value = {
          "text | 'Paris' | 'paris' | checksum",
          "boolean | true | false | sum",
          "double precision | 0.1 | 0.1000001 | minimum",
          "timestamp | '2024-03-01' | timestamp '2024-03-01 10:00:00' | minimum"
        })
    void aValueThatWasMisread(String type, String value, String misread, String figure) {
      source.execute("CREATE TABLE t (v " + type + ")", "INSERT INTO t VALUES (" + value + ")");

      assertDiffers(
          cursor -> with(cursor, cursor.columns(), List.of(misread)),
          "column \"v\" has a different " + figure);
    }

    @Test
    void theComparisonCountsTheRowsInItsOwnScanAndForceStillCountsThem() throws IOException {
      createNumbers(3);
      String count =
          ("SELECT COUNT(*) FROM %s" + db.liveSchema() + "_import")
              .formatted(db.engine() == Brand.MYSQL ? "`" : "\"")
              .toUpperCase(Locale.ROOT);
      try (CuttingProxy proxy = new CuttingProxy(URI.create(db.url()), count)) {
        write(
            "mart.yaml",
            "name: mart\ntarget: %s\n%sstaging: staged\ntables: {numbers: {verify: content}}"
                .formatted(db.targetYaml().replace(db.url(), proxy.url()), sourceYaml(source, "")));
        onJob("run", "--no-publish").assertState("held");
        assertThat(proxy.hasCut()).isFalse();

        db.execute("INSERT INTO " + db.liveSchema() + "_import.numbers VALUES (4)");
        onJob("resume", "--force")
            .assertFailed(
                ErrorCode.COUNT_MISMATCH, "Table numbers: its shards gave 3 rows", "holds 4");
        assertThat(proxy.hasCut()).isTrue();
      }
    }

    final void assertDiffers(UnaryOperator<ExportQuery.Cursor> fault, String difference) {
      readingJob("{t: {verify: content}}");
      Services usual = services(Limits.DEFAULTS);
      Source faulty =
          (Source)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {Source.class},
                  (proxy, method, arguments) -> {
                    Object result = method.invoke(usual.source(), arguments);
                    if (!(result instanceof SourceTable table)) {
                      return result;
                    }
                    ExportQuery.Cursor cursor = fault.apply((ExportQuery.Cursor) table.query());
                    return new SourceTable(
                        cursor.columns(), 0, 0, table.describedAt(), null, cursor, null);
                  });
      Services services =
          new Services(
              usual.database(),
              usual.replicas(),
              usual.store(),
              faulty,
              usual.reporter(),
              usual.limits());

      RunResult result = DatabaseTarget.runner(services, readJob()).run(RunOptions.DEFAULTS);

      assertThat(result.error().code())
          .as(result.error().message())
          .isEqualTo(ErrorCode.CHECK_FAILED);
      assertThat(result.error().message()).contains(difference);
    }

    static ExportQuery.Cursor with(
        ExportQuery.Cursor cursor, List<SourceColumn> columns, List<String> expressions) {
      return new ExportQuery.Cursor(
          cursor.table(),
          cursor.from(),
          cursor.condition(),
          cursor.bounds(),
          columns,
          expressions,
          null);
    }
  }

  @Nested
  class PostgresToMysql extends Contract {
    @Override
    DatabaseServer sourceServer() {
      return PostgresServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return MysqlServer.shared();
    }

    @Test
    void bitsThatWereTakenForDecimalDigits() {
      source.execute("CREATE TABLE t AS SELECT b'00000101' AS v");
      db.execute("CREATE TABLE t (v bit(8))");

      assertDiffers(
          cursor ->
              with(
                  cursor,
                  List.of(
                      new SourceColumn(
                          "v", cursor.columns().get(0).type().in(Notation.NUMBER), true)),
                  cursor.expressions()),
          "column \"v\" has a different sum");
    }
  }

  @Nested
  class MysqlToPostgres extends Contract {
    @Override
    DatabaseServer sourceServer() {
      return MysqlServer.shared();
    }

    @Override
    protected DatabaseServer server() {
      return PostgresServer.shared();
    }

    @Test
    void anInvisibleColumnThatWasPassedOver() {
      source.execute(
          "CREATE TABLE t (id int, tenant int INVISIBLE DEFAULT 7)",
          "INSERT INTO t (id, tenant) VALUES (1, 99)");

      assertDiffers(
          cursor ->
              with(cursor, cursor.columns().subList(0, 1), cursor.expressions().subList(0, 1)),
          "column \"tenant\" was not exported");
    }
  }
}
