package dev.swapload.gcp.bigquery.target;

import static dev.swapload.error.ErrorCode.VALUE_REJECTED;
import static dev.swapload.gcp.bigquery.BigQueryColumns.quote;
import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.StandardSQLTypeName;
import dev.swapload.error.ErrorCode;
import dev.swapload.gcp.bigquery.BigQueryColumns;
import dev.swapload.job.Mode;
import dev.swapload.job.Transform;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportQuery;
import dev.swapload.target.batch.BatchWriter;
import dev.swapload.target.batch.ExportedTable;
import dev.swapload.util.Spelling;
import dev.swapload.value.Loss;
import dev.swapload.value.LossCount;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The GoogleSQL that checks one table's new rows, and brings them into the live table. The live
 * table has the alias {@code _live}, and the new rows have {@code _new}. A column with the name of
 * an alias would be taken for it, so the aliases are unusual.
 */
final class TableStatements {
  /**
   * Rows that must not exist, and what it means if they do.
   *
   * @param noun what the message counts, in the singular
   */
  private record Guard(String rows, ErrorCode code, String noun, String problem) {}

  /** These are the only functions that BigQuery allows in a default and whose result varies. */
  private static final Pattern VARYING =
      Pattern.compile("(?i)\\b(CURRENT_(DATE|TIME)\\w*|GENERATE_UUID|RAND|SESSION_USER)\\b");

  private static final Set<StandardSQLTypeName> NOT_COMPARABLE =
      Set.of(StandardSQLTypeName.JSON, StandardSQLTypeName.GEOGRAPHY, StandardSQLTypeName.STRUCT);

  private final ColumnMatch match;
  private final ExportedTable.Change change;
  private final LiveTable table;
  private final String live;
  private final Rounding rounding;
  private final Rows unrounded;
  private final Rows given;
  private final String rows;
  private final @Nullable Rows keys;
  private final TableWindow window;

  /**
   * Builds the statements for the live table.
   *
   * @param unrounded the loaded or transformed rows, before {@code latest_by} chooses among them
   * @param keys every key of the source, if the rows do not have them all
   */
  TableStatements(
      ColumnMatch match, int number, LiveTable table, Rows unrounded, @Nullable Rows keys) {
    this.match = match;
    this.table = table;
    this.unrounded = unrounded;
    live = table.quotedName();
    rounding = new Rounding(match.table().columns());
    given = rounding.applied(unrounded);
    this.keys = keys == null ? null : rounding.applied(keys);
    change = match.table().change();
    rows = change.latestBy() == null ? given.sql() : latest(change.latestBy());
    window = TableWindow.of(change.window(), number, given.fields()).and(change.where());
  }

  Map<String, ExportQuery.Bound> bounds() {
    return window.bounds();
  }

  BatchWriter.Columns columns() {
    return new BatchWriter.Columns(
        !match.exists(),
        given.names(),
        match.defaulted(given).stream().map(Field::getName).toList(),
        match.added(given).stream().map(Field::getName).toList());
  }

  /** Returns the query whose numbers {@link #judge} takes. */
  String counting() {
    boolean deletes = match.exists() && change.deleteMissing();
    boolean replaces = match.exists() && replaces();
    List<String> counts = new ArrayList<>();
    counts.add(count(given.sql()));
    counts.add(count(rows));
    counts.add(deletes || replaces ? count(live + " AS _live WHERE " + window.sql()) : "0");
    counts.add(deletes ? count(live + " AS _live WHERE NOT " + inSource()) : "0");
    counts.add(keys == null ? "0" : count(keys.sql() + " AS _new WHERE " + inNeitherTable()));
    guards().forEach(guard -> counts.add(count(guard.rows())));
    rounded()
        .forEach(
            column -> counts.add(count(unrounded.sql() + " WHERE " + Rounding.changes(column))));
    return "SELECT " + String.join(",\n", counts);
  }

  /** Throws if the rows cannot be published, and otherwise returns what the job's checks need. */
  BatchWriter.Staged judge(long loaded, List<Long> numbers) {
    Iterator<Long> counts = numbers.iterator();
    long transformed = counts.next();
    long kept = counts.next();
    long before = counts.next();
    long deleted = counts.next();
    long late = counts.next();
    Transform transform = change.transform();
    if (transform != null && !transform.changesRows() && transformed != loaded) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "its transform turned %s into %,d. Look at its joins, or give it changes_rows:"
              + " true.",
          Spelling.counted(loaded, "row"), transformed);
    }
    for (Guard guard : guards()) {
      long count = counts.next();
      if (count > 0) {
        String counted = guard.noun() + (count == 1 ? "" : "s");
        throw guard.code().exception("found %,d %s %s.", count, counted, guard.problem());
      }
    }
    Long read = transform == null && change.latestBy() == null ? null : loaded;
    List<LossCount> losses = new ArrayList<>();
    for (Field column : rounded()) {
      long count = counts.next();
      if (count > 0) {
        losses.add(new LossCount(column.getName(), Loss.ROUND, count));
      }
    }
    long after = replaces() || change.mode() == Mode.SYNC ? kept : before - deleted;
    return new BatchWriter.Staged(
        new BatchWriter.Counts(kept, read, before, after, late), columns(), losses, Instant.now());
  }

  /** Returns a WITH item for the table as the publish would leave it. */
  String afterPublish() {
    String name = quote(match.table().name());
    if (!match.exists() || change.mode() == Mode.REPLACE) {
      return name + " AS " + completed();
    }
    String stays =
        switch (change.mode()) {
          case MERGE, SYNC ->
              "NOT "
                  + hasKey(merged(), "_new")
                  + (change.deleteMissing() ? " AND " + inSource() : "");
          case WINDOW, REPLACE -> "(" + window.sql() + ") IS NOT TRUE";
          case APPEND -> "TRUE";
        };
    return "%s AS (SELECT %s FROM %s UNION ALL SELECT %2$s FROM %s AS _live WHERE %s)"
        .formatted(name, each("%s"), merged(), live, stays);
  }

  /** Returns the statements that must come before the transaction, which cannot hold DDL. */
  List<String> definitions() {
    if (!match.exists()) {
      return List.of(
          "CREATE TABLE IF NOT EXISTS %s AS SELECT * FROM %s WHERE FALSE"
              .formatted(live, given.sql()));
    }
    // BigQuery allows a table only five changes of its metadata in ten seconds, so this is one.
    String added =
        match.added(given).stream()
            .map(
                field ->
                    "ADD COLUMN IF NOT EXISTS " + quote(field.getName()) + " " + Rows.typeOf(field))
            .collect(joining(", "));
    return added.isEmpty() ? List.of() : List.of("ALTER TABLE " + live + " " + added);
  }

  List<String> changes() {
    if (!change.mode().merges()) {
      String insert =
          "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s".formatted(live, each("%s"), rows);
      return replaces() ? List.of(table.clearing(window), insert) : List.of(insert);
    }
    String merge =
        "MERGE INTO %s AS _live USING %s AS _new ON %s WHEN MATCHED%s THEN UPDATE SET %s WHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)"
            .formatted(
                live,
                merged(),
                sameKey(),
                ifDiffering(),
                each("%1$s = _new.%1$s"),
                each("%s"),
                each("_new.%s"));
    return change.deleteMissing()
        ? List.of("DELETE FROM " + live + " _live WHERE NOT " + inSource(), merge)
        : List.of(merge);
  }

  /**
   * Returns a further condition if a column is not compared, so that a row which differs only there
   * stays as it is.
   */
  private String ifDiffering() {
    List<String> compared =
        given.names().stream()
            .filter(name -> match.table().columns().ruleOf(name).compare())
            .toList();
    return compared.size() == given.names().size()
        ? ""
        : compared.stream()
            .map(
                name ->
                    " OR TO_JSON_STRING(_live.%1$s) <> TO_JSON_STRING(_new.%1$s)"
                        .formatted(quote(name)))
            .collect(joining("", " AND (FALSE", ")"));
  }

  private List<Guard> guards() {
    List<Guard> guards = new ArrayList<>();
    if (change.window() != null) {
      String outside = completed() + " AS _live WHERE (" + window.sql() + ") IS NOT TRUE";
      String problem = "outside the window of " + change.window().days();
      String orWhere = change.where() == null ? "" : ", or not matching window.where";
      guards.add(new Guard(outside, VALUE_REJECTED, "row", problem + orWhere));
    }
    if (change.mode().merges()) {
      String nulls = key().stream().map(column -> column + " IS NULL").collect(joining(" OR "));
      String repeats =
          "(SELECT 1 FROM %s GROUP BY %s HAVING COUNT(*) > 1)"
              .formatted(rows, String.join(", ", key()));
      guards.add(
          new Guard(rows + " WHERE " + nulls, VALUE_REJECTED, "row", "with a NULL in the key"));
      guards.add(
          new Guard(
              repeats, ErrorCode.DUPLICATE_KEY, "key", "with more than one row in the source"));
    }
    if (change.mode() == Mode.SYNC && match.exists()) {
      // A MERGE would update each of those rows, and so leave the table with more than its source.
      guards.add(
          new Guard(
              "(SELECT 1 FROM %s AS _live WHERE %s GROUP BY %s HAVING COUNT(*) > 1)"
                  .formatted(live, inSource(), String.join(", ", key())),
              ErrorCode.DUPLICATE_KEY,
              "key",
              "with more than one row in the live table. Delete the extra rows, or run once"
                  + " with mode: replace"));
    }
    for (Field column : Rounding.columnsOf(unrounded)) {
      if (!rounding.isAllowed(column)) {
        String problem =
            "that would be rounded in column \"%1$s\". If that is meant, set columns: {%1$s: {allow: [round]}}"
                .formatted(column.getName());
        guards.add(
            new Guard(
                rows + " WHERE " + Rounding.changes(column), VALUE_REJECTED, "value", problem));
      }
    }
    match.defaulted(given).stream()
        .filter(column -> replaces() && !VARYING.matcher(column.getDefaultValueExpression()).find())
        .forEach(column -> guards.add(overwrittenByDefault(column)));
    return guards;
  }

  /** Returns the columns that may round a value, and whose rounded values are counted. */
  private List<Field> rounded() {
    return Rounding.columnsOf(unrounded).stream().filter(rounding::isAllowed).toList();
  }

  private Guard overwrittenByDefault(Field column) {
    String name = quote(column.getName());
    String constant = "(" + column.getDefaultValueExpression() + ")";
    boolean comparable =
        column.getMode() != Field.Mode.REPEATED
            && !NOT_COMPARABLE.contains(column.getType().getStandardType());
    String differs =
        comparable
            ? name + " <> " + constant
            : "%1$s IS NOT NULL AND TO_JSON_STRING(%1$s) <> TO_JSON_STRING(%2$s)"
                .formatted(name, constant);
    return new Guard(
        live + " AS _live WHERE (" + window.sql() + ") AND " + differs,
        ErrorCode.SCHEMA_MISMATCH,
        "live row",
        "that would get the default in column \"%1$s\", which the source lacks. If that is meant, set columns: {%1$s: {skip: true}}"
            .formatted(column.getName()));
  }

  /**
   * Keeps the latest row of each key. BigQuery sorts NULL last in a descending order. Rows that tie
   * and differ both stay, and the guard on the key then refuses them.
   */
  private String latest(String latestBy) {
    return """
    (SELECT * FROM %1$s AS swapload_row WHERE TRUE
    QUALIFY RANK() OVER (PARTITION BY %2$s ORDER BY %3$s DESC) = 1
    AND ROW_NUMBER() OVER (PARTITION BY TO_JSON_STRING(swapload_row)) = 1)\
    """
        .formatted(given.sql(), String.join(", ", key()), column(latestBy, "latest_by"));
  }

  /** Leaves out each row that would replace a later one, which only a partial export can bring. */
  private String merged() {
    return change.latestBy() == null || !match.table().partial()
        ? rows
        : "(SELECT * FROM %s AS _new WHERE NOT EXISTS (SELECT 1 FROM %s AS _live WHERE %s AND COALESCE(_live.%4$s > _new.%4$s, _live.%4$s IS NOT NULL)))"
            .formatted(rows, live, sameKey(), column(change.latestBy(), "latest_by"));
  }

  private String completed() {
    return match.completed(Rows.of(rows, given.fields())).sql();
  }

  private boolean replaces() {
    return change.mode() == Mode.REPLACE || change.mode() == Mode.WINDOW;
  }

  /** Returns the condition that the source still has the live row's key. */
  private String inSource() {
    return hasKey(keys == null ? given.sql() : keys.sql(), "_new");
  }

  private String inNeitherTable() {
    return "NOT " + hasKey(live, "_live") + " AND NOT " + hasKey(rows, "_live");
  }

  private String hasKey(String table, String alias) {
    return "EXISTS (SELECT 1 FROM %s AS %s WHERE %s)".formatted(table, alias, sameKey());
  }

  private String sameKey() {
    return key().stream().map("_live.%1$s = _new.%1$s"::formatted).collect(joining(" AND "));
  }

  private List<String> key() {
    return change.key().stream().map(name -> column(name, "its key")).toList();
  }

  private String column(String name, String option) {
    return quote(Bounds.named(name, option, new BigQueryColumns(given.fields()).columns()).name());
  }

  /** Lists the loaded columns, with each quoted name put into the template. */
  private String each(String template) {
    return given.names().stream()
        .map(name -> template.formatted(quote(name)))
        .collect(joining(", "));
  }

  private static String count(String from) {
    return "(SELECT COUNT(*) FROM " + from + ")";
  }
}
