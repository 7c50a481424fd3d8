package dev.swapload.target.database.planner;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Mode;
import dev.swapload.job.Schemas;
import dev.swapload.run.RunIds;
import dev.swapload.store.LocalStore;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checksums;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.CatalogReader;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.target.database.plan.Baseline;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.UnchangedTable;
import dev.swapload.target.database.publish.SummedColumns;
import dev.swapload.util.Digest;
import dev.swapload.util.Json;
import dev.swapload.value.TargetColumn;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Tells whether a live table holds what its source would give again. Skipping a table by mistake
 * would silently serve stale rows, so whatever is not known counts as a change.
 */
public final class TableVersions {
  /** A version is a digest of 64 characters. */
  private static final int HALF = 32;

  private TableVersions() {}

  /** Returns the live table if it can be skipped. Its rows are read last, since that is slow. */
  static Optional<UnchangedTable> findUnchanged(
      Session session, Schemas schemas, TablePlan table, List<StoredObject> files) {
    if (table.version() == null
        || !(table.definition().exists() || table.changesInPlace())
        || !session.ledger().schema().exists()) {
      return Optional.empty();
    }
    CatalogReader catalog = session.catalog(schemas);
    String name = table.name();
    String version = whole(table.version(), files, catalog.columns(schemas.live(), name));
    return session
        .ledger()
        .generations()
        .find(schemas.live(), name)
        .filter(
            live ->
                live.sourceVersion() != null
                    && live.sourceVersion().startsWith(version.substring(0, HALF)))
        .filter(live -> haveSameBytes(session.ledger(), live.run(), files))
        .filter(live -> hasSameContent(session, schemas, table, live, version))
        .filter(live -> catalog.count(schemas.live(), name) == requireNonNull(live.rows()))
        .map(
            live ->
                new UnchangedTable(
                    table.swaps() ? table.definition() : definitionOf(catalog, name),
                    live.run(),
                    requireNonNull(live.rows()),
                    table.fileRules().movingPath(),
                    table.change().mode()));
  }

  /** A baseline has a checksum of its own, since an import table may have had only the changes. */
  private static boolean hasSameContent(
      Session session, Schemas schemas, TablePlan table, Generation live, String version) {
    Baseline baseline = live.baseline();
    if (baseline == null) {
      return withContent(version, session, schemas, schemas.live(), table)
          .equals(live.sourceVersion());
    }
    SummedColumns columns =
        SummedColumns.of(table, session.catalog(schemas).columns(schemas.live(), table.name()));
    return version.equals(live.sourceVersion())
        && session.sumQueries(schemas).ofLive(table, columns.hashed()).hasRowsOf(baseline.sums());
  }

  /** A table that is changed in place is planned with the definition of its import table. */
  private static TableDefinition definitionOf(CatalogReader catalog, String name) {
    String fingerprint =
        catalog.fingerprints(List.of(name)).getOrDefault(name, TableDefinition.ABSENT);
    return new TableDefinition(name, true, fingerprint, List.of(), List.of(), List.of());
  }

  /**
   * A sync also mends edits of the live table, so the second half of its version is a checksum of
   * the rows. It is recorded for the import table, and a run skips only a live table that has the
   * same.
   */
  private static String withContent(
      String version, Session session, Schemas schemas, String schema, TablePlan table) {
    return table.change().mode() != Mode.SYNC
        ? version
        : version.substring(0, HALF)
            + Digest.hex(session.checkQueries(schemas).checksum(schema, table)).substring(HALF);
  }

  /**
   * Returns the versions by table number. They cover the files that were loaded, which after a
   * resume may differ from the planned ones.
   */
  public static Map<Integer, String> ofImportTables(RunContext context) {
    Run run = context.run();
    Map<Integer, String> versions = new HashMap<>();
    for (int number = 0; number < run.plan().tables().size(); number++) {
      TablePlan table = run.table(number);
      if (table.version() != null) {
        List<StoredObject> files =
            table.export() == null
                ? context.shards().firstParts(number).stream().map(Shard::object).toList()
                : List.of();
        Schemas schemas = context.schemas();
        String version =
            whole(
                table.version(),
                files,
                context
                    .catalog()
                    .columns(table.swaps() ? schemas.importing() : schemas.live(), table.name()));
        boolean hasBaseline =
            run.plan().baselineOf(number) != null
                && context.tables().get(number).nextBaseline() != null;
        versions.put(
            number,
            hasBaseline
                ? version
                : withContent(version, context.session(), schemas, schemas.importing(), table));
      }
    }
    return versions;
  }

  /** Throws if a skipped table was altered or replaced after it was compared. */
  public static void requireStillUnchanged(RunContext context) {
    List<UnchangedTable> skipped = context.plan().unchanged();
    if (skipped.isEmpty()) {
      return;
    }
    Set<String> changed =
        new TreeSet<>(
            context
                .catalog()
                .changedSince(skipped.stream().map(UnchangedTable::definition).toList()));
    for (UnchangedTable table : skipped) {
      if (context
          .generations()
          .find(context.schemas().live(), table.name())
          .filter(live -> live.run().equals(table.publishedBy()))
          .isEmpty()) {
        changed.add(table.name());
      }
    }
    if (!changed.isEmpty()) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "These tables were skipped as unchanged, but have been altered or replaced during the"
              + " run: %s. Start a new run.",
          String.join(", ", changed));
    }
  }

  /**
   * Compares the checksums of local files that may have been rewritten. A rewrite that keeps the
   * size and the modification time does not change a file's generation.
   */
  private static boolean haveSameBytes(Ledger ledger, String runId, List<StoredObject> files) {
    Instant loaded = RunIds.startOf(runId).orElse(Instant.MIN);
    List<StoredObject> suspect =
        files.stream()
            .filter(file -> file.isLocal() && LocalStore.mayHaveChangedSince(file, loaded))
            .toList();
    if (suspect.isEmpty()) {
      return true;
    }
    Map<String, Long> checksums = new HashMap<>();
    ledger
        .runs()
        .shardsLoadedWith(List.of(runId), List.of(suspect.get(0).uri()))
        .forEach(
            shards ->
                shards.forEach(shard -> checksums.put(shard.uri(), shard.checkpoint().crc32c())));
    Store disk = new LocalStore();
    return suspect.stream()
        .allMatch(file -> Objects.equals(checksums.get(file.uri()), Checksums.of(disk, file)));
  }

  private static String whole(
      String planned, List<StoredObject> files, List<TargetColumn> columns) {
    return Digest.hex(
        Json.write(
            List.of(
                planned,
                files.stream().map(file -> file.generation() + " " + file.uri()).sorted().toList(),
                columns.stream()
                    .map(
                        column ->
                            List.of(
                                column.name(),
                                column.declaredType(),
                                column.nullable(),
                                column.fill()))
                    .toList())));
  }
}
