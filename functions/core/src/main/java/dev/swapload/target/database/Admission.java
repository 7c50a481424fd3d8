package dev.swapload.target.database;

import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.report.Event;
import dev.swapload.run.RunState;
import dev.swapload.target.database.context.Ownership;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunOwner;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.planner.Downstream;
import dev.swapload.target.database.publish.TidyStage;
import java.util.List;

/** Enters a new run in the ledger, once no other run is working on its tables. */
record Admission(Services services, Session session, Job job) {
  /**
   * Takes the admission lock, and throws if a run is at work on these tables. It also finishes a
   * publish that was interrupted after its swap, since those tables may still lack a part of their
   * definition.
   */
  void requireTablesFree(List<String> tables) {
    session.locks().lock(RunLocks.ADMISSION);
    for (Run dead : new ConflictingRuns(services, session).requireAllDead(job, tables)) {
      if (session.ledger().runRow(dead).state() != RunState.RUNNING) {
        tidyStage(dead).finishIfSwapped();
      }
    }
    interruptAfterPublish(tables);
  }

  /** Ends the dead runs on these tables, and puts back whatever they had moved. */
  void supersedeDead(List<String> tables) {
    session.locks().lock(RunLocks.ADMISSION);
    for (Run dead : new ConflictingRuns(services, session).requireAllDead(job, tables)) {
      if (!session.ledger().runRow(dead).state().isFinal()) {
        new RunContext(services, session, dead)
            .report(Event.Level.INFO, "superseding run " + dead.id() + ", which did not finish");
      }
      tidyStage(dead).supersede();
    }
    interruptAfterPublish(tables);
  }

  Run admit(Run run, RunOwner owner, RunOptions options, List<String> warnings) {
    RunContext context = new RunContext(services, session, run);
    if (run.plan().isRollback()) {
      Downstream.require(services, session, run.plan());
    }
    supersedeDead(run.plan().tableNames());
    if (run.plan().isRollback()) {
      Ownership.requireOldNames(session, context.schemas(), run.plan().definitions());
    } else {
      Ownership.requireNames(session, context.schemas(), run.plan().tables());
    }
    session.inTransaction(
        () -> {
          session
              .ledger()
              .runRow(run)
              .insert(owner, options.noPublish(), options.force(), warnings);
          session
              .ledger()
              .tables(run)
              .insert(run.plan().isRollback() ? TableState.VERIFIED : TableState.PLANNED);
        });
    context.report(
        Event.Level.INFO,
        run.plan().isRollback()
            ? "rolling back run " + run.plan().undoes()
            : "began run " + run.id());
    return run;
  }

  /**
   * Stops any {@code after_publish} statement that a dead run has left running on the server, since
   * it must not overlap the next publish.
   */
  private void interruptAfterPublish(List<String> tables) {
    for (Run dead : new ConflictingRuns(services, session).inAfterPublish(job, tables)) {
      AfterPublishStage.stop(new RunContext(services, session, dead), "was interrupted.");
    }
  }

  private TidyStage tidyStage(Run dead) {
    return new TidyStage(new RunContext(services, session, dead), job.source() != null);
  }
}
