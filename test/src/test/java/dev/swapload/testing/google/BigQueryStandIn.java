package dev.swapload.testing.google;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.cloud.NoCredentials;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryOptions;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * BigQuery on a loopback port: tables.get and query jobs, whose exports go to a storage stand-in.
 *
 * <p>A table is named {@code table} (in {@link #DATASET}), {@code dataset.table} or {@code
 * project.dataset.table}. Every dataset is in {@link #LOCATION}.
 */
public final class BigQueryStandIn implements AutoCloseable {
  public static final String DATASET = "mart";
  public static final String LOCATION = "asia-northeast1";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern GET_TABLE =
      Pattern.compile("GET /bigquery/v2/projects/([^/]+)/datasets/([^/]+)/tables/([^/]+)");
  private static final String JOBS = "/bigquery/v2/projects/" + GoogleStandIns.PROJECT + "/jobs";
  private static final Pattern GET_JOB = Pattern.compile("GET " + JOBS + "/([^/]+)");
  private static final Pattern CANCEL_JOB = Pattern.compile("POST " + JOBS + "/([^/]+)/cancel");

  private final Catalog catalog = new Catalog();
  private final Countdown failures = new Countdown();
  private final BigQueryJobs jobs;
  private final LoopbackServer server;

  public BigQueryStandIn(StorageStandIn storage) {
    jobs = new BigQueryJobs(catalog, storage);
    server = new LoopbackServer(this::handle);
  }

  public URI uri() {
    return server.uri();
  }

  /** Google's client, pointed at this stand-in. */
  public BigQuery client() {
    return BigQueryOptions.newBuilder()
        .setHost(uri().toString())
        .setProjectId(GoogleStandIns.PROJECT)
        .setCredentials(NoCredentials.getInstance())
        .build()
        .getService();
  }

  /** Creates the table or replaces its contents. Time travel still finds the earlier ones. */
  public void putTable(String name, TableData data) {
    catalog.put(fullName(name), false, data);
  }

  public void putView(String name, TableData data) {
    catalog.put(fullName(name), true, data);
  }

  /** Makes exactly this text a valid query, with this result. */
  public void registerQuery(String sql, TableData result) {
    catalog.register(SqlStatement.withoutTerminator(sql), result);
  }

  public ExportFaults faults(String table) {
    return jobs.faults(fullName(table));
  }

  public ExportFaults queryFaults(String sql) {
    return jobs.faults(SqlStatement.withoutTerminator(sql));
  }

  /** Answers 503 to the next requests, whatever they ask for, and does nothing else. */
  public void failNextRequests(int count) {
    failures.set(count);
  }

  /** The accepted jobs in order, dry runs included. */
  public List<ReceivedJob> jobs() {
    return jobs.all().stream().map(QueryJob::received).toList();
  }

  /** The accepted EXPORT DATA jobs in order, without dry runs. */
  public List<ReceivedJob> exports() {
    return jobs().stream()
        .filter(job -> !job.dryRun() && job.sql().strip().startsWith("EXPORT DATA"))
        .toList();
  }

  @Override
  public void close() {
    server.close();
    jobs.all().forEach(QueryJob::cancel);
  }

  private void handle(HttpExchange exchange) throws IOException {
    ApiRequest request = ApiRequest.read(exchange);
    try {
      Reply.ok(request.selectFields(answer(request))).send(exchange);
    } catch (ApiError e) {
      e.reply().send(exchange);
    }
  }

  private ObjectNode answer(ApiRequest request) throws IOException {
    if (failures.strikes()) {
      throw ApiError.unavailable();
    }
    String call = request.method() + " " + request.path();
    if (call.equals("POST " + JOBS)) {
      return jobs.insert(JSON.readTree(request.body()));
    }
    Matcher table = GET_TABLE.matcher(call);
    if (table.matches()) {
      return catalog.resource(table.group(1), table.group(2), table.group(3));
    }
    Matcher get = GET_JOB.matcher(call);
    if (get.matches()) {
      return jobs.get(get.group(1), request.query().get("location")).resource();
    }
    Matcher cancel = CANCEL_JOB.matcher(call);
    if (cancel.matches()) {
      QueryJob job = jobs.get(cancel.group(1), request.query().get("location"));
      job.cancel();
      return Reply.object().put("kind", "bigquery#jobCancelResponse").set("job", job.resource());
    }
    throw request.unknownMethod();
  }

  private static String fullName(String table) {
    return switch (table.split("\\.", -1).length) {
      case 1 -> GoogleStandIns.PROJECT + "." + DATASET + "." + table;
      case 2 -> GoogleStandIns.PROJECT + "." + table;
      default -> table;
    };
  }
}
