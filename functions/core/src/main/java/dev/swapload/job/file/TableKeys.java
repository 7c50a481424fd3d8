package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.DURATION;
import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.SQL;
import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.UNREAD;
import static dev.swapload.job.yaml.ValueType.choice;
import static dev.swapload.job.yaml.ValueType.either;
import static dev.swapload.job.yaml.ValueType.integer;
import static dev.swapload.job.yaml.ValueType.matching;
import static dev.swapload.job.yaml.ValueType.number;
import static dev.swapload.job.yaml.ValueType.scalar;

import dev.swapload.format.Formats;
import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.ColumnRules.NewColumns;
import dev.swapload.job.ExportMethod;
import dev.swapload.job.FileRules.RepeatedRows;
import dev.swapload.job.PathTemplate;
import dev.swapload.job.Split;
import dev.swapload.job.Transform;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.ValueType;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;

/** The keys of a table, which {@code defaults} has too. Those of the modes are in ModeSection. */
final class TableKeys {
  private static final ValueType<PathTemplate> PATH =
      scalar(value -> value.parse(text -> PathTemplate.parse(value.document().base(), text)));
  private static final ValueType<List<String>> COLUMN_NAMES =
      matching("\\P{Cntrl}+", "a column's name")
          .list()
          .refusing(TableKeys::repeats, "names a column twice.");

  private static final Keys WAIT_KEYS = new Keys();
  static final Key<PathTemplate> WAIT_FILE =
      WAIT_KEYS
          .required("file", PATH)
          .means("The path or URI of the file to wait for, such as a `_SUCCESS` marker.");
  static final Key<Duration> WAIT_TIMEOUT =
      WAIT_KEYS
          .required("timeout", DURATION)
          .means("How long to wait for the file before failing with `NO_FILES`.");

  private static final Keys SPLIT_KEYS = new Keys();
  private static final Key<String> SPLIT_COLUMN =
      SPLIT_KEYS
          .required("column", TEXT)
          .means("The integer, date or timestamp column by which the table is divided.");
  private static final Key<String> SPLIT_BY =
      SPLIT_KEYS
          .optional("by", choice(List.of("day")))
          .means("Makes one slice for each day. Give either `by` or `parts`.");
  private static final Key<Integer> SPLIT_PARTS =
      SPLIT_KEYS
          .optional("parts", integer(1, Split.MOST_PARTS))
          .means("Makes this many slices of equal width, up to 4,096.");

  private static final Keys TRANSFORM_KEYS = new Keys();
  private static final Key<String> TRANSFORM_SQL =
      TRANSFORM_KEYS
          .required("sql", SQL)
          .means("The query. It reads the source's rows from the table `incoming`.");
  private static final Key<Boolean> CHANGES_ROWS =
      TRANSFORM_KEYS
          .optional("changes_rows", FLAG, "false")
          .means("`true` lets the query return more or fewer rows than it read.");

  private static final Keys KEYS = new Keys();
  static final Key<YamlValue> FROM =
      KEYS.optional("from", UNREAD)
          .means(
              "The source's table or view to read. In BigQuery: `TABLE`, `DATASET.TABLE` or"
                  + " `PROJECT.DATASET.TABLE`. Default: The table's name.");
  static final Key<String> QUERY =
      KEYS.optional("query", scalar(YamlValue::verbatim).refusing(String::isBlank, "is empty."))
          .means(
              "A query in the source's SQL. `@run_date`, `@run_time` and each `--param` are bound"
                  + " as parameters, never pasted into the text.");
  static final Key<List<PathTemplate>> FILES =
      KEYS.optional(
              "files",
              PATH.list()
                  .refusing(List::isEmpty, "is an empty list. Name at least one file or pattern."))
          .means(
              "The files to load: one [path](job-file.md#paths) or a list. Each is local, `gs://`"
                  + " or `s3://`, and may have wildcards.");
  static final Key<String> FORMAT =
      KEYS.optional("format", choice(Formats.names()))
          .means(
              "The [format](formats.md) of the table's `files`. Default: From the file extension.");
  static final Key<Section> CSV =
      KEYS.optional("csv", CsvSection.KEYS.type())
          .means("Options for reading [CSV files](csv.md#options).");
  static final Key<List<ColumnRule>> COLUMNS =
      KEYS.optional("columns", ColumnsSection.RULES)
          .means(
              "[Options for single columns](columns.md#column-options), by the column's name in the"
                  + " target.");
  static final Key<NewColumns> NEW_COLUMNS =
      KEYS.optional("new_columns", choice(NewColumns.values()), "fail")
          .means("What to do with a source column that the table lacks.");
  static final Key<Boolean> MISSING_AS_NULL =
      KEYS.optional("missing_columns", ColumnsSection.FAIL_OR_NULL, "fail")
          .means("What to do if the source lacks a nullable column that has no default.");
  static final Key<ZoneId> SOURCE_TIMEZONE =
      KEYS.optional("source_timezone", ValueType.ZONE)
          .means(
              "The time zone of all source [timestamps that have no"
                  + " zone](columns.md#timestamps-with-no-time-zone).");
  static final Key<Split> SPLIT =
      KEYS.optional("split", SPLIT_KEYS.type().map(TableKeys::split))
          .means(
              "Reads a table of a source database [in parallel"
                  + " slices](database-sources.md#reading-a-large-table-in-parallel).");
  static final Key<ExportMethod> EXPORT =
      KEYS.optional("export", choice(ExportMethod.values()), "query")
          .means(
              "How BigQuery exports the table. `extract` uses a free [extract"
                  + " job](bigquery.md#extract-jobs), and cannot be combined with `query` or"
                  + " `files`.");
  static final Key<Boolean> SKIP_UNCHANGED =
      KEYS.optional("skip_unchanged", FLAG, "false")
          .means(
              "`true` neither exports nor loads a table whose source [has not"
                  + " changed](bigquery.md#skipping-unchanged-tables) since its last publish.");
  static final Key<Section> CHECKS =
      KEYS.optional("checks", ChecksSection.OF_TABLE.type())
          .means("The [checks](sql.md#checks) that the table must pass before the run publishes.");
  static final Key<Long> EXPECTED_ROWS =
      KEYS.optional("expected_rows", number(0))
          .means(
              "Fails the run unless the source has exactly this many rows. It is short for"
                  + " `checks.expected_rows`.");
  static final Key<MaxRejects> MAX_REJECTS =
      KEYS.optional("max_rejects", ValueType.parsed(MaxRejects::parse))
          .means(
              "Publishes the table without its [bad rows](bad-rows.md) if there are at most this"
                  + " many, such as `100` or `0.1%`. Default: None.");
  static final Key<Boolean> VERIFY_CONTENT =
      KEYS.optional("verify", either("count", "content"), "count")
          .means(
              "`count` compares the row count with the source's. `content` also compares [figures"
                  + " for each column](sql.md#checks), such as sums.");
  static final Key<Transform> TRANSFORM =
      KEYS.optional(
              "transform",
              ValueType.anyOf(
                  TableKeys::transform, List.of(SQL.schema(), TRANSFORM_KEYS.type().schema())))
          .means(
              "A query that [reshapes the loaded rows](sql.md#transforms) in the target. Give the"
                  + " SQL, or a section with `sql`.");
  static final Key<Section> WAIT_FOR =
      KEYS.optional("wait_for", WAIT_KEYS.type())
          .means(
              "Delays the run until [a marker file"
                  + " exists](../guides/scheduling.md#wait-for-late-inputs).");
  static final Key<Boolean> PICK_LATEST =
      KEYS.optional("pick", either("all", "latest"), "all")
          .means("Whether to load all folders that `files` matches, or only the newest by name.");
  static final Key<RepeatedRows> REPEATED_ROWS =
      KEYS.optional("repeated_rows", choice(RepeatedRows.values()), "fail")
          .means(
              "What an append does with a file that [repeats the rows of another"
                  + " file](formats.md#appending-files).");
  static final Key<List<String>> KEY =
      KEYS.optional("key", COLUMN_NAMES)
          .means(
              "The primary key of a created table, such as `id` or `[day, item]`. A merge or a sync"
                  + " matches rows by it.");
  static final Key<List<List<String>>> INDEXES =
      KEYS.optional(
              "indexes",
              COLUMN_NAMES
                  .refusing(List::isEmpty, "has an index with no columns.")
                  .list()
                  .refusing(TableKeys::repeats, "has the same index twice."))
          .means(
              "The secondary indexes of a created table. `[[day, item], shop]` makes two indexes.");

  private static final Keys ALL = new Keys(KEYS, ModeSection.KEYS);
  static final ValueType<Section> TYPE = new ValueType<>(TableKeys::read, ALL.type().schema());

  private TableKeys() {}

  /** Returns those of {@code from}, {@code query} and {@code files} that the section gives. */
  static List<String> origins(Section table) {
    return Stream.of(FROM, QUERY, FILES).filter(table::has).map(Key::name).toList();
  }

  private static Section read(YamlValue value) {
    if (JobKeys.EXCLUDE.in(YamlMapping.ofNames(value)).isPresent()) {
      throw value.fault("has exclude, which belongs beside tables, at the top of the job.");
    }
    Section table = ALL.read(value);
    List<String> origins = origins(table);
    table.refuseIf(origins.size() > 1, "has " + String.join(" and ", origins) + ". Keep only one.");
    Section checks = table.section(CHECKS);
    checks.refuseIf(
        ChecksSection.EXPECTED_ROWS,
        table.has(EXPECTED_ROWS),
        "is also given outside checks. Keep only one.");
    return table;
  }

  private static Split split(Section split) {
    split.refuseIf(
        split.has(SPLIT_BY) == split.has(SPLIT_PARTS),
        "needs either by: day or parts, such as parts: 64.");
    return new Split(split.get(SPLIT_COLUMN), split.orNull(SPLIT_PARTS));
  }

  private static Transform transform(YamlValue value) {
    if (!(value.node() instanceof MappingNode)) {
      return new Transform(SQL.read(value), false);
    }
    Section transform = TRANSFORM_KEYS.read(value);
    return new Transform(transform.get(TRANSFORM_SQL), transform.get(CHANGES_ROWS));
  }

  private static boolean repeats(List<?> items) {
    return Set.copyOf(items).size() < items.size();
  }
}
