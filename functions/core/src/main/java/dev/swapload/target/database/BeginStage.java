package dev.swapload.target.database;

import dev.swapload.run.Findings;
import dev.swapload.run.RunRequest;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunOwner;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.planner.Planner;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Admits a new run: plans it, supersedes dead runs on its tables, and enters it in the ledger. */
record BeginStage(Services services, RunRequest request) {

  /**
   * Plans the run, and returns the step that enters it in the ledger. That step gives the run that
   * has this id already, if there is one, so a call can be repeated.
   */
  Supplier<Run> plan(String runId, RunOwner owner) {
    Optional<Run> repeated =
        services.database().withSession(session -> findOrRequireTablesFree(session, runId));
    if (repeated.isPresent()) {
      // The run is read again, since its previous process may rewrite the plan until the caller has
      // the lease.
      return () -> services.database().withSession(session -> find(session, runId).orElseThrow());
    }
    Findings findings = new Findings(/* continuesAfterOutage= */ false);
    Plan plan = new Planner(services, request, runId, findings).plan();
    Run run = new Run(runId, request.job().name(), request.digest(), plan);
    return () ->
        services.database().withSession(session -> admit(session, run, owner, findings.warnings()));
  }

  /**
   * Refuses a conflicting run before the cost of planning it. The admission lock is released during
   * planning, so {@link #admit} checks again.
   */
  private Optional<Run> findOrRequireTablesFree(Session session, String runId) {
    if (!session.ledger().schema().openForWriting(session.locks())) {
      return Optional.empty();
    }
    Optional<Run> repeated = find(session, runId);
    if (repeated.isEmpty()) {
      new Admission(services, session, request.job()).requireTablesFree(request.tableNames());
    }
    return repeated;
  }

  private Run admit(Session session, Run run, RunOwner owner, List<String> warnings) {
    session.ledger().schema().createIfMissing(session.locks());
    return find(session, run.id())
        .orElseGet(
            () ->
                new Admission(services, session, request.job())
                    .admit(run, owner, request.options(), warnings));
  }

  private static Optional<Run> find(Session session, String runId) {
    session.locks().lock(RunLocks.ADMISSION);
    return session.ledger().runs().find(runId);
  }
}
