package dev.swapload.source.rds;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one database in an export. A complete task can still have left tables out, so a
 * table counts only if its own entry is complete and no warning names it.
 */
public final class ExportedDatabase {
  /**
   * A table that AWS has exported whole.
   *
   * @param folder ends in a slash
   * @param mayBeMysql whether its schema has its database's name, as every MySQL table's has
   */
  record Table(TableEntry entry, String folder, boolean mayBeMysql) {}

  private final FinishedExport export;
  private final String database;
  private final boolean hasSchemas;
  private final String schema;

  /** The keys of these maps are {@code SCHEMA.TABLE}, where MySQL's schema is its database. */
  private final Map<String, List<TableEntry>> entries = new TreeMap<>();

  private final Map<String, Set<String>> reasons = new TreeMap<>();

  /** These are the reasons of the warnings that may concern any table of the schema. */
  private final Set<String> generalReasons = new LinkedHashSet<>();

  /** A null schema stands for {@code public} on PostgreSQL. */
  public ExportedDatabase(FinishedExport export, String database, @Nullable String schema) {
    this.export = export;
    this.database = database;
    hasSchemas =
        (schema != null && !schema.equals(database))
            || Stream.concat(
                    export.entries().stream().map(TableEntry::target),
                    export.warnings().stream().map(warning -> String.valueOf(warning.subject())))
                .flatMap(target -> inDatabase(target).stream())
                .anyMatch(name -> name.contains(".") && !name.startsWith(database + "."));
    this.schema = schema != null ? schema : hasSchemas ? ExportSettings.USUAL_SCHEMA : database;
    for (TableEntry entry : export.entries()) {
      qualified(entry.target())
          .ifPresent(name -> entries.computeIfAbsent(name, unused -> new ArrayList<>()).add(entry));
    }
    export.warnings().forEach(this::add);
  }

  /** Returns the schema's tables, also those that AWS has skipped. Throws if there is none. */
  public List<String> tables() {
    List<String> tables =
        Stream.concat(entries.keySet().stream(), reasons.keySet().stream())
            .filter(name -> name.startsWith(schema + "."))
            .map(name -> name.substring(schema.length() + 1))
            .distinct()
            .sorted()
            .toList();
    if (tables.isEmpty()) {
      throw ErrorCode.EXPORT_FAILED.exception(
          "The export in %s has no table in %s%s. %s",
          export.location().folder(),
          hasSchemas ? database + "." + schema : database,
          saying(generalReasons),
          whatItHas());
    }
    return tables;
  }

  /**
   * Returns the schema's tables that only a folder shows, as when the last list of entries is lost.
   */
  List<String> tablesWithoutEntry(Store store) {
    String start = StringUtils.chop(folderOf(schema + "."));
    Set<String> listed = tables().stream().map(ExportedDatabase::inPath).collect(toSet());
    return store.list(new Glob(start + "*/**")).stream()
        .map(StoredObject::uri)
        .filter(uri -> uri.startsWith(start))
        .map(uri -> StringUtils.substringBefore(uri.substring(start.length()), '/'))
        .distinct()
        .filter(table -> !listed.contains(table))
        .toList();
  }

  /** Throws if the export may lack a table of the schema without naming it. */
  void requireEveryTableListed() {
    if (!generalReasons.isEmpty()) {
      throw incompleteList("has a warning that names no table" + saying(generalReasons));
    }
    export
        .missingEntry()
        .ifPresent(
            number -> {
              throw incompleteList(
                  "lacks the export_tables_info file that starts at entry " + number);
            });
  }

  /** Returns why a table cannot be read from the export, if it cannot. */
  public Optional<String> fault(String from) {
    String name = resolve(from);
    List<TableEntry> own = entries.getOrDefault(name, List.of());
    Set<String> said = reasons.getOrDefault(name, Set.of());
    if (own.isEmpty() && said.isEmpty()) {
      return Optional.of(
          "the export in %s has no entry for %s%s. %s"
              .formatted(
                  export.location().folder(), display(name), saying(generalReasons), whatItHas()));
    }
    Optional<String> unfinished = own.stream().flatMap(entry -> entry.fault().stream()).findFirst();
    if (unfinished.isPresent() || !said.isEmpty()) {
      return Optional.of(
          "AWS did not export %s whole: %s%s. Remove the cause and export again, or leave the table out of the job. If the job uses \"*\", list the table under exclude."
              .formatted(display(name), unfinished.orElse("it was skipped"), saying(said)));
    }
    return entries.keySet().stream()
        .filter(other -> !other.equals(name) && inPath(other).equals(inPath(name)))
        .findFirst()
        .map(
            other ->
                "%s and %s share the folder %s, so their rows cannot be told apart. Rename one, or export it by a task of its own."
                    .formatted(display(name), display(other), folderOf(name)));
  }

  /** Takes {@code TABLE} or {@code SCHEMA.TABLE}, and throws its {@link #fault}. */
  Table table(String from) {
    fault(from)
        .ifPresent(
            fault -> {
              throw ErrorCode.EXPORT_FAILED.exception(fault);
            });
    String name = resolve(from);
    return new Table(
        requireNonNull(entries.get(name)).get(0), folderOf(name), name.startsWith(database + "."));
  }

  FinishedExport export() {
    return export;
  }

  private void add(ExportWarning warning) {
    String subject = warning.subject();
    if (subject == null
        || subject.equals(database)
        || (hasSchemas && subject.equals(database + "." + schema))) {
      generalReasons.add(warning.reason());
      return;
    }
    Optional<String> name = qualified(subject);
    if (name.isEmpty() && warning.skipsTable() && inDatabase(subject).isEmpty()) {
      // The task may name a skipped table without its database.
      name = Optional.of(subject.contains(".") ? subject : schema + "." + subject);
    }
    name.ifPresent(
        table ->
            reasons.computeIfAbsent(table, unused -> new LinkedHashSet<>()).add(warning.reason()));
  }

  /** Returns nothing for a target that is a schema, or is in another database. */
  private Optional<String> qualified(String target) {
    return inDatabase(target)
        .filter(name -> name.contains(".") || !hasSchemas)
        .map(name -> name.contains(".") ? name : database + "." + name);
  }

  private Optional<String> inDatabase(String target) {
    return target.startsWith(database + ".")
        ? Optional.of(target.substring(database.length() + 1))
        : Optional.empty();
  }

  /** A name with a dot states its own schema, unless the usual schema has a table of that name. */
  private String resolve(String from) {
    String usual = schema + "." + from;
    return !from.contains(".") || entries.containsKey(usual) || reasons.containsKey(usual)
        ? usual
        : from;
  }

  private String display(String name) {
    return hasSchemas ? database + "." + name : name;
  }

  private String folderOf(String name) {
    return export.location().folder() + inPath(database) + "/" + inPath(name) + "/";
  }

  /** AWS writes an underscore for each of these characters. */
  private static String inPath(String name) {
    return name.replaceAll("[\\\\`\" ]", "_");
  }

  private String whatItHas() {
    if (entries.isEmpty()) {
      return "Check source.database: the export's databases are %s.".formatted(export.databases());
    }
    List<String> schemas =
        entries.keySet().stream()
            .map(name -> StringUtils.substringBefore(name, '.'))
            .distinct()
            .toList();
    return schemas.contains(schema)
        ? "Check the name, and that the task exported the table: AWS lists only some of those that"
            + " it skips."
        : "Check source.schema: the export's schemas are %s.".formatted(schemas);
  }

  private SwaploadException incompleteList(String problem) {
    return ErrorCode.EXPORT_FAILED.exception(
        "The export in %s %s, so \"*\" could miss a table. Export again, or name the tables in the"
            + " job.",
        export.location().folder(), problem);
  }

  private static String saying(Set<String> reasons) {
    return reasons.isEmpty() ? "" : reasons.stream().collect(joining("; ", " (AWS says: ", ")"));
  }
}
