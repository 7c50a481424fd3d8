package dev.swapload.columns;

import static java.util.Objects.requireNonNull;

import dev.swapload.format.PartitionedReader;
import dev.swapload.format.ShardReader;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.ColumnRule.FixedValue;
import dev.swapload.job.RunParameters;
import dev.swapload.value.LossTally;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TextRowWriter;
import dev.swapload.value.sink.FileColumns;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns that get a {@code value} from the job. Each is read like one more column of the
 * source, so its value is checked and converted as any other is.
 */
public record FixedColumns(ColumnMapping mapping, RunParameters run) {
  /** Returns the source's columns, followed by one for each column that has a {@code value}. */
  public static List<SourceColumn> after(List<SourceColumn> source, ColumnMapping mapping) {
    return Stream.of(
            source.stream(),
            filled(mapping).map(to -> asRead(to.rule())),
            gained(mapping).map(FixedColumns::asCreated))
        .flatMap(columns -> columns)
        .toList();
  }

  /** Returns the reader with the values added to each of its rows. */
  public ShardReader addedTo(ShardReader shard) {
    List<ColumnRule> rules = filled(mapping).map(ColumnMapping.Destination::rule).toList();
    return PartitionedReader.withValues(
        shard,
        rules.stream().map(FixedColumns::asRead).toList(),
        rules.stream().map(this::text).toList());
  }

  /** Throws if a column cannot take its value. */
  public void check() {
    RowWriter discarded = new TextRowWriter("");
    filled(mapping)
        .forEach(
            to ->
                FixedValue.check(
                    text(to.rule()),
                    to.sink(asRead(to.rule()), new LossTally(List.of()), discarded)));
    gained(mapping)
        .forEach(
            rule -> {
              SourceType type = rule.dates().resultOf(asCreated(rule).type());
              FixedValue.check(
                  text(rule),
                  rule.dates()
                      .before(
                          FileColumns.sink(new SourceColumn(rule.name(), type, false), discarded)));
            });
  }

  private String text(ColumnRule rule) {
    return requireNonNull(rule.value()).in(run);
  }

  private static Stream<ColumnMapping.Destination> filled(ColumnMapping mapping) {
    return mapping.destinations().stream().filter(to -> to.rule().value() != null);
  }

  /** An entry of {@code defaults} adds its column only to a table that is created. */
  private static Stream<ColumnRule> gained(ColumnMapping mapping) {
    return mapping.unplacedRules().stream()
        .filter(rule -> rule.value() != null)
        .filter(
            rule ->
                rule.inherited() ? mapping.destinations().isEmpty() : mapping.takesNewColumns());
  }

  /** A constant is read as a CSV field is, in the way that its column asks for. */
  private static SourceColumn asRead(ColumnRule rule) {
    FixedValue value = requireNonNull(rule.value());
    return new SourceColumn(
        rule.sourceName(),
        SourceType.of(value.followsTheRun() ? value.kind() : Kind.UNTYPED),
        false);
  }

  private static SourceColumn asCreated(ColumnRule rule) {
    FixedValue value = requireNonNull(rule.value());
    boolean text = !value.followsTheRun() && (rule.format() != null || rule.bytes() != null);
    return new SourceColumn(
        rule.sourceName(), SourceType.of(text ? Kind.STRING : value.kind()), false);
  }
}
