package dev.swapload.run;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.row.ColumnNames;
import dev.swapload.row.Conversions;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.TargetColumn;
import java.util.ArrayList;
import java.util.List;

/** Matches a source's columns to a table's, by name. */
final class ColumnMapping {
  private ColumnMapping() {}

  /** The target of each source column, in the source's order. Reports all differences at once. */
  static List<TargetColumn> match(List<SourceColumn> source, List<TargetColumn> target) {
    List<String> names = target.stream().map(TargetColumn::name).toList();
    List<TargetColumn> matched = new ArrayList<>();
    List<String> differences = new ArrayList<>();
    for (SourceColumn from : source) {
      int position = ColumnNames.position(from.name(), names);
      if (position < 0) {
        differences.add(
            "the source has column \"%s\" and the table does not".formatted(from.name()));
        continue;
      }
      TargetColumn to = target.get(position);
      if (matched.contains(to)) {
        differences.add("two source columns match column \"%s\"".formatted(to.name()));
      } else if (to.fill() == TargetColumn.Fill.GENERATED) {
        differences.add(
            "column \"%s\" is generated, so the source's values cannot be loaded"
                .formatted(to.name()));
      } else {
        Conversions.mismatch(from.type(), to)
            .ifPresent(sentence -> differences.add(sentence.replaceFirst("\\.$", "")));
      }
      matched.add(to);
    }
    for (TargetColumn to : target) {
      if (to.fill() == TargetColumn.Fill.NONE && !matched.contains(to)) {
        differences.add(
            "the source lacks column \"%s\", which has no default".formatted(to.name()));
      }
    }
    if (!differences.isEmpty()) {
      throw new SwaploadException(ErrorCode.SCHEMA_MISMATCH, String.join("; ", differences) + ".");
    }
    return matched;
  }

  static Expected expected(List<SourceColumn> declared, List<TargetColumn> target) {
    return new Expected(
        declared,
        target.stream().filter(column -> column.fill() != TargetColumn.Fill.GENERATED).toList(),
        name -> false);
  }
}
