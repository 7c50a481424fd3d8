package dev.swapload.target.database;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Event;
import dev.swapload.report.RowChanges;
import dev.swapload.report.RunResult;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.engine.UserSession;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.RunOwner;
import dev.swapload.target.database.ledger.RunStatus;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Runs the statements of {@code after_publish}, each on a connection of its own, and counts them in
 * the ledger. A statement cannot commit together with its count, so one that is cut short runs
 * again.
 */
final class AfterPublishStage {
  /** The coordinator's connection to the ledger. */
  interface LedgerConnection {
    /** Does the work, and repeats it through an outage. */
    <T> T call(Function<RunContext, T> work);

    /** Closes the connection until the next call, since the server would close an idle one. */
    void disconnect();
  }

  private final Run run;
  private final List<String> statements;
  private final TimeLimits timeLimits;
  private final long startedAt = System.nanoTime();

  /** The time limit starts now, so the coordinator creates this stage at the start of its call. */
  AfterPublishStage(Run run, TimeLimits timeLimits) {
    this.run = run;
    this.timeLimits = timeLimits;
    statements = run.plan().publish().afterPublish();
  }

  /** Returns the run's result, which says "running" if statements are left for the next call. */
  RunResult run(LedgerConnection ledger) {
    while (ledger.call(context -> context.runRow().status().awaitsStatements())) {
      boolean moved = !timeLimits.lastStart().hasPassed() && runNext(ledger);
      if (!moved) {
        if (timeLimits.end().hasPassed() || timeLimits.lastStart().hasPassed()) {
          return ledger.call(Results::of).withState(RunResult.State.RUNNING, null);
        }
        Deadline.sleep(timeLimits.poll());
      }
    }
    return ledger.call(Results::of);
  }

  /**
   * Lets a published run continue with the job's current statements, from the first one that has
   * been edited or has not succeeded.
   */
  static void reopen(RunContext context, Run resumed, RunOwner owner) {
    List<String> before = context.plan().publish().afterPublish();
    List<String> now = resumed.plan().publish().afterPublish();
    // The server goes on with a dead client's statement.
    endStatement(context);
    int done = before.size() - context.runRow().status().statementsLeft();
    int same = 0;
    while (same < Math.min(done, now.size()) && before.get(same).equals(now.get(same))) {
      same++;
    }
    context.ledger().runRow(resumed).reopenStatements(owner, same);
  }

  /**
   * Stops the statement that is under way, if any, and leaves it and the later ones for {@code
   * resume}.
   */
  static void stop(RunContext context, String whatHappened) {
    RunStatus status = context.runRow().status();
    if (status.statementsLeft() > 0) {
      context.runRow().failStatements(failure(context.run(), status, whatHappened));
      endStatement(context);
    }
  }

  /**
   * Returns a failure for the next statement. The message has the statement's number and not its
   * SQL, which can hold a password.
   */
  static Failure failure(Run run, RunStatus status, String whatHappened) {
    int all = run.plan().publish().afterPublish().size();
    return ErrorCode.AFTER_PUBLISH_FAILED.failure(
        "The tables are live, but statement %d of %d of after_publish %s",
        all - status.statementsLeft() + 1, all, whatHappened);
  }

  /** Returns false if another process is running a statement, or is still tidying up. */
  private boolean runNext(LedgerConnection ledger) {
    try (UserSession user = ledger.call(this::openLocked).orElse(null)) {
      if (user == null) {
        return false;
      }
      RunStatus status = ledger.call(this::statusAfterSkip);
      if (status.awaitsStatements()) {
        ledger.disconnect();
        Optional<String> failed =
            attempt(user, statements.get(statements.size() - status.statementsLeft()));
        ledger.call(context -> record(context, status, failed));
      }
      return true;
    }
  }

  private Optional<UserSession> openLocked(RunContext context) {
    if (context.locks().isHeld(RunLocks.control(run))) {
      return Optional.empty();
    }
    UserSession user = context.session().openAsUser();
    boolean locked = false;
    try {
      locked = user.locks().tryLock(RunLocks.afterPublish(run));
      return locked ? Optional.of(user) : Optional.empty();
    } finally {
      if (!locked) {
        user.close();
      }
    }
  }

  /**
   * Returns the run's status. All statements are skipped if no row has changed and the same
   * statements succeeded after the last publish.
   */
  private RunStatus statusAfterSkip(RunContext context) {
    RunStatus status = context.runRow().status();
    if (!status.awaitsStatements()) {
      return status;
    }
    if (status.statementsLeft() == statements.size()
        && !changedRows(context)
        && ranAfterLastPublish(context)) {
      context.report(Event.Level.INFO, "no table has changed, so after_publish is skipped");
      context.runRow().noteStatementsDone(statements.size());
      return context.runRow().status();
    }
    context.report(
        Event.Level.INFO,
        "after_publish: statement %d of %d"
            .formatted(statements.size() - status.statementsLeft() + 1, statements.size()));
    return status;
  }

  private boolean changedRows(RunContext context) {
    return run.plan().isRollback()
        || context.tables().all().stream()
            .filter(table -> run.table(table.number()).goesLive())
            .anyMatch(
                table -> {
                  RowChanges rows = table.changes();
                  return rows == null || rows.inserted() + rows.updated() + rows.deleted() > 0;
                });
  }

  private boolean ranAfterLastPublish(RunContext context) {
    return context
        .ledger()
        .runs()
        .lastPublishedBesides(run)
        .filter(last -> last.plan().publish().afterPublish().equals(statements))
        .filter(last -> context.ledger().runRow(last).status().statementsLeft() == 0)
        .isPresent();
  }

  /**
   * Returns how the statement failed, if it did. No failure is retried, since it may have taken
   * effect in part.
   */
  private Optional<String> attempt(UserSession user, String statement) {
    Duration limit = timeLimits.timeout();
    CompletableFuture<Boolean> expired = new CompletableFuture<>();
    if (limit != null) {
      CompletableFuture<Void> unused =
          expired
              .completeOnTimeout(
                  true, limit.toNanos() - (System.nanoTime() - startedAt), TimeUnit.NANOSECONDS)
              .thenRunAsync(user::abort);
    }
    try {
      user.run(statement);
      return Optional.empty();
    } catch (SwaploadException e) {
      return Optional.of(
          limit != null && expired.isDone()
              ? "did not finish within the %d minutes that one call of the finalizer has. Set runner: job, which has no such limit."
                  .formatted(limit.toMinutes())
              : "failed: " + e.getMessage());
    } finally {
      expired.cancel(false);
    }
  }

  private boolean record(RunContext context, RunStatus before, Optional<String> failed) {
    if (failed.isEmpty()) {
      context.runRow().noteStatementsDone(statements.size() - before.statementsLeft() + 1);
    } else {
      context.runRow().failStatements(failure(run, before, failed.get()));
      // If only the connection was lost, the server is still at work on the statement.
      context.locks().endHolder(RunLocks.afterPublish(run));
    }
    return true;
  }

  private static void endStatement(RunContext context) {
    String lock = RunLocks.afterPublish(context.run());
    context.locks().seize(lock);
    context.locks().unlock(lock);
  }
}
