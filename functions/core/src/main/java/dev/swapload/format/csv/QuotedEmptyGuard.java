package dev.swapload.format.csv;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.Expected;
import dev.swapload.format.FormatOptions;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Refuses {@code ""} for a text column in a row that quotes every field. A program that quotes even
 * its numbers often writes NULL as {@code ""}, but for other programs that is an empty string.
 */
final class QuotedEmptyGuard {
  private final int[] numbers;
  private final int[] nullableTexts;

  QuotedEmptyGuard(FormatOptions options, CsvColumns columns, Expected expected) {
    boolean settled = options.dialect() != null || options.nullText() != null;
    numbers = fieldsFor(columns, expected, column -> !settled && isNumber(column.type()));
    nullableTexts =
        fieldsFor(
            columns,
            expected,
            column -> column.nullable() && column.type() instanceof TargetType.Text);
  }

  private static boolean isNumber(TargetType type) {
    return type instanceof TargetType.Int
        || type instanceof TargetType.Decimal
        || type instanceof TargetType.Floating;
  }

  private static int[] fieldsFor(
      CsvColumns columns, Expected expected, Predicate<TargetColumn> chosen) {
    List<String> names = expected.wantedNames();
    return IntStream.range(0, columns.list().size())
        .filter(
            column -> {
              String name = columns.list().get(column).name();
              int position = ColumnNames.position(name, names);
              return position >= 0
                  && !expected.ignored().test(name)
                  && chosen.test(expected.wanted().get(position));
            })
        .map(columns::field)
        .toArray();
  }

  void check(CsvFields fields) {
    if (numbers.length == 0 || !fields.isQuoted(numbers[0])) {
      return;
    }
    for (int field : nullableTexts) {
      if (fields.length(field) == 0
          && IntStream.range(0, fields.count()).allMatch(fields::isQuoted)) {
        throw ErrorCode.VALUE_REJECTED.exception(
            "field %d of line %d is \"\" in a row that quotes every field, so it may be NULL or an"
                + " empty string. Set %s to \"\" for NULL, or %s to csv for an empty string.",
            field + 1, fields.line(), CsvOption.NULL, CsvOption.DIALECT);
      }
    }
  }
}
