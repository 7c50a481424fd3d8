package dev.swapload.gcp.bigquery.target;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.HivePartitioningOptions;
import com.google.cloud.bigquery.StandardSQLTypeName;
import dev.swapload.error.ErrorCode;
import dev.swapload.format.Partition;
import dev.swapload.gcp.bigquery.BigQueryColumns;
import dev.swapload.job.ColumnRules;
import dev.swapload.target.batch.ExportedFiles;
import dev.swapload.value.SourceColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Has a load job take columns from the partition folders of a user's files.
 *
 * @param options null if the table takes no column from them
 * @param passedOver the keys that the load adds although the table does not take them
 */
record HiveFolders(
    @Nullable HivePartitioningOptions options, List<Field> taken, Set<String> passedOver) {
  static final HiveFolders NONE = new HiveFolders(null, List.of(), Set.of());

  private static final int MOST_KEYS = 10;
  private static final Set<StandardSQLTypeName> TYPES =
      Set.of(StandardSQLTypeName.STRING, StandardSQLTypeName.INT64, StandardSQLTypeName.DATE);

  /** Google does not document how a load reads an escape, a NULL or an empty value. */
  private static final String PLAIN_VALUE = "=(?!(?:__HIVE_DEFAULT_PARTITION__|NULL)/)[^/%=]+/";

  /** Throws if BigQuery could not give the table a column that the folders hold. */
  static HiveFolders of(ColumnMatch match) {
    ExportedFiles files = match.table().rows();
    ColumnRules rules = match.table().columns();
    boolean takesAll = !match.exists() || match.table().change().transform() != null;
    Map<String, StandardSQLTypeName> wanted = new LinkedHashMap<>();
    for (SourceColumn key : files.folderColumns()) {
      (takesAll ? Optional.of(BigQueryColumns.loadedAs(key)) : match.find(rules.nameOf(key.name())))
          .ifPresent(column -> wanted.put(key.name(), column.getType().getStandardType()));
    }
    if (wanted.isEmpty()) {
      return NONE;
    }
    String firstKey = wanted.keySet().iterator().next();
    String sample = files.files().get(0).object().uri();
    String prefix = sample.substring(0, sample.indexOf("/" + firstKey + "=") + 1);
    List<String> keys = Partition.of("/" + sample.substring(prefix.length())).keys();
    Pattern layout =
        Pattern.compile(
            Pattern.quote(prefix)
                + keys.stream().map(key -> Pattern.quote(key) + PLAIN_VALUE).collect(joining())
                + "[^/]+");
    List<String> notInFiles = files.folderColumns().stream().map(SourceColumn::name).toList();
    Predicate<String> loadable =
        key ->
            key.matches("[A-Za-z_]\\w*") && (notInFiles.contains(key) || rules.ruleOf(key).skip());
    if (keys.size() > MOST_KEYS
        || !keys.containsAll(wanted.keySet())
        || !keys.stream().allMatch(loadable)
        || !TYPES.containsAll(wanted.values())
        || !files.files().stream()
            .allMatch(file -> layout.matcher(file.object().uri()).matches())) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "its partition folders hold %s, which BigQuery cannot be relied on to load. Every file"
              + " must be directly under folders with the same partition keys. A key must be a"
              + " STRING, INT64 or DATE, must not also be a column of the files, and must have no"
              + " NULL or percent-encoded value. Write the column into the files, or leave it out"
              + " with columns: {%s: {skip: true}}.",
          String.join(", ", wanted.keySet()), firstKey);
    }
    String schema = keys.stream().map(key -> declare(key, wanted)).collect(joining("/"));
    return new HiveFolders(
        HivePartitioningOptions.newBuilder()
            .setMode("CUSTOM")
            .setSourceUriPrefix(prefix + schema)
            .build(),
        wanted.entrySet().stream().map(key -> Field.of(key.getKey(), key.getValue())).toList(),
        keys.stream().filter(key -> !wanted.containsKey(key)).collect(toSet()));
  }

  Rows withoutPassedOver(Rows loaded) {
    return new Rows(
        loaded.from(),
        loaded.columns().stream().filter(column -> !passedOver.contains(column.name())).toList());
  }

  private static String declare(String key, Map<String, StandardSQLTypeName> types) {
    StandardSQLTypeName type = types.getOrDefault(key, StandardSQLTypeName.STRING);
    return "{%s:%s}".formatted(key, type == StandardSQLTypeName.INT64 ? "INTEGER" : type.name());
  }
}
