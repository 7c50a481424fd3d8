package dev.swapload.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aligned columns. A heading that starts with {@code >} aligns its column to the right. */
final class TextTable {
  private final List<String> headings;
  private final List<List<String>> rows = new ArrayList<>();

  TextTable(String... headings) {
    this.headings = List.of(headings);
    rows.add(Stream.of(headings).map(heading -> heading.replace(">", "")).toList());
  }

  void add(@Nullable Object... cells) {
    rows.add(Arrays.stream(cells).map(TextTable::text).toList());
  }

  @Override
  public String toString() {
    String format =
        IntStream.range(0, headings.size()).mapToObj(this::columnFormat).collect(joining("  "));
    return rows.stream()
        .map(row -> format.formatted(row.toArray()).stripTrailing())
        .collect(joining("\n"));
  }

  private String columnFormat(int column) {
    int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    return (headings.get(column).startsWith(">") ? "%" : "%-") + width + "s";
  }

  private static String text(@Nullable Object cell) {
    return cell instanceof Long number ? "%,d".formatted(number) : Objects.toString(cell, "-");
  }
}
