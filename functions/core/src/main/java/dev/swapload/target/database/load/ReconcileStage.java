package dev.swapload.target.database.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.report.Event;
import dev.swapload.source.Export;
import dev.swapload.source.files.ShardListing;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.context.RunLocks;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.ledger.AppendedBatches;
import dev.swapload.target.database.ledger.RejectRows;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the ledger's shards of a table with the store's listing, and seals the table once they
 * agree and all are loaded. The caller holds the control lock.
 */
final class ReconcileStage {
  private final RunContext context;
  private final Run run;
  private final TableStatus status;
  private final TablePlan table;

  ReconcileStage(RunContext context, TableStatus status) {
    this.context = context;
    this.status = status;
    run = context.run();
    table = run.table(status.number());
  }

  /** Returns the failure of a table that has been read to its end, and has too many bad rows. */
  Optional<Failure> run() {
    List<StoredObject> listed = listing();
    Map<String, StoredObject> unknown = new LinkedHashMap<>();
    listed.forEach(object -> unknown.put(object.uri(), object));
    List<Shard> shards = context.shards().ofTable(status.number());
    List<Shard> stale = new ArrayList<>();
    shards.stream()
        .collect(groupingBy(Shard::uri, TreeMap::new, toList()))
        .forEach(
            (uri, parts) -> {
              if (isUpToDate(unknown.get(uri), parts)) {
                unknown.remove(uri);
              } else {
                stale.addAll(parts);
              }
            });
    if (table.export() == null && !shards.isEmpty() && !status.resumed()) {
      requireSameFiles(shards, listed);
    }
    boolean differs = !stale.isEmpty() || !unknown.isEmpty();
    if (differs) {
      adopt(
          stale,
          List.copyOf(unknown.values()),
          new ShardParts(context.store(), run, table, listed));
    }
    if (status.resumed()) {
      context.tables().noteListed(status.number());
    }
    if (differs) {
      return Optional.empty();
    }
    for (Shard shard : shards) {
      if (shard.state() == Shard.State.FAILED) {
        throw requireNonNull(shard.failure()).toException().at("shard " + shard.uri());
      }
    }
    return shards.stream().anyMatch(shard -> shard.state() == Shard.State.PENDING)
        ? Optional.empty()
        : sealUnlessTooManyBad(shards);
  }

  private Optional<Failure> sealUnlessTooManyBad(List<Shard> shards) {
    int number = status.number();
    List<Shard> stopped =
        shards.stream().filter(shard -> shard.state() == Shard.State.STOPPED).toList();
    long bad = shards.stream().mapToLong(Shard::badRows).sum();
    MaxRejects limit = run.plan().maxRejects(number);
    // The limit is about all of the source's rows, and so is what the run reports of its rejects.
    if (bad > 0 && limit != null && status.onlyChanges()) {
      new ComparisonStage(context).fallBack(status, "some of its changed rows are rejected");
      return Optional.empty();
    }
    long allowed =
        bad == 0
            ? 0
            : MaxRejects.allowed(
                limit,
                requireNonNullElseGet(
                    status.sourceRows(), () -> context.shards().countedRows(number)));
    if (bad > allowed) {
      RejectRows rejects = context.ledger().rejects(run);
      List<String> gaps =
          stopped.stream()
              .flatMap(
                  shard ->
                      Stream.ofNullable(shard.failure())
                          .map(gap -> RejectReport.gap(shard.uri(), gap)))
              .toList();
      return Optional.of(
          new RejectReport(
                  bad, rejects.counts(number), rejects.first(number, RejectTally.PLACES), gaps)
              .overLimit(run.plan(), number, allowed)
              .inTable(run.plan().ownerOf(number).name()));
    }
    if (stopped.isEmpty()) {
      seal(shards);
    } else {
      // The table is within its limit after all, since a percentage of all counted rows allows more
      // than the loaders knew, or a shard has been replaced.
      context.inTransaction(() -> stopped.forEach(context.checkpoints()::reopen));
    }
    return Optional.empty();
  }

  private List<StoredObject> listing() {
    Store store = context.store();
    if (table.export() == null) {
      List<StoredObject> files = ShardListing.ofFiles(store, table.files());
      return table.appends() && table.changesInPlace()
          ? AppendedBatches.of(context.ledger(), context.schemas(), table.name())
              .newAmong(files, store)
          : files;
    }
    Export export = ShardLocation.export(run, status);
    List<StoredObject> objects = ExportStage.listShards(store, export);
    long written = requireNonNull(status.sourceFiles());
    // An empty export may report no counts and still write a shard. Its rows are compared later.
    if (objects.size() != written && written != 0) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "the export wrote %s, but %s matches %,d.",
          Spelling.counted(written, "shard"), export.pattern(), objects.size());
    }
    return objects;
  }

  /**
   * Throws if the files changed during the load. Their writer may not be done, so only a user's
   * resume loads them.
   */
  private void requireSameFiles(List<Shard> shards, List<StoredObject> listed) {
    Map<String, Long> before =
        shards.stream()
            .collect(toMap(Shard::uri, shard -> shard.object().generation(), (one, same) -> one));
    Map<String, Long> now =
        listed.stream().collect(toMap(StoredObject::uri, StoredObject::generation));
    Optional<String> changed =
        Stream.concat(before.keySet().stream(), now.keySet().stream())
            .filter(uri -> !Objects.equals(before.get(uri), now.get(uri)))
            .sorted()
            .findFirst();
    if (changed.isPresent()) {
      throw ErrorCode.SHARD_CHANGED.exception(
          "%s was added, changed or removed during the load.%s",
          changed.get(),
          context.run().ifResumable(" Once the files are complete, `swapload resume` loads them."));
    }
  }

  /**
   * Returns whether the ledger's parts cover this version of the file. A part is missing if a
   * process died while deleting them.
   */
  private static boolean isUpToDate(@Nullable StoredObject now, List<Shard> parts) {
    return now != null
        && parts.stream()
            .allMatch(
                part ->
                    part.parts() == parts.size()
                        && part.object().generation() == now.generation()
                        && !isTainted(part));
  }

  /** Returns whether the shard's committed rows came from other bytes than the store now gives. */
  private static boolean isTainted(Shard shard) {
    Failure failure = shard.failure();
    return failure != null
        && failure.code() == ErrorCode.SHARD_CHANGED
        && shard.checkpoint().rows() > 0;
  }

  private void adopt(List<Shard> stale, List<StoredObject> added, ShardParts parts) {
    if (context.builds().existFor(status.number())) {
      restart(stale.isEmpty() ? added.get(0).uri() : stale.get(0).uri());
      return;
    }
    for (Shard shard : stale) {
      context.locks().endHolder(RunLocks.shard(run, shard));
      if (!context.session().transaction(() -> context.shards().deleteIfNothingLoaded(shard))) {
        restart(shard.uri());
        return;
      }
    }
    context.inTransaction(
        () -> context.shards().insert(context.tables().lock(status.number()), added, parts::of));
  }

  /** Empties the whole table, since the rows of one shard cannot be told from the others. */
  private void restart(String changedUri) {
    if (status.restarts() > 0) {
      throw ErrorCode.SHARD_CHANGED.exception(
          "shard %s changed after it was read, and the table's load has been restarted once"
              + " already. Stop whatever is writing to the files.",
          changedUri);
    }
    context.report(
        Event.Level.WARNING,
        status.number(),
        "shard %s changed after it was read; loading the table again".formatted(changedUri));
    TableReset.forSameExport(context, status.number());
  }

  /** Closes the table to loaders: each needs a pending shard, and none can be added from now on. */
  private void seal(List<Shard> shards) {
    long rows = shards.stream().mapToLong(shard -> shard.checkpoint().rows()).sum();
    requireSourcesCount(rows);
    if (table.export() == null && !shards.isEmpty()) {
      LoadedFiles.verify(context, status.number(), shards);
    }
    context.inTransaction(
        () -> {
          if (!context.builds().existFor(status.number())) {
            IndexStage.addBuilds(context, status.number(), rows);
          }
          context.tables().setStage(status.number(), TableState.INDEXING);
        });
    long rejected = shards.stream().mapToLong(Shard::badRows).sum();
    context.report(
        Event.Level.INFO,
        status.number(),
        "loaded %s%s; indexing"
            .formatted(
                Spelling.counted(rows - rejected, "row"),
                rejected == 0 ? "" : " and rejected %,d".formatted(rejected)));
  }

  private void requireSourcesCount(long rows) {
    Long exported = status.sourceRows();
    if (exported != null && exported != rows) {
      throw ErrorCode.COUNT_MISMATCH.exception(
          "the source exported %s, but its shards (%s) hold %,d.",
          Spelling.counted(exported, "row"), ShardLocation.export(run, status).pattern(), rows);
    }
  }
}
