package dev.swapload.testing.google;

import static dev.swapload.testing.google.BigQueryType.BOOLEAN;
import static dev.swapload.testing.google.BigQueryType.DATE;
import static dev.swapload.testing.google.BigQueryType.INTEGER;
import static dev.swapload.testing.google.BigQueryType.INTERVAL;
import static dev.swapload.testing.google.BigQueryType.RANGE;
import static dev.swapload.testing.google.BigQueryType.STRING;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What stands between SELECT and FROM, resolved against the columns of a source. */
final class SelectList {
  private static final Pattern ITEM =
      Pattern.compile(
          "\\G(?:`(?<plain>[^`]+)`(?: AS `(?<alias>[^`]+)`)?"
              + "|CAST\\(`(?<cast>[^`]+)` AS STRING\\) AS `(?<castAlias>[^`]+)`)"
              + "(?:,\\s*(?=.)|\\z)");

  /** The types whose text in Java is also their text in BigQuery. */
  private static final Set<BigQueryType> CASTABLE =
      Set.of(INTERVAL, RANGE, STRING, INTEGER, BOOLEAN, DATE);

  private record Item(int position, BigQueryColumn result, UnaryOperator<Object> convert) {}

  private final List<BigQueryColumn> source;
  private final List<Item> items = new ArrayList<>();

  SelectList(String text, List<BigQueryColumn> source) {
    this.source = source;
    if (text.equals("*")) {
      source.forEach(column -> addColumn(column.name(), column.name()));
      return;
    }
    Matcher item = ITEM.matcher(text);
    for (int end = 0; end < text.length(); end = item.end()) {
      if (!item.find()) {
        throw ApiError.invalidQuery("Syntax error at: " + text.substring(end));
      }
      if (item.group("cast") != null) {
        addCast(item.group("cast"), item.group("castAlias"));
      } else {
        addColumn(item.group("plain"), item.group(item.group("alias") == null ? "plain" : "alias"));
      }
    }
  }

  /** Every column with its mode and precision, which a query would lose. */
  static SelectList asStored(List<BigQueryColumn> source) {
    SelectList list = new SelectList("*", source);
    list.items.replaceAll(
        item -> new Item(item.position(), source.get(item.position()), item.convert()));
    return list;
  }

  List<BigQueryColumn> columns() {
    return items.stream().map(Item::result).toList();
  }

  boolean keepsEveryColumn() {
    return columns().equals(source)
        || columns()
            .equals(source.stream().map(column -> column.selectedAs(column.name())).toList());
  }

  /** The shard that holds these rows of the source. */
  byte[] export(List<? extends List<?>> rows) {
    return AvroExport.of(columns()).bytes(Lists.transform(rows, this::project));
  }

  private List<?> project(List<?> row) {
    return items.stream().map(item -> item.convert().apply(row.get(item.position()))).toList();
  }

  private void addColumn(String name, String alias) {
    int position = position(name);
    add(new Item(position, source.get(position).selectedAs(alias), value -> value));
  }

  private void addCast(String name, String alias) {
    int position = position(name);
    BigQueryColumn column = source.get(position);
    if (column.mode() == BigQueryColumn.Mode.REPEATED || !CASTABLE.contains(column.type())) {
      throw ApiError.invalidQuery(
          "Invalid cast from %s %s to STRING".formatted(column.mode(), column.type()));
    }
    add(
        new Item(
            position,
            BigQueryColumn.column(alias, STRING),
            value -> value == null ? null : value.toString()));
  }

  private void add(Item item) {
    String name = item.result().name();
    if (items.stream().anyMatch(other -> other.result().name().equalsIgnoreCase(name))) {
      throw ApiError.invalidQuery("Duplicate column names in the result: " + name);
    }
    items.add(item);
  }

  private int position(String name) {
    return IntStream.range(0, source.size())
        .filter(position -> source.get(position).name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> ApiError.invalidQuery("Unrecognized name: " + name));
  }
}
