package dev.swapload.source;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.util.List;

/**
 * One request to a service to export several tables as of one instant.
 *
 * @param source the service's name for what it exports
 * @param engine the service's name for the source's engine, which decides how tables are named
 * @param parts the databases, schemas or tables that it exports, or none for the whole source
 * @param folder receives its files and no others, and ends in a slash
 */
public record ExportTask(
    String id, String source, String engine, List<String> parts, String folder) {
  /** Returns the failure of a task whose id belongs to another. */
  public SwaploadException taken() {
    return ErrorCode.EXPORT_FAILED.exception(
        "Export task %s exists already and exports something else, so swapload leaves it alone."
            + " Run `swapload resume`, which starts the task under a new id.",
        id);
  }
}
