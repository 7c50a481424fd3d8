package dev.swapload.target.database.engine;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a live table demands of each row, beyond the types of its columns. Each list has clauses of
 * ALTER TABLE that give a bare table the same rule.
 *
 * @param triggers the text of the triggers that can change a row before these rules apply; null if
 *     one of them may change a column without naming it
 */
public record RowRules(
    List<String> generatedColumns,
    List<String> checks,
    List<String> partitions,
    @Nullable String triggers) {

  /** Returns all clauses, in an order in which each can use the columns that it needs. */
  public List<String> all() {
    return Stream.of(generatedColumns, checks, partitions).flatMap(List::stream).toList();
  }

  /**
   * Leaves out each clause on a column that a trigger mentions, since the trigger may correct the
   * value before the rule applies.
   */
  public List<String> sparingTriggers(List<String> clauses, List<String> columns) {
    String text = triggers;
    if (text == null) {
      return List.of();
    }
    List<Pattern> mended =
        columns.stream()
            .map(
                column ->
                    Pattern.compile(
                        "(?<![\\w$])" + Pattern.quote(column) + "(?![\\w$])",
                        Pattern.CASE_INSENSITIVE))
            .filter(column -> column.matcher(text).find())
            .toList();
    return clauses.stream()
        .filter(clause -> mended.stream().noneMatch(column -> column.matcher(clause).find()))
        .toList();
  }
}
