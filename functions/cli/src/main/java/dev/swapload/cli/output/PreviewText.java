package dev.swapload.cli.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.swapload.report.Preview;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** Formats what {@code check} has found, for people. Its problems follow in the log. */
public final class PreviewText {
  private static final int WIDTH = 76;
  private static final int LABEL_WIDTH = 14;

  /** A column that more tables than this have is listed once, with the number of tables. */
  private static final int TABLES_NAMED = 2;

  private PreviewText() {}

  /**
   * Returns a summary that fits a screen however many tables there are, or with {@code verbose} a
   * section for each table.
   */
  public static String of(Preview preview, boolean verbose) {
    List<String> sections =
        new ArrayList<>(
            verbose
                ? preview.tables().stream().map(PreviewText::table).toList()
                : List.of(summary(preview.tables())));
    sections.add(needs(preview));
    String verdict = preview.problems().isEmpty() ? "is ready to run" : "cannot run";
    String more =
        verbose || preview.tables().isEmpty() ? "" : " --verbose shows each table's columns.";
    sections.add("Job %s %s.%s".formatted(preview.job(), verdict, more));
    return sections.stream().filter(section -> !section.isEmpty()).collect(joining("\n\n"));
  }

  /** Names the tables by what would happen to them, and the columns that only one side has. */
  private static String summary(List<Preview.Table> tables) {
    Map<String, List<String>> lists = new LinkedHashMap<>();
    for (Preview.Table table : tables) {
      lists
          .computeIfAbsent(label(table), unused -> new ArrayList<>())
          .add(table.name() + (table.window() == null ? "" : " (" + table.window() + ")"));
    }
    lists.put("Not loaded", columns(tables, (table, column) -> column.target() == null));
    lists.put("No source", columns(tables, (table, column) -> column.source() == null));
    lists.put("New column", columns(tables, PreviewText::isAdded));
    return lists.entrySet().stream()
        .filter(list -> !list.getValue().isEmpty())
        .map(list -> labelled(list.getKey(), ShortLists.names(list.getValue())))
        .collect(joining("\n"));
  }

  private static String label(Preview.Table table) {
    return switch (table.action()) {
      case "create" -> "Create";
      case "swap" -> "Swap";
      case "change" -> StringUtils.capitalize(table.mode());
      case "skip" -> "Unchanged";
      default -> table.mode().equals("replace") ? "Write" : StringUtils.capitalize(table.mode());
    };
  }

  private static boolean isAdded(Preview.Table table, Preview.Column column) {
    return table.action().equals("swap")
        && column.target() != null
        && column.targetType() == null
        && !column.target().startsWith("incoming.");
  }

  /**
   * Lists a column that many tables have only once, and after the rare ones. Otherwise an {@code
   * updated_at} in every table would push the one column that is lost by mistake off the screen.
   */
  private static List<String> columns(
      List<Preview.Table> tables, BiPredicate<Preview.Table, Preview.Column> chosen) {
    Map<String, List<String>> tablesByColumn = new LinkedHashMap<>();
    for (Preview.Table table : tables) {
      for (Preview.Column column : table.columns()) {
        if (chosen.test(table, column)) {
          String name = column.target() != null ? column.target() : requireNonNull(column.source());
          tablesByColumn.computeIfAbsent(name, unused -> new ArrayList<>()).add(table.name());
        }
      }
    }
    return tablesByColumn.entrySet().stream()
        .sorted(Comparator.comparingInt(column -> column.getValue().size()))
        .flatMap(
            column ->
                column.getValue().size() > TABLES_NAMED
                    ? Stream.of(
                        "%s of %,d tables".formatted(column.getKey(), column.getValue().size()))
                    : column.getValue().stream().map(table -> table + "." + column.getKey()))
        .toList();
  }

  private static String labelled(String label, String text) {
    return StringUtils.rightPad(label + ": ", LABEL_WIDTH)
        + WordUtils.wrap(text, WIDTH - LABEL_WIDTH, "\n" + " ".repeat(LABEL_WIDTH), false);
  }

  private static String table(Preview.Table table) {
    String action =
        switch (table.action()) {
          case "create" -> "would be created";
          case "swap" -> "would be swapped";
          case "change" -> "would be changed in place";
          case "skip" -> "is unchanged, and would be skipped";
          default -> "would be written";
        };
    List<String> details = new ArrayList<>(List.of("From " + table.source()));
    if (table.window() != null) {
      details.add("For " + table.window());
    }
    if (table.billedBytes() > 0) {
      details.add("Billed for " + Amounts.bytes(table.billedBytes()));
    }
    TextTable columns = new TextTable("SOURCE", "TYPE", "TARGET", "TYPE");
    for (Preview.Column column : table.columns()) {
      columns.add(
          requireNonNullElse(column.source(), "(none)"),
          requireNonNullElse(column.sourceType(), ""),
          requireNonNullElse(column.target(), "(none)"),
          requireNonNullElse(column.targetType(), ""));
    }
    if (!table.columns().isEmpty()) {
      details.add(columns.toString());
    }
    if (!table.carried().isEmpty()) {
      details.add(
          WordUtils.wrap(
              "Carried over to the new table: " + String.join(", ", table.carried()),
              WIDTH,
              "\n  ",
              false,
              "(?<=,) "));
    }
    String body = String.join("\n", details).indent(2).stripTrailing();
    return "%s (mode %s) %s\n%s".formatted(table.name(), table.mode(), action, body);
  }

  private static String needs(Preview preview) {
    List<String> lines = new ArrayList<>();
    Preview.Server server = preview.server();
    if (server != null) {
      long disk = preview.tables().stream().mapToLong(Preview.Table::diskBytes).sum();
      lines.add(labelled("Server", server.description()));
      lines.add(
          "Connections:  %d needed, %d free"
              .formatted(server.connections(), server.freeConnections()));
      lines.add(
          "Disk:         "
              + (disk == 0
                  ? "unknown until the tables exist"
                  : "about "
                      + Amounts.bytes(disk)
                      + " more, plus WAL or binary log and sort space"));
      if (server.pauseMillis() > 0) {
        lines.add(
            "Pause:        readers wait about %,d ms for the swap".formatted(server.pauseMillis()));
      }
    }
    long billed = preview.tables().stream().mapToLong(Preview.Table::billedBytes).sum();
    if (billed > 0) {
      lines.add("BigQuery:     " + Amounts.bytes(billed) + " billed, as its dry run estimates");
    }
    return String.join("\n", lines);
  }
}
