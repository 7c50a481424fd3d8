package dev.swapload.cli.output;

import dev.swapload.report.RowChanges;
import dev.swapload.report.RunResult;
import dev.swapload.util.Spelling;
import dev.swapload.value.LossCount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Formats a run's result for people. */
public final class ResultText {
  private ResultText() {}

  static String of(RunResult result, int width) {
    if (result.tables().isEmpty()) {
      return "";
    }
    List<String> notes = notes(result);
    long uncounted =
        result.tables().stream()
            .filter(table -> table.sourceRows() == null && table.shards() > 0)
            .count();
    if (uncounted > 0 && result.error() == null) {
      notes.add(
          "Row counts were not compared for %s, since the source reports none."
              .formatted(Spelling.counted(uncounted, "table")));
    }
    notes.add(tally(result));
    return "\n" + tables(result, width) + "\n\n" + String.join("\n", notes);
  }

  /** Returns a line for each table. Failed tables come last, next to the error. */
  public static String tables(RunResult result, int width) {
    TextTable text =
        new TextTable("TABLE", ">ROWS", ">CHANGE", ">EXPORT", ">LOAD", ">INDEX", "STAGE");
    for (RunResult.Table table :
        result.tables().stream()
            .sorted(Comparator.comparing(table -> failed(result, table)))
            .toList()) {
      text.add(
          table.name(),
          rows(result, table),
          change(table),
          seconds(table, "exporting"),
          seconds(table, "loading"),
          seconds(table, "indexing"),
          (failed(result, table) ? "FAILED" : table.stage())
              + (table.rejected() == 0 ? "" : ", %,d rejected".formatted(table.rejected())));
    }
    return text.within(width);
  }

  /**
   * Returns null for the rollback of a change in place, which neither loads nor counts the table.
   */
  static @Nullable Long rows(RunResult result, RunResult.Table table) {
    return result.state() == RunResult.State.ROLLED_BACK && table.changes() != null
        ? null
        : table.rows();
  }

  /** Returns the rows of all tables, or null if none of them has a count. */
  public static @Nullable Long rows(RunResult result) {
    boolean uncounted =
        !result.tables().isEmpty()
            && result.tables().stream().allMatch(table -> rows(result, table) == null);
    return uncounted ? null : result.loadedRows();
  }

  /** Returns how many rows the table gains or loses, where that is known. */
  static String change(RunResult.Table table) {
    Long previous = table.previousRows();
    if (table.created()) {
      return "new";
    }
    RowChanges changes = table.changes();
    if (changes != null) {
      return "%+,d".formatted(changes.inserted() - changes.deleted());
    }
    // The other modes load only a part of the table, so their counts say nothing of its size.
    boolean comparable =
        List.of("replace", "sync").contains(table.mode())
            && List.of("verified", "indexing").contains(table.stage());
    return previous != null && comparable ? "%+,d".formatted(table.rows() - previous) : "-";
  }

  static boolean failed(RunResult result, RunResult.Table table) {
    return result.error() != null && result.error().tables().contains(table.name());
  }

  private static String seconds(RunResult.Table table, String stage) {
    return table.stages().stream()
        .filter(span -> span.stage().equals(stage))
        .map(span -> "%.1fs".formatted(span.seconds()))
        .findFirst()
        .orElse("-");
  }

  /** Says how a sync with {@code work_dataset} was compared, and why. */
  public static Optional<String> comparison(RunResult.Table table) {
    RunResult.Compared compared = table.comparison();
    if (compared == null) {
      return Optional.empty();
    }
    Long rows = compared.exportedRows();
    String exported = rows == null ? "" : ", and exported " + Spelling.counted(rows, "row");
    return Optional.of(
        compared.reason() == null
            ? "%s: BigQuery found the changes%s.".formatted(table.name(), exported)
            : "%s: compared in full, since %s.".formatted(table.name(), compared.reason()));
  }

  /** Returns a sentence for each change in place, new column and allowed loss of the run. */
  public static List<String> notes(RunResult result) {
    List<String> notes = new ArrayList<>();
    result.tables().forEach(table -> addNotes(table, notes));
    return notes;
  }

  private static void addNotes(RunResult.Table table, List<String> notes) {
    comparison(table).ifPresent(notes::add);

    Long read = table.readRows();
    if (read != null && read != table.rows()) {
      notes.add(
          "%s: its transform or latest_by turned %s into %,d."
              .formatted(table.name(), Spelling.counted(read, "row"), table.rows()));
    }
    RowChanges rows = table.changes();
    if (rows != null && rows.cascaded() > 0) {
      notes.add(
          "%s: foreign keys deleted or changed %s."
              .formatted(table.name(), Spelling.counted(rows.cascaded(), "other row")));
    }
    if (rows != null) {
      String days = table.window() == null ? "" : ", for " + table.window();
      notes.add(
          "%s: %,d inserted, %,d updated, %,d deleted%s."
              .formatted(table.name(), rows.inserted(), rows.updated(), rows.deleted(), days));
    }
    table
        .addedColumns()
        .forEach(column -> notes.add("%s.%s: a new column.".formatted(table.name(), column)));
    for (LossCount count : table.losses()) {
      String amount = Spelling.counted(count.rows(), "row");
      String loss = count.loss().participle();
      notes.add("%s.%s: %s in %s.".formatted(table.name(), count.column(), loss, amount));
    }
  }

  private static boolean changedNoRow(RunResult.Table table) {
    RowChanges rows = table.changes();
    return rows != null && rows.inserted() + rows.updated() + rows.deleted() == 0;
  }

  private static String tally(RunResult result) {
    long unchanged =
        result.tables().stream().filter(table -> table.stage().equals("unchanged")).count();
    String skipped =
        unchanged == 0 ? "" : " It skipped " + Spelling.counted(unchanged, "unchanged table") + ".";
    String rows = Spelling.counted(result.loadedRows(), "row");
    return switch (result.state()) {
      case PUBLISHED ->
          "Run %s published %s in %s."
                  .formatted(result.run(), rows, Amounts.took(result.duration()))
              + skipped;
      case ROLLED_BACK ->
          result.tables().stream().allMatch(ResultText::changedNoRow)
              ? "Run %s restored nothing, since the last publish had changed no row."
                  .formatted(result.run())
              : "Run %s restored the earlier tables.".formatted(result.run());
      case HELD ->
          "Run %s loaded %s and is held. `swapload resume` publishes it."
              .formatted(result.run(), rows);
      default -> "Run %s: %s.".formatted(result.run(), result.state());
    };
  }
}
