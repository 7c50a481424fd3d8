package dev.swapload.gcp;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.cloud.bigquery.JobId;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.TableSpec;
import dev.swapload.row.SourceColumn;
import dev.swapload.source.Export;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.Figure;
import dev.swapload.source.Source;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** BigQuery as a source. Each call is repeated briefly, and its errors get swapload's codes. */
final class BigQuerySource implements Source {
  /** The client does not retry an insert that got a server error. */
  private static final RetryPolicy<Object> BRIEFLY =
      RetryPolicy.builder()
          .handleIf(
              thrown ->
                  thrown instanceof BigQueryException e
                      && BigQueryErrors.ofRequest(e).code().isTransient())
          .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(4))
          .withMaxRetries(3)
          .build();

  private final BigQuery bigQuery;

  private BigQuerySource(BigQuery bigQuery) {
    this.bigQuery = bigQuery;
  }

  static Source connect(Map<String, String> environment) {
    BigQueryOptions.Builder options = BigQueryOptions.newBuilder();
    Endpoints.configure(options, environment.get("BIGQUERY_EMULATOR_HOST"), ErrorCode.SOURCE_ERROR);
    return new BigQuerySource(options.build().getService());
  }

  @Override
  public SourceTable describe(SourceRequest request) {
    return call(new BigQueryDescriber(bigQuery, request)::describe);
  }

  @Override
  public @Nullable String version(TableSpec table) {
    String name = table.from();
    return name == null ? null : call(() -> BigQueryTable.read(bigQuery, name)).version();
  }

  @Override
  public ExportStatus ensureStarted(Export export) {
    return call(new BigQueryExport(bigQuery, export)::ensureStarted);
  }

  @Override
  public List<@Nullable String> figures(
      Export export, List<SourceColumn> columns, List<Figure> figures, Runnable stillWaiting) {
    return call(() -> new BigQueryFigures(bigQuery, export).read(columns, figures, stillWaiting));
  }

  @Override
  public void cancel(Export export) {
    for (JobId job : new BigQueryExport(bigQuery, export).jobIds()) {
      call(() -> bigQuery.cancel(job));
    }
  }

  private static <T> T call(Supplier<T> request) {
    try {
      return Failsafe.with(BRIEFLY).get(request::get);
    } catch (BigQueryException e) {
      throw BigQueryErrors.ofRequest(e);
    }
  }
}
