package dev.swapload.testing.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Accepts, refuses and finds jobs by BigQuery's rules. */
final class BigQueryJobs {
  private static final Pattern JOB_ID = Pattern.compile("[A-Za-z0-9_-]{1,1024}");

  private final Catalog catalog;
  private final StorageStandIn storage;
  private final List<QueryJob> jobs = new ArrayList<>();
  private final Map<String, ExportFaults> faults = new HashMap<>();

  BigQueryJobs(Catalog catalog, StorageStandIn storage) {
    this.catalog = catalog;
    this.storage = storage;
  }

  synchronized ExportFaults faults(String source) {
    return faults.computeIfAbsent(source, unused -> new ExportFaults());
  }

  synchronized List<QueryJob> all() {
    return List.copyOf(jobs);
  }

  synchronized ObjectNode insert(JsonNode request) {
    String location = request.at("/jobReference/location").asText(BigQueryStandIn.LOCATION);
    if (!location.equalsIgnoreCase(BigQueryStandIn.LOCATION)) {
      throw ApiError.notFound("Not found: Dataset was not found in location " + location);
    }
    ObjectNode configuration = request.withObjectProperty("configuration");
    boolean dryRun = configuration.path("dryRun").asBoolean();
    String id = dryRun ? "" : unusedId(request);
    SqlStatement statement = statement(configuration.path("query"));
    QueryJob job = new QueryJob(id, configuration, statement, catalog.tick());
    ObjectNode accepted = job.resource();
    if (dryRun) {
      jobs.add(job);
    } else {
      start(job, statement);
    }
    return accepted;
  }

  /** Outside the US and EU, a job is found only by a request that names its location. */
  synchronized QueryJob get(String id, @Nullable String location) {
    return jobs.stream()
        .filter(job -> job.id().equals(id) && BigQueryStandIn.LOCATION.equalsIgnoreCase(location))
        .findFirst()
        .orElseThrow(
            () -> ApiError.notFound("Not found: Job " + GoogleStandIns.PROJECT + ":" + id));
  }

  private String unusedId(JsonNode request) {
    String id = request.at("/jobReference/jobId").asText("job_" + UUID.randomUUID());
    if (!JOB_ID.matcher(id).matches()) {
      throw ApiError.invalid("Invalid job ID \"" + id + "\"");
    }
    if (jobs.stream().anyMatch(job -> job.id().equals(id))) {
      throw new ApiError(
          409,
          "duplicate",
          "Already Exists: Job %s:%s.%s"
              .formatted(GoogleStandIns.PROJECT, BigQueryStandIn.LOCATION, id));
    }
    return id;
  }

  private SqlStatement statement(JsonNode query) {
    if (!query.has("query")) {
      throw ApiError.invalid("The stand-in runs only query jobs");
    }
    if (query.path("useLegacySql").asBoolean(true)) {
      throw ApiError.invalidQuery("The statement is not legacy SQL; set useLegacySql to false");
    }
    return SqlStatement.parse(query.path("query").asText(), QueryParameters.of(query), catalog);
  }

  private void start(QueryJob job, SqlStatement statement) {
    ExportFaults sourceFaults = faults(statement.source());
    if (sourceFaults.rateLimits.strikes()) {
      throw new ApiError(403, "rateLimitExceeded", "Exceeded rate limits: too many api requests");
    }
    jobs.add(job);
    if (statement.destination() == null) {
      job.start(() -> null);
    } else {
      job.start(new ShardExport(statement, storage, sourceFaults)::run);
    }
    if (sourceFaults.lostReplies.strikes()) {
      throw ApiError.unavailable();
    }
  }
}
