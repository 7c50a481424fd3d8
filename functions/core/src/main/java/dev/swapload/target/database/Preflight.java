package dev.swapload.target.database;

import dev.swapload.job.Job;
import dev.swapload.report.Preview;
import dev.swapload.run.Findings;
import dev.swapload.run.RunRequest;
import dev.swapload.store.Glob;
import dev.swapload.target.database.context.Ownership;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.ServerInfo;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.planner.Planner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers {@code check}: plans a run as far as it can, past every refusal, and begins none. */
final class Preflight {
  /**
   * A run also holds the lease, the coordinator's connection, and one for the swap or the clean-up.
   */
  private static final int CONNECTIONS_BESIDE_WORKERS = 3;

  private final Services services;
  private final Job job;
  private final RunRequest request;
  private final Findings findings;
  private final Planner planner;
  private List<Preview.Table> tables = List.of();
  private Preview.@Nullable Server server;

  Preflight(Services services, RunRequest request, Findings findings) {
    this.services = services;
    this.request = request;
    this.findings = findings;
    job = request.job();
    planner = new Planner(services, request, Planner.CHECK_RUN_ID, findings);
  }

  Preview run() {
    findings.check(planner::describe);
    if (request.tables().stream().anyMatch(spec -> spec.files().isEmpty())) {
      findings.check(
          () ->
              services
                  .store()
                  .list(new Glob(ShardLocation.runFolder(job, Planner.CHECK_RUN_ID) + "*")));
    }
    findings.check(
        () -> {
          try (Session session = services.database().connect()) {
            findings.check(() -> planner.checkServer(session));
            // Whether a table can be swapped depends on which other tables the run has.
            if (!request.hasUnlistedTables()) {
              findings.check(() -> planner.planTables(session));
            }
            planner.checkDownstream(session);
            findings.check(() -> checkTablesFree(session));
            describeServer(session);
            tables = planner.previews(session);
          }
        });
    return findings.preview(job.name(), server, tables);
  }

  private void checkTablesFree(Session session) {
    List<Run> dead =
        session.ledger().schema().exists()
            ? new ConflictingRuns(services, session).requireAllDead(job, request.tableNames())
            : List.of();
    dead.forEach(run -> findings.warnOfUnfinished(run.id()));
    // A new run first cleans up the dead ones, which moves tables, so names are checked only if
    // there is no dead run.
    if (dead.isEmpty()) {
      for (TablePlan table : planner.loaded()) {
        findings.check(
            () -> Ownership.requireNames(session, job.database().schemas(), List.of(table)));
      }
    }
  }

  private void describeServer(Session session) {
    ServerInfo info = session.serverInfo(job.database().schemas());
    PublishScope scope = planner.scope();
    server =
        new Preview.Server(
            info.server(),
            job.workers() + CONNECTIONS_BESIDE_WORKERS,
            info.freeConnections(),
            info.swapPause(scope.swapped().size()).toMillis());
    info.swapWarnings(scope.replaced()).forEach(findings::warn);
    if (server.freeConnections() < server.connections()) {
      findings.warn(
          "A run needs %d connections, but the server has only %d free. Lower workers, or raise the connection limit."
              .formatted(server.connections(), server.freeConnections()));
    }
    session
        .catalog(job.database().schemas())
        .replication()
        .describeReaders(scope)
        .forEach(findings::warn);
  }
}
