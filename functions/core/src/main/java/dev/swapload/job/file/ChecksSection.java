package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.SQL;
import static dev.swapload.job.yaml.ValueType.matching;
import static dev.swapload.job.yaml.ValueType.number;

import dev.swapload.job.Checks;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the {@code checks} of a job or a table, with {@code expected_rows} and {@code verify}. */
final class ChecksSection {
  static final Keys OF_JOB = new Keys();
  private static final Key<Map<String, String>> QUERIES =
      OF_JOB
          .optional("sql", SQL.byName())
          .means(
              "[Check queries](sql.md#checks) by name. The run fails before it publishes if any of"
                  + " them returns a row.");

  static final Keys OF_TABLE = new Keys(OF_JOB);
  private static final Key<Long> MIN_ROWS =
      OF_TABLE
          .optional("min_rows", number(0))
          .means("Fails the run if the source has fewer rows than this.");
  private static final Key<Integer> MAX_SHRINK =
      OF_TABLE
          .optional(
              "max_shrink",
              matching("(?:100|\\d\\d?)%", "a whole percentage from 0% to 100%")
                  .map(percent -> Integer.valueOf(percent.replace("%", ""))))
          .means(
              "Fails the run if the table would lose more than this percentage of its rows."
                  + " Default: `50%`, for tables of 100 rows or more.");
  static final Key<Long> EXPECTED_ROWS =
      OF_TABLE
          .optional("expected_rows", number(0))
          .means("Fails the run unless the source has exactly this many rows.");

  private ChecksSection() {}

  static Map<String, String> assertions(Section checks) {
    return checks.find(QUERIES).orElse(Map.of());
  }

  static Checks read(Section table, Section defaults, boolean exported) {
    table.refuseIf(
        table.get(TableKeys.VERIFY_CONTENT) && !exported,
        "has verify: content, which needs a source that can be queried, but its rows come from"
            + " files. Remove verify.");
    Section own = table.section(TableKeys.CHECKS);
    Section inherited = defaults.section(TableKeys.CHECKS);
    Map<String, String> assertions = new LinkedHashMap<>(assertions(inherited));
    assertions.putAll(assertions(own));
    return new Checks(
        own.over(inherited).orNull(MIN_ROWS),
        own.over(inherited).orNull(MAX_SHRINK),
        expectedRows(table).or(() -> expectedRows(defaults)).orElse(null),
        assertions,
        exported && table.over(defaults).get(TableKeys.VERIFY_CONTENT),
        table.over(defaults).orNull(TableKeys.MAX_REJECTS));
  }

  private static Optional<Long> expectedRows(Section table) {
    Section checks = table.section(TableKeys.CHECKS);
    return checks.find(EXPECTED_ROWS).or(() -> table.find(TableKeys.EXPECTED_ROWS));
  }
}
