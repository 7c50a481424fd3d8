package dev.swapload.target.database.ledger;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ledger's row for each build. */
public record Builds(LedgerSql sql, Run run) {
  private static final String PENDING = " FROM $.builds b WHERE run_id = ? AND done = false";
  private static final String ONE = " WHERE run_id = ? AND table_no = ? AND build_no = ?";

  public void insert(int table, int first, int last) {
    sql.update(
        "INSERT INTO $.builds (run_id, table_no, build_no) VALUES "
            + String.join(", ", Collections.nCopies(last - first + 1, "(?, ?, ?)")),
        IntStream.rangeClosed(first, last)
            .boxed()
            .flatMap(build -> Stream.of(run.id(), table, build))
            .toArray());
  }

  public boolean existFor(int table) {
    return sql.number(
            "SELECT count(*) FROM $.builds WHERE run_id = ? AND table_no = ?", run.id(), table)
        > 0;
  }

  /** Returns the unfinished builds of fully loaded tables, largest table first. */
  public List<Build> pending() {
    return pendingOfFirst(run.plan().tables().size());
  }

  /** Returns the unfinished builds of just enough tables to keep all workers busy. */
  public List<Build> next() {
    return pendingOfFirst(run.plan().workers());
  }

  public boolean hasPending(int table) {
    return sql.number("SELECT count(*)" + PENDING + " AND table_no = ?", run.id(), table) > 0;
  }

  /** Returns false if another builder has attempted or done it since it was listed. */
  public boolean beginAttempt(Build build) {
    return sql.update(
            "UPDATE $.builds SET attempts = attempts + 1" + ONE + " AND NOT done AND attempts = ?",
            run.id(),
            build.table(),
            build.number(),
            build.attempts())
        == 1;
  }

  public void markDone(Build build) {
    sql.update("UPDATE $.builds SET done = true" + ONE, run.id(), build.table(), build.number());
  }

  public void forgiveAttempts() {
    sql.update("UPDATE $.builds SET attempts = 0 WHERE run_id = ?", run.id());
  }

  public void deleteAll(int table) {
    sql.update("DELETE FROM $.builds WHERE run_id = ? AND table_no = ?", run.id(), table);
  }

  /**
   * Neither query has a join, since the server's estimates for a new run's rows are far too low.
   */
  private List<Build> pendingOfFirst(int tables) {
    List<Integer> first =
        sql.list(
            "SELECT DISTINCT table_no"
                + PENDING
                + " AND (SELECT stage FROM $.run_tables t WHERE t.run_id = b.run_id AND t.table_no"
                + " = b.table_no) = 'INDEXING' ORDER BY table_no LIMIT ?",
            row -> row.getInt(1),
            run.id(),
            tables);
    return first.isEmpty()
        ? List.of()
        : sql.list(
            "SELECT table_no, build_no, attempts"
                + PENDING
                + " AND table_no IN (NULL"
                + ", ?".repeat(first.size())
                + ") ORDER BY table_no, build_no",
            row -> new Build(row.getInt(1), row.getInt(2), row.getInt(3)),
            Stream.concat(Stream.of(run.id()), first.stream()).toArray());
  }
}
