package dev.swapload.cli.init;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Engine;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.file.DatabaseUrl;
import dev.swapload.job.file.JobFile;
import dev.swapload.store.Stores;
import dev.swapload.store.Uris;
import dev.swapload.util.Json;
import dev.swapload.wiring.Provider;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.TargetProvider;
import dev.swapload.wiring.builtin.FolderTargetProvider;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The text of a new job file. It never holds a password. */
public final class JobDraft {
  private static final String SOURCE_PASSWORD = "SOURCE_PASSWORD";
  private static final Pattern PASSWORD = Pattern.compile("(://[^:/?]*):[^/?]*@");
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:true|false|null)$)[A-Za-z_/][\\w./*@?=&-]*(?::[\\w./*@?=&-]+)*");

  private static final String INTRODUCTION =
      """
      # A swapload job. `swapload check` shows what a run would do, and
      # `swapload schema` prints a JSON Schema of all keys, for your editor.
      """;
  private static final String TARGET_FROM_VARIABLE =
      """
      target:
        url: ${TARGET_URL}   # postgresql://USER:PASSWORD@HOST/DATABASE, or mysql://
      """;
  private static final String OPTIONS =
      """

      # workers: 4             # how many loads and index builds run in parallel
      # timezone: Asia/Tokyo   # for the run date and for windows; default UTC
      # defaults:              # options that apply to every table
      #   checks: {max_shrink: 50%}

      # The tables are published together, or not at all. Each is replaced whole,
      # unless it has mode: sync, merge, window or append. An existing table keeps
      # its definition. A table that swapload creates gets its key and indexes from
      # this file.
      """;

  private static final String WILDCARD_HINT =
      """
        # "*": {}              # also load every table that the source gains later
      # exclude: [tmp_*]       # tables that "*" leaves out
      """;

  private static final String EXPORT_FROM_VARIABLES =
      """
      export:
        to: ${EXPORT_TO}             # s3://BUCKET/PREFIX, in the source's region
        role: ${EXPORT_ROLE}         # the ARN of the role under which RDS writes there
        kms_key: ${EXPORT_KMS_KEY}   # a key's id or ARN, or alias/NAME
      """
          .indent(2);

  private static final String TASK_HINT =
      """
      # "*" loads every table, since AWS cannot list them without an export. Name
      # tables in its place, and each run exports only those.
      """;

  /** A table with no files is read from the source. */
  public record Table(String name, List<String> files, List<String> key) {}

  private final String source;
  private final @Nullable String target;
  private final @Nullable String staging;
  private final Mode mode;

  /** These are the keys of the source besides its URL and its password. */
  private final Map<String, String> sourceKeys;

  public JobDraft(String source, @Nullable String target, @Nullable String staging) {
    this(source, Map.of(), target, staging, Mode.REPLACE);
  }

  /**
   * With {@code sourceKeys}, a folder becomes the job's source. Without, it holds tables' files.
   */
  public JobDraft(
      String source,
      Map<String, String> sourceKeys,
      @Nullable String target,
      @Nullable String staging,
      Mode mode) {
    if (source.startsWith("jdbc:")) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "init does not read a jdbc: URL. Write source.url and source.driver by hand, with tables:"
              + " {\"*\": {}}.");
    }
    if (source.matches("(?s)[^/]*:[^/].*@.*")) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "A database's URL starts with " + Engine.prefixes() + ".");
    }
    this.source = source;
    this.sourceKeys = new TreeMap<>(sourceKeys);
    this.target = target;
    this.staging = staging;
    this.mode = mode;
  }

  /** Returns a name for the job, taken from the dataset, the database or the folder. */
  public String name() {
    String absolute =
        namesArn()
            ? StringUtils.substringAfterLast(source, ':')
            : source.contains("://")
                ? source
                : Path.of(source).toAbsolutePath().normalize().toString();
    String path = withoutPassword(absolute).replaceFirst("(?s)/*(\\?.*)?$", "");
    String name = StringUtils.strip(FilenameUtils.getName(path).replaceAll("[^\\w-]+", "_"), "_");
    return name.isEmpty() ? "job" : StringUtils.left(name, 63);
  }

  /** Returns the environment variables that the job file reads. */
  public List<String> variables() {
    return Pattern.compile("(?<!\\$)\\$\\{(\\w+)}")
        .matcher(header())
        .results()
        .map(use -> use.group(1))
        .toList();
  }

  /**
   * Parses the job with a stand-in for its tables, which checks the arguments as a job file's keys.
   */
  public Job parse(Map<String, String> environment) {
    String password =
        isDatabase(source)
            ? DatabaseUrl.parse(source, environment.get(SOURCE_PASSWORD), null).password()
            : null;
    Map<String, String> variables =
        Map.ofEntries(
            Map.entry(SOURCE_PASSWORD, requireNonNullElse(password, "")),
            Map.entry("DB_PASSWORD", ""),
            Map.entry("SOURCE_DATABASE", "any"),
            Map.entry("EXPORT_TO", "s3://bucket"),
            Map.entry("EXPORT_ROLE", "arn:aws:iam::000000000000:role/any"),
            Map.entry("EXPORT_KMS_KEY", "any"),
            Map.entry("TARGET_URL", "postgresql://user@host/database"),
            Map.entry("STAGING", stagingScheme().orElse("file") + "://bucket"));
    String yaml =
        header()
            + "defaults: {key: any, mode: "
            + mode.word()
            + "}\ntables: "
            + (readsFiles() ? "{any: {files: any.avro}}" : "{'*': {}}");
    try {
      return JobFile.parse(yaml, "", Path.of("").toAbsolutePath() + "/", variables);
    } catch (SwaploadException e) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          e, "In the job that these arguments give, " + e.getMessage());
    }
  }

  public String text(List<Table> tables) {
    Stream<Table> sorted = tables.stream().sorted(Comparator.comparing(Table::name));
    String entries = sorted.map(JobDraft::entry).collect(joining());
    String hint = namesArn() ? TASK_HINT : readsFiles() ? "" : WILDCARD_HINT;
    String options =
        mode == Mode.REPLACE
            ? OPTIONS
            : OPTIONS.replaceFirst("# (defaults:)(.*\\n)", "$1  $2  mode: " + mode.word() + "\n");
    return INTRODUCTION + header() + options + "tables:\n" + entries + hint;
  }

  private String header() {
    Optional<String> store = stagingScheme();
    // A folder as the target does its own staging.
    boolean toFolder = target != null && new FolderTargetProvider().takes(Uris.scheme(target));
    boolean stages = staging != null || (readsFiles() ? store.isPresent() : !toFolder);
    return "name: "
        + scalar(name())
        + "\n"
        + (readsFiles() ? "" : server("source", source, SOURCE_PASSWORD) + sourceLines())
        + (target == null ? TARGET_FROM_VARIABLE : server("target", target, "DB_PASSWORD"))
        + (stages
            ? "staging: %s   # where exports are written%s\n"
                .formatted(
                    staging != null ? value(staging) : store.isPresent() ? "${STAGING}" : "staging",
                    store.map(scheme -> ", as " + scheme + "://BUCKET/PREFIX").orElse(""))
            : "");
  }

  /** Returns the object store that the source or the target needs the staging to be in. */
  private Optional<String> stagingScheme() {
    return Provider.find(SourceProvider.class, Uris.scheme(source))
        .map(provider -> provider.kind().stagingScheme())
        .or(
            () ->
                Provider.find(TargetProvider.class, requireNonNullElse(target, ""))
                    .map(provider -> provider.kind().stagingScheme()));
  }

  private String sourceLines() {
    return sourceKeys.entrySet().stream()
            .map(key -> "  " + key.getKey() + ": " + value(key.getValue()) + "\n")
            .collect(joining())
        + (namesArn() && !sourceKeys.containsKey("database")
            ? "  database: ${SOURCE_DATABASE}\n"
            : "")
        + (namesArn() ? EXPORT_FROM_VARIABLES : "");
  }

  /** Returns whether the source's URL is a folder, here or in a bucket. */
  public boolean namesFolder() {
    return (!source.contains("://") && !namesArn())
        || source.startsWith("file://")
        || Stores.schemes().contains(Uris.scheme(source));
  }

  private boolean namesArn() {
    return source.startsWith("arn:");
  }

  private boolean readsFiles() {
    return namesFolder() && sourceKeys.isEmpty();
  }

  private static String server(String key, String url, String variable) {
    String password = isDatabase(url) ? "  password: ${" + variable + "}\n" : "";
    return key + ":\n  url: " + value(withoutPassword(url)) + "\n" + password;
  }

  private static String entry(Table table) {
    String files = table.files().size() == 1 ? value(table.files().get(0)) : list(table.files());
    return "  "
        + scalar(table.name())
        + ":\n"
        + (table.files().isEmpty() ? "" : "    files: " + files + "\n")
        + (table.key().isEmpty() ? "" : "    key: " + list(table.key()) + "\n");
  }

  private static boolean isDatabase(String url) {
    return url.contains("://")
        && Engine.ofScheme(StringUtils.substringBefore(url, ":")).isPresent();
  }

  private static String withoutPassword(String url) {
    return isDatabase(url) ? PASSWORD.matcher(url).replaceFirst("$1@") : url;
  }

  private static String list(List<String> items) {
    return items.stream().map(JobDraft::value).collect(joining(", ", "[", "]"));
  }

  /** Escapes "${", which starts a variable in a value but not in a key. */
  private static String value(String text) {
    return scalar(text.replace("${", "$${"));
  }

  /** JSON's strings are YAML's too. */
  private static String scalar(String text) {
    return PLAIN.matcher(text).matches() ? text : Json.write(text);
  }
}
