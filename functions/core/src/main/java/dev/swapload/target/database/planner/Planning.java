package dev.swapload.target.database.planner;

import dev.swapload.job.Job;
import dev.swapload.job.Schemas;
import dev.swapload.run.Findings;
import dev.swapload.run.RunRequest;
import dev.swapload.store.Store;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.CheckQueries;
import dev.swapload.target.database.engine.InPlaceWriter;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the planners of one run's tables share.
 *
 * @param billedBeyondExport gathers what exports of keys and comparisons add to the bill, by table
 * @param earlierRuns caches their plans, since most tables were last published by the same run
 * @param takenNames the names of the run's tables, and of the indexes of those that it creates
 */
record Planning(
    Services services,
    Session session,
    RunRequest request,
    String runId,
    Findings findings,
    Map<String, Long> billedBeyondExport,
    Map<String, Optional<Run>> earlierRuns,
    Set<String> takenNames) {
  Optional<Run> earlierRun(String id) {
    return earlierRuns.computeIfAbsent(id, session.ledger().runs()::find);
  }

  boolean isCheck() {
    return runId.equals(Planner.CHECK_RUN_ID);
  }

  Job job() {
    return request.job();
  }

  Schemas schemas() {
    return job().database().schemas();
  }

  Store store() {
    return services.store();
  }

  CheckQueries checkQueries() {
    return session.checkQueries(schemas());
  }

  InPlaceWriter inPlaceWriter() {
    return session.inPlaceWriter(schemas());
  }

  void warn(String warning) {
    findings.warn(warning);
  }
}
