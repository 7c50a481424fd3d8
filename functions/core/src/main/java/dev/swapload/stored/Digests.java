package dev.swapload.stored;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.job.Backfill;
import dev.swapload.job.Job;
import dev.swapload.job.RunParameters;
import dev.swapload.job.TableSpec;
import dev.swapload.source.ExportQuery;
import dev.swapload.util.Digest;
import dev.swapload.util.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The digests by which a run recognises what an earlier one stored. Changing one would reset
 * watermarks, append batches twice or lose a journal, so StoredFormsTest pins each.
 */
public final class Digests {
  private Digests() {}

  /**
   * Returns a digest that is equal for two runs that were asked for the same rows, apart from the
   * time of day. It leaves out {@code max_rejects}, which a resume reads from the job file again.
   */
  public static String request(Job job, List<TableSpec> tables, RunParameters parameters) {
    Backfill backfill = parameters.backfill();
    JsonNode options = TableForms.TABLE.list().toJson(tables);
    options.forEach(table -> table.withObjectProperty("checks").remove("max_rejects"));
    return of(
        job.source() == null ? null : job.source().identity(),
        PolicyForms.SCHEMAS.toJson(job.target().schemas()),
        options,
        backfill == null
            ? parameters.runDate().toString()
            : Arrays.asList(SourceForms.DAYS.toJson(backfill.days()), backfill.stepDays()),
        new TreeMap<>(parameters.params()));
  }

  /**
   * Returns a digest of what a watermark depends on. A watermark does not hold for the rows of
   * another source, query or set of columns.
   */
  public static String watermarkOrigin(Job job, TableSpec table, RunParameters parameters) {

    return of(
        requireNonNull(job.source()).watermarkIdentity(),
        table.from(),
        table.query(),
        requireNonNull(table.mode().since()).column(),
        ColumnForms.RULES.toJson(table.columns()),
        table.key(),
        table.query() == null ? null : new TreeMap<>(parameters.params()));
  }

  /** Returns a digest of the options that a baseline holds for. The key has the source's names. */
  public static String baselineOptions(
      Job job, TableSpec table, RunParameters parameters, List<String> key) {
    return of(
        job.name(),
        requireNonNull(job.source()).workDataset(),
        TableForms.TABLE.toJson(table),
        key,
        table.query() == null ? null : new TreeMap<>(parameters.params()));
  }

  /** Covers the part of a {@code skip_unchanged} version that is known when a run is planned. */
  public static String plannedVersion(Job job, TableSpec table, @Nullable String sourceVersion) {
    return of(job.name(), TableForms.TABLE.toJson(table), sourceVersion);
  }

  /**
   * Returns a digest that is equal on one day with the same parameters, unless the query asks for
   * the time.
   */
  public static String appendedExport(String job, TableSpec table, RunParameters parameters) {
    String query = table.query();
    boolean timed = query != null && query.toLowerCase(Locale.ROOT).contains("@run_time");
    return of(
        job,
        timed ? parameters.runTime().toString() : parameters.runDate().toString(),
        new TreeMap<>(parameters.params()));
  }

  /** A finished export that the job names is one batch, on whichever day it is read. */
  public static String appendedExport(
      String job, TableSpec table, RunParameters parameters, ExportQuery query) {
    return query instanceof ExportQuery.Copy copy && copy.namedByJob()
        ? of(job, copy.origin())
        : appendedExport(job, table, parameters);
  }

  /** Returns the folders that may hold the job's journal, and first the one that a new job gets. */
  public static List<String> journalFolders(Job job) {
    String prefix = job.staging() + "/" + job.name() + "/journal-";
    return job.target().journalNames().stream()
        .map(name -> prefix + Digest.hex(name).substring(0, 8) + "/")
        .toList();
  }

  private static String of(@Nullable Object... parts) {
    return Digest.hex(Json.write(Arrays.asList(parts)));
  }
}
