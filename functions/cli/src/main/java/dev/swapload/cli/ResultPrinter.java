package dev.swapload.cli;

import dev.swapload.error.Failure;
import dev.swapload.plan.RowChanges;
import dev.swapload.report.RunResult;
import dev.swapload.row.LossCount;
import dev.swapload.util.Json;
import java.util.List;

/** Prints a result, for people or as JSON. Warnings and the error always reach stderr too. */
final class ResultPrinter {
  private final Console console;
  private final boolean json;

  ResultPrinter(Console console, boolean json) {
    this.console = console;
    this.json = json;
  }

  /** Returns the exit status. */
  int print(RunResult result) {
    if (json) {
      console.out().println(Json.write(result));
    } else if (!result.tables().isEmpty()) {
      console
          .out()
          .println(
              "\n" + tables(result.tables()) + "\n\n" + changes(result.tables()) + tally(result));
    }
    result.warnings().forEach(warning -> console.err().println("Warning: " + warning));
    Failure error = result.error();
    if (error == null) {
      return 0;
    }
    console.err().println("Error " + error.code() + ": " + error.message());
    if (error.code().exitStatus() == 1) {
      console.err().println("The live tables are unchanged.");
    }
    return error.code().exitStatus();
  }

  static String tables(List<RunResult.Table> tables) {
    TextTable text = new TextTable("TABLE", ">ROWS", ">SOURCE ROWS", ">SHARDS", "STAGE");
    for (RunResult.Table table : tables) {
      if (isUnchanged(table)) {
        text.add(table.name(), table.rows(), null, null, table.stage());
        continue;
      }
      Object sourceRows = table.sourceRows() == null ? "no count" : table.sourceRows();
      text.add(
          table.name(),
          table.rows(),
          sourceRows,
          (long) table.shards(),
          table.stage() + (table.created() ? " (new table)" : ""));
    }
    return text.toString();
  }

  private static String changes(List<RunResult.Table> tables) {
    StringBuilder text = new StringBuilder();
    for (RunResult.Table table : tables) {
      RowChanges rows = table.changes();
      if (rows != null) {
        text.append(
            "%s: %,d inserted, %,d updated, %,d deleted%s.\n"
                .formatted(
                    table.name(),
                    rows.inserted(),
                    rows.updated(),
                    rows.deleted(),
                    table.window() == null ? "" : ", for " + table.window()));
      }
      table
          .addedColumns()
          .forEach(column -> text.append("%s.%s: a new column.\n".formatted(table.name(), column)));
      for (LossCount count : table.losses()) {
        text.append(
            "%s.%s: %s in %,d %s.\n"
                .formatted(
                    table.name(),
                    count.column(),
                    count.loss().participle(),
                    count.rows(),
                    count.rows() == 1 ? "row" : "rows"));
      }
    }
    return text.toString();
  }

  static long loadedRows(RunResult result) {
    return result.tables().stream()
        .filter(table -> !isUnchanged(table))
        .mapToLong(RunResult.Table::rows)
        .sum();
  }

  private static boolean isUnchanged(RunResult.Table table) {
    return table.stage().equals("unchanged");
  }

  private static String tally(RunResult result) {
    long rows = loadedRows(result);
    long unchanged = result.tables().stream().filter(ResultPrinter::isUnchanged).count();
    String skipped = unchanged == 0 ? "" : " Unchanged tables: %d.".formatted(unchanged);
    return switch (result.state()) {
      case "published" -> "Run %s published %,d rows.".formatted(result.run(), rows) + skipped;
      case "rolled_back" -> "Run %s restored the earlier tables.".formatted(result.run());
      case "held" ->
          "Run %s holds %,d rows. `swapload resume` publishes them.".formatted(result.run(), rows);
      default -> "Run %s: %s.".formatted(result.run(), result.state());
    };
  }
}
