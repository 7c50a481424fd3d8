package dev.swapload.target.database.ledger;

import dev.swapload.error.Failure;
import dev.swapload.run.RunState;
import dev.swapload.stored.Form;
import dev.swapload.stored.PolicyForms;
import dev.swapload.target.database.plan.PlanForms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads and changes one run's row in the ledger. */
public record RunRow(LedgerSql sql, Run run) {

  public void insert(RunOwner owner, boolean noPublish, boolean forced, List<String> warnings) {
    sql.update(
        """
        INSERT INTO $.runs (run_id, job, live_schema, request, execution, state, closed, no_publish,
          forced, started_at, progress_at, plan, warnings)
        VALUES (?, ?, ?, ?, ?, 'RUNNING', false, ?, ?, $now, $now, ?, ?)\
        """,
        run.id(),
        run.job(),
        run.plan().schemas().live(),
        run.request(),
        owner.execution(),
        noPublish,
        forced,
        PlanForms.PLAN.write(run.plan()),
        Form.TEXTS.write(warnings));
  }

  public RunStatus status() {
    // A ledger of format 1 lacks the column, and has no run with such statements.
    String done = statements() == 0 ? "0" : "after_publish_done";
    return sql.first(
            "SELECT state, execution, closed, no_publish, forced, started_at, ended_at, warnings,"
                + " failure, "
                + done
                + " AS done FROM $.runs WHERE run_id = ?",
            this::readStatus,
            run.id())
        .orElseThrow();
  }

  public RunState state() {
    return sql.first(
            "SELECT state FROM $.runs WHERE run_id = ?",
            row -> RunState.valueOf(row.getString(1)),
            run.id())
        .orElseThrow();
  }

  /** Returns false, and changes nothing, if the run is not in state {@code from}. */
  public boolean move(RunState from, RunState to) {
    // A failed run would otherwise seem to have lasted until the next night's run superseded it.
    String end = to == RunState.SUPERSEDED ? "coalesce(ended_at, $now)" : "$now";
    return sql.update(
            "UPDATE $.runs SET state = ?, progress_at = $now, ended_at = "
                + (to.isActive() ? "NULL" : end)
                + " WHERE run_id = ? AND state = ?",
            to.name(),
            run.id(),
            from.name())
        == 1;
  }

  /** Changes nothing if the run is not in state {@code from}, so the first failure is kept. */
  public void fail(RunState from, Failure failure) {
    sql.update(
        "UPDATE $.runs SET state = 'FAILED', ended_at = $now, failure = ? WHERE run_id = ? AND"
            + " state = ?",
        PolicyForms.FAILURE.write(failure),
        run.id(),
        from.name());
  }

  /** Hands a stopped run to a new owner, and stores its plan again. */
  public void reopen(RunOwner owner, boolean noPublish, boolean forced) {
    sql.update(
        """
        UPDATE $.runs SET state = 'RUNNING', plan = ?, execution = ?, no_publish = ?, forced = ?,
          progress_at = $now, ended_at = NULL, failure = NULL,
          paced_until = 0, paused_since = NULL
        WHERE run_id = ?\
        """,
        PlanForms.PLAN.write(run.plan()),
        owner.execution(),
        noPublish,
        forced,
        run.id());
  }

  /**
   * Records how many statements of {@code after_publish} have succeeded. Once all have, it clears
   * any failure, which can only be from an abort that came too late.
   */
  public void noteStatementsDone(int done) {
    sql.update(
        "UPDATE $.runs SET after_publish_done = ?, progress_at = $now"
            + (done == statements() ? ", failure = NULL" : "")
            + " WHERE run_id = ?",
        done,
        run.id());
  }

  /** Stops {@code after_publish} with this failure, unless it has ended or failed already. */
  public void failStatements(Failure failure) {
    sql.update(
        "UPDATE $.runs SET failure = ? WHERE run_id = ? AND state = 'PUBLISHED' AND failure IS NULL"
            + " AND after_publish_done < ?",
        PolicyForms.FAILURE.write(failure),
        run.id(),
        statements());
  }

  /** Hands a published run's {@code after_publish} to a new owner, and stores its plan again. */
  public void reopenStatements(RunOwner owner, int done) {
    sql.update(
        "UPDATE $.runs SET plan = ?, execution = ?, after_publish_done = ?, progress_at = $now,"
            + " failure = NULL WHERE run_id = ?",
        PlanForms.PLAN.write(run.plan()),
        owner.execution(),
        done,
        run.id());
  }

  public void noteProgress() {
    sql.update("UPDATE $.runs SET progress_at = $now WHERE run_id = ?", run.id());
  }

  /** Returns the time since the run or any of its shards last moved, on the server's clock. */
  public Duration sinceProgress() {
    return Duration.ofMillis(
        sql.number(
            """
            SELECT $now - greatest(progress_at,
              (SELECT coalesce(max(s.progress_at), 0) FROM $.shards s WHERE s.run_id = ?))
            FROM $.runs WHERE run_id = ?\
            """,
            run.id(),
            run.id()));
  }

  public void warn(String warning) {
    Set<String> warnings = new LinkedHashSet<>(status().warnings());
    warnings.add(warning);
    sql.update(
        "UPDATE $.runs SET warnings = ? WHERE run_id = ?",
        Form.TEXTS.write(List.copyOf(warnings)),
        run.id());
  }

  public void close() {
    sql.update("UPDATE $.runs SET closed = true WHERE run_id = ?", run.id());
  }

  private int statements() {
    return run.plan().publish().afterPublish().size();
  }

  private RunStatus readStatus(ResultSet row) throws SQLException {
    RunState state = RunState.valueOf(row.getString("state"));
    Long endedAt = LedgerSql.nullableLong(row, "ended_at");
    return new RunStatus(
        state,
        new RunOwner(row.getString("execution")),
        row.getBoolean("closed"),
        row.getBoolean("no_publish"),
        row.getBoolean("forced"),
        Instant.ofEpochMilli(row.getLong("started_at")),
        endedAt == null ? null : Instant.ofEpochMilli(endedAt),
        Form.TEXTS.read(row.getString("warnings")),
        LedgerSql.failure(row),
        state == RunState.PUBLISHED ? statements() - row.getInt("done") : 0);
  }
}
