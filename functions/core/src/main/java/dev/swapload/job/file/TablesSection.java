package dev.swapload.job.file;

import static dev.swapload.job.file.TableKeys.CSV;
import static dev.swapload.job.file.TableKeys.EXPORT;
import static dev.swapload.job.file.TableKeys.FILES;
import static dev.swapload.job.file.TableKeys.FORMAT;
import static dev.swapload.job.file.TableKeys.FROM;
import static dev.swapload.job.file.TableKeys.INDEXES;
import static dev.swapload.job.file.TableKeys.KEY;
import static dev.swapload.job.file.TableKeys.PICK_LATEST;
import static dev.swapload.job.file.TableKeys.QUERY;
import static dev.swapload.job.file.TableKeys.REPEATED_ROWS;
import static dev.swapload.job.file.TableKeys.SKIP_UNCHANGED;
import static dev.swapload.job.file.TableKeys.SPLIT;
import static dev.swapload.job.file.TableKeys.TRANSFORM;
import static dev.swapload.job.file.TableKeys.WAIT_FILE;
import static dev.swapload.job.file.TableKeys.WAIT_FOR;
import static dev.swapload.job.file.TableKeys.WAIT_TIMEOUT;
import static java.util.Objects.requireNonNull;

import dev.swapload.format.FormatOptions;
import dev.swapload.job.ExportMethod;
import dev.swapload.job.FileRules;
import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.Readiness;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.Wildcard;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.store.Stores;
import dev.swapload.wiring.Provider;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.SourceProvider.Feature;
import dev.swapload.wiring.TargetProvider;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Completes the {@code tables} of a job file from its defaults and its source. */
record TablesSection(
    Section job, TargetSpec target, @Nullable SourceSpec source, boolean hasStaging) {
  List<TableSpec> named() {
    return job.get(JobKeys.TABLES).entrySet().stream()
        .filter(entry -> !entry.getKey().equals(Wildcard.NAME))
        .map(entry -> table(entry.getKey(), entry.getValue()))
        .toList();
  }

  @Nullable Wildcard wildcard() {
    Section own = job.get(JobKeys.TABLES).get(Wildcard.NAME);
    job.refuseIf(JobKeys.EXCLUDE, own == null, "is of use only with \"*\" among the tables.");
    if (own == null) {
      return null;
    }
    if (source == null || !TableKeys.origins(own.over(defaults())).isEmpty()) {
      throw own.fault(
          "stands for the tables of source.url, so the job needs a source, and neither this entry"
              + " nor defaults may have from, query or files.");
    }
    // A mistake in its options must not wait for a run.
    table("any", own);
    Set<String> taken = new HashSet<>();
    String prefix = source.namespace() + ".";
    for (TableSpec table : named()) {
      taken.add(table.name());
      String from = table.from();
      if (from != null) {
        // The source lists its tables without its own dataset or schema.
        taken.add(from.startsWith(prefix) ? from.substring(prefix.length()) : from);
      }
    }
    return new Wildcard(name -> table(name, own), job.list(JobKeys.EXCLUDE), taken);
  }

  private Section defaults() {
    return job.section(JobKeys.DEFAULTS);
  }

  private TableSpec table(String name, Section own) {
    Section defaults = defaults();
    Section options = own.over(defaults);
    // A table's own from, query or files replaces whichever of the three is in the defaults.
    Section origin = TableKeys.origins(own).isEmpty() ? defaults : own;
    boolean exported = !origin.has(FILES);
    own.refuseIf(
        own.has(SPLIT) && !(exported && SourceProvider.allows(source, Feature.SPLIT)),
        "has split, which is for a table that is read from a database. Remove it.");
    if (exported) {
      checkExport(own, origin.has(QUERY));
    } else {
      own.refuseIf(own.has(EXPORT), "has files, which are not exported. Remove export.");
    }
    String from = exported && !origin.has(QUERY) ? from(name, own, origin.orNull(FROM)) : null;

    ModeSpec mode = ModeSection.read(own, defaults, exported);
    boolean filtered = mode.window() != null || mode.since() != null;
    boolean mirrorsSource =
        (mode.mode() == Mode.REPLACE || mode.mode() == Mode.SYNC) && !options.has(TRANSFORM);
    own.refuseIf(
        filtered && own.get(EXPORT) == ExportMethod.EXTRACT,
        "exports only some rows, and export: extract reads a whole table. Give it export: query.");
    own.refuseIf(
        !mirrorsSource && own.get(SKIP_UNCHANGED),
        "has skip_unchanged, which is for mode replace or sync with no transform.");
    own.refuseIf(
        mode.since() != null && options.has(TRANSFORM),
        "has since and a transform, which could change rows that are not exported again.");

    // A format or export method under defaults applies only to the tables that can use it.
    TableSpec table =
        new TableSpec(
            name,
            from,
            origin.orNull(QUERY),
            origin.list(FILES),
            exported
                ? FormatOptions.DEFAULTS
                : CsvSection.read(
                    options.orNull(FORMAT), own.section(CSV).over(defaults.section(CSV))),
            ColumnsSection.read(own, defaults),
            mode,
            options.orNull(TRANSFORM),
            ChecksSection.read(own, defaults, exported),
            readiness(options, exported),
            options.list(KEY),
            options.list(INDEXES),
            options.orNull(SPLIT),
            from == null || filtered ? ExportMethod.QUERY : options.get(EXPORT),
            mirrorsSource && options.get(SKIP_UNCHANGED));
    ModeSpec.Window window = mode.window();
    own.refuseIf(
        window != null && window.days() > 1 && table.columns().followsTheRun(window.column()),
        "gives its window's column the run's date or time, so each run would delete the earlier"
            + " days of the window without reloading them. Give the window days: 1.");
    if (exported) {
      own.refuseIf(
          mode.since() != null && !SourceProvider.allows(source, Feature.SINCE),
          "has since" + lacks() + " Remove it, and the merge takes all rows.");
      own.refuseIf(
          table.checks().content() && !SourceProvider.allows(source, Feature.CONTENT_CHECK),
          "has verify: content" + lacks() + " Remove it. The counts of rows are always verified.");
    }
    TargetProvider.of(target).checkTable(target, table, own.place());
    return table;
  }

  private void checkExport(Section own, boolean hasQuery) {
    if (source == null) {
      throw own.fault("has no files, so the job needs source.url to read it from.");
    }
    SourceProvider provider = SourceProvider.of(source);
    Provider.Kind kind = provider.kind();
    if (!hasStaging) {
      String scheme = kind.stagingScheme();
      String staging =
          scheme == null
              ? "a folder, or " + Stores.forms("BUCKET/PREFIX")
              : scheme + "://BUCKET/PREFIX";
      throw own.fault(
          "is read from %s, so the job needs staging: %s.".formatted(kind.name(), staging));
    }
    own.refuseIf(
        own.has(FORMAT) || own.section(CSV).size() > 0,
        "has format or csv, which apply only to files. Exports are always Avro.");
    own.refuseIf(own.get(PICK_LATEST), "has pick, which applies only to files.");
    own.refuseIf(own.has(REPEATED_ROWS), "has repeated_rows, which applies only to files.");
    Set<Feature> features = provider.features();
    String lacks = lacks();
    own.refuseIf(
        hasQuery && !features.contains(Feature.QUERY),
        "has query"
            + lacks
            + " Name a table in from, and reshape its rows with columns or a transform.");
    own.refuseIf(
        own.has(EXPORT) && !features.contains(Feature.EXPORT_METHOD),
        "has export" + lacks + " Remove it.");
    own.refuseIf(
        own.get(SKIP_UNCHANGED) && !features.contains(Feature.VERSIONS),
        "has skip_unchanged" + lacks + " Remove it.");
    own.refuseIf(
        hasQuery && own.get(EXPORT) == ExportMethod.EXTRACT,
        "has a query, and export: extract reads only a whole table. Give it export: query.");
  }

  private String lacks() {
    return ", which "
        + SourceProvider.of(requireNonNull(source)).kind().name()
        + " as the source does not support.";
  }

  private String from(String name, Section own, @Nullable YamlValue from) {
    SourceSpec spec = requireNonNull(source);
    return from == null ? spec.defaultFrom(name, own.place()) : spec.resolveFrom(from);
  }

  private static Readiness readiness(Section options, boolean exported) {
    Section waitFor = options.section(WAIT_FOR);
    return new Readiness(
        waitFor.orNull(WAIT_FILE),
        waitFor.find(WAIT_TIMEOUT).orElse(Duration.ZERO),
        !exported && options.get(PICK_LATEST),
        exported ? FileRules.RepeatedRows.FAIL : options.get(REPEATED_ROWS));
  }
}
