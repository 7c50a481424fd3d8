package dev.swapload.target.batch;

import dev.swapload.job.RunParameters;
import dev.swapload.run.RunRequest;
import java.util.List;

/**
 * What one run takes to a folder or BigQuery.
 *
 * @param tableNames all the tables that it was asked for
 * @param tables empty until every table is exported
 * @param attempt counts the times that the run was staged, so that each has load jobs of its own
 */
public record ExportedRun(
    String id,
    String job,
    RunParameters parameters,
    List<String> tableNames,
    List<ExportedTable> tables,
    int attempt) {
  private static final String PREVIEW = "check";

  /**
   * Returns the stand-in for a run that {@code check} works with. It exports and stages nothing.
   */
  static ExportedRun preview(RunRequest request) {
    return new ExportedRun(
        PREVIEW, request.job().name(), request.parameters(), request.tableNames(), List.of(), 0);
  }

  static ExportedRun begin(
      String id, String job, RunParameters parameters, List<String> tableNames) {
    return new ExportedRun(id, job, parameters, tableNames, List.of(), 0);
  }

  public boolean isPreview() {
    return id.equals(PREVIEW);
  }

  public ExportedRun with(List<ExportedTable> exported) {
    return new ExportedRun(id, job, parameters, tableNames, exported, attempt);
  }

  ExportedRun nextAttempt() {
    return new ExportedRun(id, job, parameters, tableNames, tables, attempt + 1);
  }
}
