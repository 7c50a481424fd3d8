package dev.swapload.target.database;

import dev.swapload.error.ErrorCode;
import dev.swapload.report.Rejects;
import dev.swapload.target.database.ledger.History;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the bad rows of a job's run, and writes nothing. */
record RejectsReader(Ledger ledger, String job, String liveSchema) {

  Rejects read(Rejects.Query query) {
    List<Run> runs =
        ledger.schema().exists()
            ? ledger.runs().recent(job, liveSchema, History.KEPT_RUNS)
            : List.of();
    Run run =
        runs.stream()
            .filter(each -> query.run() == null || each.id().equals(query.run()))
            .findFirst()
            .orElseThrow(
                () ->
                    query.run() == null
                        ? ErrorCode.NO_RUN.exception("Job %s has never run.", job)
                        : ErrorCode.INVALID_ARGUMENT.exception(
                            "%s is not among the last %d runs of job %s. `swapload status` lists"
                                + " them.",
                            query.run(), History.KEPT_RUNS, job));
    for (String table : query.tables()) {
      if (!run.plan().tableNames().contains(table)) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "Run %s has no table \"%s\". Leave out --tables, or choose a run with --run.",
            run.id(), table);
      }
    }
    Map<Integer, Long> counts = badRows(run, query);
    List<Rejects.Row> rows = new ArrayList<>();
    counts
        .keySet()
        .forEach(
            table -> rows.addAll(ledger.rejects(run).first(table, query.limit() - rows.size())));
    long rejected = counts.values().stream().mapToLong(Long::longValue).sum();
    List<String> warnings = new ArrayList<>();
    if (rows.size() < rejected) {
      warnings.add(
          "Showing %,d of %s. ".formatted(rows.size(), Spelling.counted(rejected, "row"))
              + (rows.size() == query.limit()
                  ? "Raise --limit to see more."
                  : "The others were only counted, have been pruned, or belong to another database"
                      + " user."));
    }
    if (rejected == 0 && query.run() == null) {
      runs.stream()
          .filter(earlier -> !badRows(earlier, query).isEmpty())
          .findFirst()
          .ifPresent(
              earlier ->
                  warnings.add(
                      "An earlier run has bad rows: give --run " + earlier.id() + " to see them."));
    }
    return new Rejects(job, run.id(), rejected, rows, warnings);
  }

  /** Returns the counts by table number, for the chosen tables that have any. */
  private Map<Integer, Long> badRows(Run run, Rejects.Query query) {
    Map<Integer, Long> counts = new TreeMap<>();
    ledger
        .shards(run)
        .totals()
        .forEach(
            (table, totals) -> {
              if (totals.badRows() > 0
                  && (query.tables().isEmpty()
                      || query.tables().contains(run.plan().ownerOf(table).name()))) {
                counts.put(table, totals.badRows());
              }
            });
    return counts;
  }
}
