package dev.swapload.job;

import dev.swapload.value.ColumnNames;
import dev.swapload.value.Loss;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says which source column goes into which table column.
 *
 * @param missingAsNull whether a nullable column with no default may be absent from the source
 * @param sourceTimezone the zone of the timestamps that have none, unless their column has its own
 */
public record ColumnRules(
    List<ColumnRule> columns,
    NewColumns newColumns,
    boolean missingAsNull,
    @Nullable ZoneId sourceTimezone) {
  public static final ColumnRules DEFAULTS =
      new ColumnRules(List.of(), NewColumns.FAIL, false, null);

  /** What becomes of a source column that the table does not have. */
  public enum NewColumns {
    FAIL,
    ADD,
    IGNORE
  }

  public boolean allowsLoss() {
    return columns.stream().anyMatch(column -> !column.allow().isEmpty());
  }

  public boolean allowsRounding() {
    return columns.stream().anyMatch(column -> column.allow().contains(Loss.ROUND));
  }

  /** Returns the rule for a column, given its name in the table. */
  public ColumnRule ruleOf(String column) {
    int position = ColumnNames.position(column, columns.stream().map(ColumnRule::name).toList());
    return position < 0 ? ColumnRule.plain(column) : columns.get(position);
  }

  /** Returns the table's name for a source column, which is the same unless the job renames it. */
  public String nameOf(String sourceColumn) {
    return columns.stream()
        .filter(rule -> rule.hasOtherSource() && sourceColumn.equalsIgnoreCase(rule.sourceName()))
        .map(ColumnRule::name)
        .findFirst()
        .orElse(sourceColumn);
  }

  public ColumnRules withColumns(List<ColumnRule> others) {
    return new ColumnRules(others, newColumns, missingAsNull, sourceTimezone);
  }

  /** Returns the rules of the columns that get a value from the job. */
  public List<ColumnRule> withValues() {
    return columns.stream().filter(rule -> rule.value() != null).toList();
  }

  /** Returns whether the job gives this column the run's time or date. */
  public boolean followsTheRun(String column) {
    ColumnRule.FixedValue value = ruleOf(column).value();
    return value != null && value.followsTheRun();
  }

  /**
   * Returns whether no column takes this column of the source, so that an export can do without it.
   */
  public boolean leavesOut(String sourceColumn) {
    ColumnRule rule = ruleOf(nameOf(sourceColumn));
    return rule.skip() || rule.value() != null;
  }

  public boolean takesZeroDateAsNull(String sourceColumn) {
    return ruleOf(nameOf(sourceColumn)).allow().contains(Loss.ZERO_DATE_AS_NULL);
  }

  /**
   * Returns the source's names for these columns, apart from those that get a value from the job.
   */
  public List<String> sourceNames(List<String> names) {
    return names.stream()
        .map(this::ruleOf)
        .filter(rule -> rule.value() == null)
        .map(ColumnRule::sourceName)
        .toList();
  }

  /** Returns the time zone for the column's timestamps that have no zone, if the job gives one. */
  public @Nullable ZoneId zoneOf(ColumnRule rule) {
    return rule.timezone() != null ? rule.timezone() : sourceTimezone;
  }
}
