package dev.swapload.gcp.bigquery.source;

import static dev.swapload.gcp.bigquery.source.ExportSql.AS_OF_SNAPSHOT;
import static java.util.Objects.requireNonNull;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.JobStatistics.QueryStatistics;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.gcp.bigquery.AvroSelectList;
import dev.swapload.gcp.bigquery.BigQueryColumns;
import dev.swapload.gcp.bigquery.BigQueryErrors;
import dev.swapload.gcp.bigquery.BigQueryQueries;
import dev.swapload.gcp.bigquery.BigQueryTable;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.ExportQuery.FromResult;
import dev.swapload.source.RowFilter;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.util.Lazy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds out how a table can be exported, from its metadata and from dry runs, which are free. */
final class BigQueryDescriber {
  private static final Pattern FINAL_SEMICOLON = Pattern.compile(";\\s*\\z");

  private final BigQuery bigQuery;
  private final SourceRequest request;
  private final DatasetSource dataset;
  private final Map<String, String> labels;

  /** The filter's condition is empty until the columns are known. */
  private String condition = "";

  /** The filter's parameters are untyped until the type of its column is known. */
  private Map<String, ExportQuery.Bound> bounds;

  BigQueryDescriber(BigQuery bigQuery, SourceRequest request) {
    this.bigQuery = bigQuery;
    this.request = request;
    bounds = Bounds.untyped(request.filter());
    dataset = (DatasetSource) request.source();
    labels = Labels.of(dataset, request.job(), request.run(), request.table().name());
  }

  SourceTable describe() {
    String query = request.table().query();
    if (query != null) {
      return ofQuery(FINAL_SEMICOLON.matcher(query).replaceFirst("").strip());
    }
    BigQueryTable table = BigQueryTable.read(bigQuery, requireNonNull(request.table().from()));
    return switch (request.table().export()) {
      case QUERY -> ofSelect(table);
      case EXTRACT -> ofExtract(table);
    };
  }

  private SourceTable ofQuery(String query) {
    DryRun untyped = dryRun(query);
    QueryStatistics.StatementType type = untyped.statistics().getStatementType();
    if (!QueryStatistics.StatementType.SELECT.equals(type)) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "its query must be one SELECT, but BigQuery reports the statement type " + type + ".");
    }
    BigQueryColumns all = new BigQueryColumns(untyped.fields());
    BigQueryColumns columns = applyFilter(all);
    DryRun written = request.filter() instanceof RowFilter.Window ? dryRun(query) : untyped;
    // A query keeps to its window by itself, and a row outside it is a mistake to be reported.
    String where = request.filter() instanceof RowFilter.Since ? " WHERE " + condition : "";
    boolean whole =
        columns.areExportable() && columns.columns().equals(all.columns()) && where.isEmpty();
    boolean readsSnapshot = query.contains("@snapshot_time");

    // verify: content selects from the query too, even if the export does not.
    String wrapped = ExportSql.selectFrom(columns.selectList(), query) + where;
    Optional<DryRun> wrapping =
        whole && !request.table().checks().content() ? Optional.of(written) : ifValid(wrapped);
    if (wrapping.isEmpty()) {
      // WITH RECURSIVE cannot be a subquery, and an unnamed or repeated column has a name only in
      // the result table.
      FromResult rows = whole ? FromResult.WHOLE : new FromResult(columns.selectList(), where);
      return selected(columns, written, query, rows, readsSnapshot, null);
    }
    String sql = whole ? query : wrapped;
    DryRun estimate = whole ? written : wrapping.get();
    return selected(
        columns, estimate, sql, resultUnlessExportable(sql, estimate), readsSnapshot, null);
  }

  private SourceTable ofSelect(BigQueryTable table) {
    // Only a table's own schema has REQUIRED and precisions; a view's stored one can be stale.
    Supplier<DryRun> everyRow =
        new Lazy<>(() -> dryRun("SELECT *" + from(table) + where(table, "")));
    BigQueryColumns all =
        new BigQueryColumns(table.isOrdinary() ? table.fields() : everyRow.get().fields());
    BigQueryColumns columns = applyFilter(all);
    String where = where(table, condition);
    String select = "SELECT " + columns.selectList() + from(table);
    String now = select + where;
    String then = select + AS_OF_SNAPSHOT + where;
    DryRun estimate = request.filter() == null ? everyRow.get() : dryRun(now);
    // Google does not promise that time travel sees streamed rows or pending changes.
    boolean streamed =
        table.isOrdinary() && (table.hasStreamingBuffer() || table.hasMaxStaleness());
    boolean readsSnapshot =
        table.isOrdinary() && !streamed && inThePast(then, estimate).isPresent();
    String sql = readsSnapshot ? then : now;
    // Rows keep arriving, so only a result table can give verify: content the exported ones again.
    FromResult fromResult =
        streamed && request.table().checks().content()
            ? FromResult.WHOLE
            : resultUnlessExportable(ExportSql.asOf(sql, estimate.time()), estimate);
    return selected(
        columns,
        estimate,
        sql,
        fromResult,
        readsSnapshot,
        readsSnapshot ? version(table, estimate) : null);
  }

  private SourceTable ofExtract(BigQueryTable table) {
    requireExtractable(table);
    BigQueryColumns columns = new BigQueryColumns(table.fields());
    String where = where(table, "");
    DryRun plain = dryRun("SELECT *" + from(table) + where);
    String asOfSnapshot = from(table) + AS_OF_SNAPSHOT + where;
    String count = "SELECT COUNT(*)" + asOfSnapshot;
    DryRun counting =
        inThePast(count, plain)
            .orElseThrow(
                () ->
                    cannotExtract(
                        table.name()
                            + " has no time travel, as in a linked dataset or after row-level"
                            + " access policies, so it cannot be extracted and counted as of one"
                            + " instant"));
    return new SourceTable(
        columns.columns(),
        plain.bytes(),
        counting.bytes(),
        plain.time(),
        version(table, plain),
        query(plain, count, "SELECT *" + asOfSnapshot, table.name(), null, true),
        null);
  }

  private static void requireExtractable(BigQueryTable table) {
    if (!table.isOrdinary()) {
      throw cannotExtract("%s is not an ordinary table (%s)".formatted(table.name(), table.kind()));
    }
    if (table.isIceberg()) {
      throw cannotExtract(table.name() + " is an Iceberg table, which BigQuery does not extract");
    }
    if (table.hasStreamingBuffer()) {
      throw cannotExtract(
          table.name() + " has rows in its streaming buffer, which an extract leaves out");
    }
    if (table.hasMaxStaleness()) {
      throw cannotExtract(
          table.name() + " has max_staleness, and an extract leaves out its pending changes");
    }
    List<String> unwritable = AvroSelectList.beyondAvro(table.fields());
    if (!unwritable.isEmpty()) {
      throw cannotExtract("Avro cannot hold the name or type of " + String.join(", ", unwritable));
    }
  }

  /** Writes the filter for these columns, and returns those that the export takes. */
  private BigQueryColumns applyFilter(BigQueryColumns all) {
    Optional<Bounds.Condition> typed =
        Bounds.of(request.filter(), all.columns(), BigQueryColumns::quote, Bounds::compare);
    if (typed.isPresent()) {
      condition = typed.get().sql();
      bounds = typed.get().bounds();
    }
    return all.after(request.filter());
  }

  /**
   * Returns the WHERE clause of a condition that may be empty. If the table requires a partition
   * filter and the condition does not name its column, the clause gets one that takes every row.
   */
  private static String where(BigQueryTable table, String condition) {
    String required = table.requiredFilterColumn();
    if (required == null || condition.contains(BigQueryColumns.quote(required))) {
      return condition.isEmpty() ? "" : " WHERE " + condition;
    }
    String always = "%1$s IS NULL OR %1$s IS NOT NULL".formatted(BigQueryColumns.quote(required));
    return " WHERE "
        + (condition.isEmpty() ? always : "(%s) AND (%s)".formatted(condition, always));
  }

  /** Under row-level security the rows also depend on who reads them. */
  private static @Nullable String version(BigQueryTable table, DryRun plain) {
    return plain.hidesBytes() ? null : table.version();
  }

  private static String from(BigQueryTable table) {
    return " FROM " + BigQueryColumns.quote(table.name());
  }

  private static SwaploadException cannotExtract(String reason) {
    return ErrorCode.SOURCE_ERROR.exception(
        "it has export: extract, but " + reason + ". Give it export: query.");
  }

  private SourceTable selected(
      BigQueryColumns columns,
      DryRun dryRun,
      String sql,
      @Nullable FromResult fromResult,
      boolean readsSnapshot,
      @Nullable String version) {
    return new SourceTable(
        columns.columns(),
        dryRun.bytes(),
        dryRun.bytes(),
        dryRun.time(),
        version,
        query(dryRun, sql, sql, null, fromResult, readsSnapshot),
        null);
  }

  private ExportQuery query(
      DryRun dryRun,
      String sql,
      String rowsSql,
      @Nullable String extractedTable,
      @Nullable FromResult fromResult,
      boolean readsSnapshot) {
    return new ExportQuery.Billed(
        dataset.project(),
        dryRun.location(),
        sql,
        rowsSql,
        bounds,
        extractedTable,
        readsSnapshot,
        dataset.maxBytesBilled(),
        labels,
        request.table().query() == null,
        fromResult);
  }

  /**
   * Returns null if EXPORT DATA takes this valid query. Otherwise its result table is extracted.
   */
  private @Nullable FromResult resultUnlessExportable(String sql, DryRun valid) {
    String pattern =
        "%s/%s/%s/shard-*.avro".formatted(request.staging(), request.job(), request.run());
    return valid.readsMetaTable() || ifValid(ExportSql.exportData(pattern, sql)).isEmpty()
        ? FromResult.WHOLE
        : null;
  }

  /**
   * Returns nothing if the table can be read only as it is now. No metadata says so, and the error
   * differs: it is 403 after row-level access policies, and can be 404 in a linked dataset.
   */
  private Optional<DryRun> inThePast(String sql, DryRun allowedNow) {
    return dryRunUnless(BigQueryErrors::isLasting, ExportSql.asOf(sql, allowedNow.time()));
  }

  /**
   * Returns nothing if the SQL is invalid. Any other error is thrown, as no other SQL would avoid
   * it.
   */
  private Optional<DryRun> ifValid(String sql) {
    return dryRunUnless(BigQueryErrors::isInvalidQuery, sql);
  }

  private Optional<DryRun> dryRunUnless(Predicate<BigQueryException> refusal, String sql) {
    try {
      return Optional.of(dryRun(sql));
    } catch (BigQueryException e) {
      if (!refusal.test(e)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private DryRun dryRun(String sql) {
    // Any past instant will do. It is a little early, since this machine's clock may run fast.
    Instant snapshot = request.parameters().runTime().minusSeconds(1);
    return DryRun.of(
        bigQuery,
        dataset.project(),
        BigQueryQueries.of(sql, request.parameters(), bounds, snapshot, labels));
  }
}
