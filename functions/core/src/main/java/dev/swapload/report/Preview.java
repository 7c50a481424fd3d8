package dev.swapload.report;

import dev.swapload.error.Failure;
import dev.swapload.error.Operation;
import dev.swapload.job.DayRange;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} finds, which is public as JSON: docs/reference/commands.md describes it.
 *
 * @param state "ready", or "failed" if there is a problem
 * @param server null unless the target is a database that could be reached
 * @param error the first problem
 */
public record Preview(
    String job,
    String state,
    @Nullable Server server,
    List<Table> tables,
    List<Failure> problems,
    List<String> warnings,
    @Nullable Failure error) {
  /**
   * The target, and how many connections a run needs of those that it has free.
   *
   * @param pauseMillis an estimate of how long the swap keeps readers waiting; zero if there is no
   *     swap
   */
  public record Server(
      String description, int connections, long freeConnections, long pauseMillis) {}

  /**
   * What a run would do with one table.
   *
   * @param action "create", "swap", "change", "skip" or "write"
   * @param diskBytes an estimate of what the target needs beside the live table; zero if unknown
   * @param billedBytes BigQuery's estimate for the export
   */
  public record Table(
      String name,
      String mode,
      String action,
      String source,
      @Nullable DayRange window,
      List<Column> columns,
      List<String> carried,
      long diskBytes,
      long billedBytes) {}

  /**
   * One side is null for a column that the other lacks or leaves out. A new column has no type yet.
   */
  public record Column(
      @Nullable String source,
      @Nullable String sourceType,
      @Nullable String target,
      @Nullable String targetType) {}

  public Preview withProblems(List<Failure> more) {
    return of(
        job,
        server,
        tables,
        Stream.concat(problems.stream(), more.stream()).distinct().toList(),
        warnings);
  }

  public static Preview of(
      String job,
      @Nullable Server server,
      List<Table> tables,
      List<Failure> problems,
      List<String> warnings) {
    List<Failure> advised =
        problems.stream().map(problem -> problem.after(Operation.CHECK)).distinct().toList();
    Failure first = advised.isEmpty() ? null : advised.get(0);
    String state = first == null ? "ready" : "failed";
    return new Preview(job, state, server, tables, advised, warnings, first);
  }
}
