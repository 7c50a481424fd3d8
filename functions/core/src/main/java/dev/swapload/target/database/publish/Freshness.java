package dev.swapload.target.database.publish;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.swapload.source.ExportQuery;
import dev.swapload.source.files.Fingerprint;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.Shard;
import dev.swapload.target.database.plan.TablePlan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a table's age running when a dated path gave the same files again, or the same finished
 * export was read again, so that {@code status --max-age} sees stale data.
 */
record Freshness(RunContext context) {
  /**
   * Three publishes cover a rollback, the run that it undid, and the run whose rows it brought
   * back.
   */
  private static final int PUBLISHES_COMPARED = 3;

  /**
   * Returns the time that the age counts from, for each of these tables that got no new files. All
   * tables share a few statements, since the application may be waiting.
   */
  Map<Integer, Instant> ofRepeatedFiles(List<Integer> tables) {
    Run run = context.run();
    List<Integer> moving =
        tables.stream().filter(number -> run.table(number).fileRules().movingPath()).toList();
    if (moving.isEmpty()) {
      return Map.of();
    }
    Ledger ledger = context.ledger();
    Map<String, Generation> live =
        ledger
            .generations()
            .findAll(
                context.schemas().live(),
                moving.stream().map(number -> run.table(number).name()).toList());
    Map<Integer, List<Shard>> loaded = ledger.shards(run).firstParts(moving);
    Set<String> earlierRuns =
        new HashSet<>(ledger.generations().publishesBefore(run, PUBLISHES_COMPARED));
    live.values().forEach(generation -> earlierRuns.add(generation.run()));
    Set<Map<String, Long>> earlier =
        ledger
            .runs()
            .shardsLoadedWith(
                earlierRuns, loaded.values().stream().map(shards -> shards.get(0).uri()).toList())
            .stream()
            .map(Freshness::checksums)
            .collect(toSet());
    Set<String> earlierExports =
        moving.stream().anyMatch(number -> run.table(number).export() instanceof ExportQuery.Copy)
            ? ledger.runs().digestsInPlans(earlierRuns)
            : Set.of();
    Map<Integer, Instant> ages = new HashMap<>();
    List<String> reloaded = new ArrayList<>();
    for (int number : moving) {
      TablePlan table = run.table(number);
      Generation before = live.get(table.name());
      List<Shard> shards = loaded.getOrDefault(number, List.of());
      boolean appends = table.appends() && table.changesInPlace();
      if (before == null || before.rows() == null) {
        continue;
      }
      boolean repeated =
          table.export() instanceof ExportQuery.Copy copy
              ? earlierExports.contains(copy.origin())
              : appends ? addNothing(number, shards) : earlier.contains(checksums(shards));
      if (repeated) {
        ages.put(number, before.checkedAt());
        if (!shards.isEmpty()) {
          reloaded.add(table.name());
        }
      }
    }
    if (!reloaded.isEmpty()) {
      ledger
          .runRow(run)
          .warn(
              "These tables got the same files as in an earlier run, so their age in `swapload status` is not reset: %s."
                  .formatted(String.join(", ", reloaded)));
    }
    return ages;
  }

  private boolean addNothing(int number, List<Shard> shards) {
    return shards.stream().allMatch(shard -> shard.checkpoint().rows() == 0)
        && context.shards().fingerprints(number).values().stream()
            .allMatch(Fingerprint::isAllRepeated);
  }

  private static Map<String, Long> checksums(List<Shard> shards) {
    return shards.stream().collect(toMap(Shard::uri, shard -> shard.checkpoint().crc32c()));
  }
}
