package dev.swapload.target.database;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.Schemas;
import dev.swapload.report.Event;
import dev.swapload.report.PruneResult;
import dev.swapload.target.database.context.Ownership;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.publish.LockAttempts;
import dev.swapload.target.database.publish.TidyStage;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Drops the old generations, undo tables and baselines that a job keeps for a rollback, and deletes
 * its rejects.
 */
final class Pruner {
  private final Services services;
  private final Session session;
  private final Job job;
  private final Schemas schemas;
  private final List<String> dropped = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  Pruner(Services services, Session session, Job job) {
    this.services = services;
    this.session = session;
    this.job = job;
    schemas = job.database().schemas();
  }

  /** The locks that this takes end with the session, so no run begins or publishes meanwhile. */
  PruneResult prune() {
    session.locks().lock(RunLocks.ADMISSION);
    long rejects = 0;
    if (session.ledger().schema().openForWriting(session.locks())) {
      List<String> tables = tablesOfJob();
      new Admission(services, session, job).requireTablesFree(tables);
      List<Run> stopped = new ConflictingRuns(services, session).requireAllDead(job, tables);
      stopped.forEach(this::requireStillLoading);
      kept().forEach(this::drop);
      dropWorkTables(tables, stopped);
      rejects = session.ledger().history().deleteRejects(job.name(), schemas.live(), 0);
    }
    return new PruneResult(job.name(), dropped, rejects, warnings);
  }

  private Map<String, List<String>> kept() {
    return session.ledger().generations().oldOfJob(job.name(), schemas.live());
  }

  /** The ledger also knows the tables that have been taken out of the job file. */
  private List<String> tablesOfJob() {
    List<String> tables =
        new ArrayList<>(session.ledger().generations().liveOfJob(job.name(), schemas.live()));
    job.tables().forEach(table -> tables.add(table.name()));
    kept().values().forEach(tables::addAll);
    return tables;
  }

  /**
   * A run that stopped while it was loading has no use for the old tables, and stays resumable. A
   * rollback needs them, and a publish may have set them aside or written undo tables.
   */
  private void requireStillLoading(Run stopped) {
    // A workflow's run may only seem dead. Holding this lock keeps it from publishing meanwhile.
    session.locks().lock(RunLocks.control(stopped));
    if (session.ledger().tables(stopped).all().stream()
        .allMatch(table -> table.stage() == TableState.VERIFIED)) {
      throw ErrorCode.RUN_IN_PROGRESS.exception(
          "Run %s of job %s is unfinished, and may need the old tables. Use `swapload resume` or"
              + " `swapload abort` first.",
          stopped.id(), stopped.job());
    }
    warnings.add(
        "Run %s of job %s is unfinished, and its import tables stay. `swapload abort` drops them."
            .formatted(stopped.id(), stopped.job()));
  }

  private void drop(String schema, List<String> recorded) {
    Set<String> existing = session.catalog(schemas).identities(schema, recorded).keySet();
    List<String> own = new ArrayList<>();
    for (String table : recorded.stream().filter(existing::contains).toList()) {
      if (Ownership.find(session, schemas, schema, table).isPresent()) {
        own.add(table);
      } else {
        warnings.add(
            "%s.%s is not the table that swapload put there, so it stays."
                .formatted(schema, table));
      }
    }
    if (!own.isEmpty()) {
      dropWithinBudget(schema, own);
    }
    // The records go last, since a table that has lost its record would be in the next run's way.
    session
        .ledger()
        .generations()
        .forget(
            schema,
            recorded.stream()
                .filter(table -> own.contains(table) || !existing.contains(table))
                .toList());
    own.forEach(table -> dropped.add(schema + "." + table));
  }

  /** A stopped run needs its own work tables for a resume, and drops the others when it ends. */
  private void dropWorkTables(List<String> tables, List<Run> stopped) {
    Set<String> free = new HashSet<>(tables);
    stopped.forEach(run -> run.plan().tableNames().forEach(free::remove));
    try {
      dropped.addAll(
          session.ledger().workTables(schemas.live()).dropUnused(free, services.source()));
    } catch (SwaploadException e) {
      warnings.add("Some tables in source.work_dataset stay until they expire: " + e.getMessage());
    }
  }

  private void dropWithinBudget(String schema, List<String> tables) {
    // An importer drops tables only in its import schema, so this schema is passed as that one.
    Importer importer =
        session.importer(
            new Schemas(schemas.live(), schema, schemas.importing(), schemas.ledger()));
    Duration budget = job.publish().lockBudget();
    Deadline deadline =
        Deadline.after(Collections.min(List.of(job.publish().timeout(), TidyStage.PATIENCE)));
    Optional<String> cause =
        new LockAttempts(
                budget,
                deadline,
                warning ->
                    services.reporter().report(Event.Level.WARNING, job.name(), null, warning))
            .repeat("dropping the old tables", () -> importer.drop(tables, budget));
    if (cause.isPresent()) {
      throw ErrorCode.PUBLISH_BLOCKED.exception(
          "Cannot drop the tables in %s: %s. End that transaction, then prune again.",
          schema, cause.get());
    }
  }
}
