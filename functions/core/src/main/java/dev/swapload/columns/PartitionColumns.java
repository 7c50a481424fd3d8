package dev.swapload.columns;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.Expected;
import dev.swapload.format.Partition;
import dev.swapload.job.ColumnRules;
import dev.swapload.store.StoredObject;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Decides which columns a table takes from the partition folders of its files. */
public final class PartitionColumns {
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private final List<StoredObject> files;
  private final List<Partition> partitions;
  private final List<SourceColumn> columns = new ArrayList<>();

  /** An existing table takes only the partition keys that it has a column for. */
  public PartitionColumns(List<StoredObject> files, ColumnMapping mapping, Expected expected) {
    this.files = files;
    partitions = files.stream().map(file -> Partition.of(file.uri())).toList();
    boolean creates = mapping.destinations().isEmpty();
    Map<String, String> keys = new LinkedHashMap<>();
    partitions.forEach(
        partition -> partition.keys().forEach(key -> keys.putIfAbsent(ColumnNames.key(key), key)));
    for (String key : keys.values()) {
      if (creates && !expected.ignored().test(key)) {
        columns.add(new SourceColumn(key, typeOf(key, mapping.rules()), true));
      } else if (!creates && expected.wants(key)) {
        columns.add(SourceColumn.untyped(key));
      }
    }
  }

  public List<SourceColumn> columns() {
    return columns;
  }

  /**
   * Refuses a file that has neither the folder nor the column, since its rows would get a default.
   *
   * @param columnsOf reads the columns that a file has itself
   */
  public void requireInEveryFile(Function<StoredObject, List<String>> columnsOf) {
    for (SourceColumn column : columns) {
      Optional<StoredObject> outside =
          IntStream.range(0, files.size())
              .filter(at -> !partitions.get(at).has(column.name()) && files.get(at).size() > 0)
              .mapToObj(files::get)
              .findFirst();
      if (outside.isPresent()
          && ColumnNames.position(column.name(), columnsOf.apply(outside.get())) < 0) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "%1$s lies in no %2$s= folder and has no such column, unlike the other files. Move the"
                + " file into such a folder, or set columns: {%2$s: {skip: true}}.",
            outside.get().uri(), column.name());
      }
    }
  }

  /** A key is an integer or a date only if no value would change, as 007 would. Else it is text. */
  private SourceType typeOf(String key, ColumnRules rules) {
    SourceType text = SourceType.of(Kind.STRING);
    List<String> values =
        partitions.stream()
            .flatMap(partition -> partition.valueOf(key).stream())
            .distinct()
            .toList();
    if (values.isEmpty() || !rules.ruleOf(rules.nameOf(key)).dates().resultOf(text).equals(text)) {
      return text;
    }
    if (values.stream().allMatch(INTEGER.asMatchPredicate())) {
      return SourceType.of(Kind.INT64);
    }
    return values.stream().allMatch(PartitionColumns::isDate) ? SourceType.of(Kind.DATE) : text;
  }

  private static boolean isDate(String value) {
    try {
      return DATE.matcher(value).matches() && LocalDate.parse(value).getYear() > 0;
    } catch (DateTimeParseException e) {
      return false;
    }
  }
}
