package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.ZONE;
import static dev.swapload.job.yaml.ValueType.choice;
import static dev.swapload.job.yaml.ValueType.either;
import static dev.swapload.job.yaml.ValueType.parsed;

import dev.swapload.job.ColumnRule;
import dev.swapload.job.ColumnRule.FixedValue;
import dev.swapload.job.ColumnRules;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.ValueType;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.value.BytesForm;
import dev.swapload.value.Loss;
import dev.swapload.value.SourceType;
import dev.swapload.value.text.DatePattern;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Reads a table's {@code columns}, {@code new_columns}, {@code missing_columns} and {@code
 * source_timezone}.
 */
final class ColumnsSection {
  private static final Keys KEYS = new Keys();
  private static final Key<String> FROM =
      KEYS.optional("from", TEXT)
          .means("The name of the source column that fills this column, if the names differ.");
  private static final Key<Boolean> SKIP =
      KEYS.optional("skip", FLAG, "false")
          .means("`true` does not load this column, so new rows get its default or NULL.");
  private static final Key<DatePattern> FORMAT =
      KEYS.optional("format", parsed(DatePattern::parse))
          .means(
              "The [pattern](columns.md#date-and-time-formats) of the column's dates or times in"
                  + " the source, such as `%d/%m/%Y`.");
  private static final Key<ZoneId> TIMEZONE =
      KEYS.optional("timezone", ZONE)
          .means("The time zone of the column's source values that have no zone of their own.");
  private static final Key<List<Loss>> ALLOW =
      KEYS.optional("allow", choice(Loss.values()).list())
          .means(
              "The [losses](columns.md#allowing-a-loss) to accept when a value does not fit the"
                  + " column. Give one or a list.");
  private static final Key<BytesForm> BYTES =
      KEYS.optional("bytes", choice(BytesForm.values()))
          .means(
              "The [encoding](columns.md#bytes-and-text) to use when text loads into a binary"
                  + " column, or bytes into a text column.");

  private static final Key<Boolean> COMPARE =
      KEYS.optional("compare", FLAG, "true")
          .means(
              "`false` makes a sync or a merge [ignore this"
                  + " column](modes.md#columns-that-a-trigger-sets) when it decides whether a row"
                  + " has changed.");

  private static final Key<FixedValue> VALUE =
      KEYS.optional("value", ValueType.scalar(ColumnsSection::value))
          .means("A value to load into every row: a constant, `'@run_time'` or `'@run_date'`.");

  static final ValueType<List<ColumnRule>> RULES = KEYS.type().byName().map(ColumnsSection::rules);

  /** YAML takes a bare null for no value at all, so this reads the word from the text. */
  static final ValueType<Boolean> FAIL_OR_NULL =
      ValueType.anyOf(
          value -> {
            boolean isNull = value.spelling().equalsIgnoreCase("null");
            if (!isNull && (value.isAbsent() || !value.text().equals("fail"))) {
              throw value.mustBe("fail or null");
            }
            return isNull;
          },
          List.of(either("fail", "null").schema(), Map.of("type", "null")));

  private ColumnsSection() {}

  /** A table's own entry for a column replaces the whole of the default's. */
  static ColumnRules read(Section table, Section defaults) {
    List<ColumnRule> own = table.list(TableKeys.COLUMNS);
    Stream<ColumnRule> inherited =
        defaults.list(TableKeys.COLUMNS).stream()
            .filter(
                other -> own.stream().noneMatch(rule -> rule.name().equalsIgnoreCase(other.name())))
            .map(ColumnRule::asInherited);
    Section options = table.over(defaults);
    return new ColumnRules(
        Stream.concat(own.stream(), inherited).toList(),
        options.get(TableKeys.NEW_COLUMNS),
        options.get(TableKeys.MISSING_AS_NULL),
        options.orNull(TableKeys.SOURCE_TIMEZONE));
  }

  private static List<ColumnRule> rules(Map<String, Section> columns) {
    Set<String> taken = new HashSet<>();
    for (Section column : columns.values()) {
      column.refuseIf(
          column.has(FROM) && !taken.add(column.get(FROM)),
          "has the same from as another column. A source column can be loaded into only one"
              + " column.");
    }
    return columns.entrySet().stream()
        .map(entry -> rule(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static ColumnRule rule(String name, Section column) {
    DatePattern format = column.orNull(FORMAT);
    column.refuseIf(column.get(SKIP) && column.size() > 1, "is skipped, so it takes no other key.");
    column.refuseIf(
        column.has(TIMEZONE) && format != null && format.kind() == SourceType.Kind.TIME,
        "has a timezone, which needs a date in the format.");
    column.refuseIf(
        column.has(BYTES) && (format != null || column.has(TIMEZONE)),
        "has bytes, so it takes no format or timezone.");
    column.refuseIf(column.has(VALUE) && column.has(FROM), "has value and from. Keep only one.");
    FixedValue value = column.orNull(VALUE);
    // By default the run's date or time is not compared, or every row would differ in every run.
    return new ColumnRule(
        name,
        column.orNull(FROM),
        column.get(SKIP),
        format == null ? null : format.text(),
        column.orNull(TIMEZONE),
        column.list(ALLOW).stream().distinct().sorted().toList(),
        column.orNull(BYTES),
        column.find(COMPARE).orElse(value == null || !value.followsTheRun()),
        value,
        false);
  }

  /** A created column gets the type that YAML sees, so a number in quotes is text. */
  private static FixedValue value(YamlValue value) {
    String text = value.text();
    for (FixedValue ofRun : List.of(FixedValue.RUN_TIME, FixedValue.RUN_DATE)) {
      if (text.equals(ofRun.text())) {
        return ofRun;
      }
    }
    Tag tag = value.node().getTag();
    SourceType.Kind kind = SourceType.Kind.STRING;
    if (tag.equals(Tag.BOOL)) {
      kind = SourceType.Kind.BOOL;
    } else if (tag.equals(Tag.INT) && text.matches("0|-?[1-9]\\d{0,17}")) {
      kind = SourceType.Kind.INT64;
    } else if (tag.equals(Tag.FLOAT) && text.matches("-?\\d{1,7}\\.\\d{1,8}")) {
      kind = SourceType.Kind.FLOAT64;
    }
    return new FixedValue(text, kind);
  }
}
