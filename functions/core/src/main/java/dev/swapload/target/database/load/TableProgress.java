package dev.swapload.target.database.load;

import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Event;
import dev.swapload.run.Limits;
import dev.swapload.source.Exports;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.ledger.TableState;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Moves each table of a run through its stages. The caller holds the control lock. */
public final class TableProgress {
  private static final Duration EXPORT_POLL = Duration.ofSeconds(1);
  private static final int QUICK_POLLS = 8;

  /**
   * Progress is noted at most this often within the time that a run may be silent. Each note is a
   * commit, for which MySQL logs the whole plan.
   */
  private static final int NOTES_PER_SILENCE = 20;

  private final Map<Integer, Integer> exportPolls = new HashMap<>();
  private final Map<Integer, Deadline> nextExportPoll = new HashMap<>();

  /** These tables have too many bad rows. The run fails once it has read the others too. */
  private final Map<Integer, Failure> overLimit = new TreeMap<>();

  /** These shards are in the ledger, by the id of their export. */
  private final Map<String, Set<String>> recordedUris = new HashMap<>();

  /**
   * These statuses may be stale, since other processes advance tables too. They only decide when a
   * table's row is read again.
   */
  private final List<TableStatus> lastSeen = new ArrayList<>();

  private final Exports exports;
  private boolean hasSchemas;
  private Deadline nextProgressNote = Deadline.after(Duration.ZERO);

  public TableProgress(Exports exports) {
    this.exports = exports;
  }

  /**
   * Returns whether every table is verified.
   *
   * @param dispatch is called when the first table has shards, to load while the others are
   *     prepared
   */
  public boolean advance(RunContext context, Runnable dispatch) {
    if (lastSeen.isEmpty()) {
      lastSeen.addAll(context.tables().all());
    }
    List<Integer> failing = context.queue().tablesWithFailures();
    Map<TableState, Integer> unfinished = new EnumMap<>(TableState.class);
    for (int number = 0; number < lastSeen.size(); number++) {
      TableStatus seen = lastSeen.get(number);
      // Workers take the tables in order, so a table is not polled while as many unfinished tables
      // as there are workers come before it.
      boolean isInReach = unfinished.getOrDefault(seen.stage(), 0) < context.plan().workers();
      if (isDue(context, seen, failing, isInReach)) {
        moveOn(context, number, failing);
      } else if (!overLimit.containsKey(number)) {
        unfinished.merge(seen.stage(), 1, Integer::sum);
      }
      if (number == 0
          && lastSeen.size() > 1
          && seen.stage() == TableState.PLANNED
          && lastSeen.get(0).stage() == TableState.LOADING) {
        dispatch.run();
      }
    }
    if (!overLimit.isEmpty()
        && lastSeen.stream()
            .allMatch(
                table ->
                    table.stage().compareTo(TableState.LOADING) > 0
                        || overLimit.containsKey(table.number()))) {
      throw Failure.joined(List.copyOf(overLimit.values()), "").toException();
    }
    if (areAllVerified()) {
      Collections.copy(lastSeen, context.tables().all());
    }
    return areAllVerified();
  }

  /** Returns the tables as {@link #advance} left them. */
  public List<TableStatus> lastSeen() {
    return Collections.unmodifiableList(lastSeen);
  }

  private boolean areAllVerified() {
    return lastSeen.stream().allMatch(table -> table.stage() == TableState.VERIFIED);
  }

  private boolean isDue(
      RunContext context, TableStatus table, List<Integer> failing, boolean isInReach) {
    int number = table.number();
    return switch (table.stage()) {
      case PLANNED -> true;
      case EXPORTING -> isTimeToPoll(table);
      case LOADING ->
          !overLimit.containsKey(number)
              && (failing.contains(number) || (isInReach && !context.queue().hasPending(number)));
      case INDEXING -> isInReach && !context.builds().hasPending(number);
      case VERIFIED -> false;
    };
  }

  /** Takes a table through as many stages as it is ready for. */
  private void moveOn(RunContext context, int number, List<Integer> failing) {
    TableStatus table = context.tables().get(number);
    try {
      boolean isDue = true;
      while (isDue) {
        TableState before = table.stage();
        step(context, table);
        table = context.tables().get(number);
        boolean hasMoved = table.stage() != before;
        // An export that is still running counts as progress too.
        if (hasMoved || before == TableState.EXPORTING) {
          noteProgress(context);
        }
        isDue = hasMoved && isDue(context, table, failing, true);
      }
    } catch (SwaploadException e) {
      throw e.inTable(context.table(number).name());
    }
    lastSeen.set(number, table);
  }

  private void noteProgress(RunContext context) {
    if (nextProgressNote.hasPassed()) {
      context.runRow().noteProgress();
      nextProgressNote = Deadline.after(context.limits().silence().dividedBy(NOTES_PER_SILENCE));
    }
  }

  private void step(RunContext context, TableStatus table) {
    switch (table.stage()) {
      case PLANNED -> {
        if (!hasSchemas) {
          context.importer().createSchemas();
          hasSchemas = true;
        }
        PrepareStage.run(context, table);
      }
      case EXPORTING ->
          new ComparisonStage(context)
              .poll(table, () -> ExportStage.poll(context, exports, table, recordedUris));
      case LOADING ->
          new ComparisonStage(context)
              .reconcile(table)
              .ifPresent(failure -> overLimit.put(table.number(), failure));
      case INDEXING -> markVerifiedIfBuilt(context, table);
      case VERIFIED -> {}
    }
  }

  private boolean isTimeToPoll(TableStatus table) {
    Deadline next = nextExportPoll.get(table.number());
    if (next != null && !next.hasPassed()) {
      return false;
    }
    // The first polls are quick, since a small export is soon done. A retried export is polled more
    // slowly, since a rate limit may have failed it.
    int retries = (table.exportAttempt() - 1) % Limits.EXPORT_ATTEMPTS;
    int polls = exportPolls.merge(table.number(), 1, Integer::sum);
    nextExportPoll.put(
        table.number(),
        Deadline.after(
            retries == 0 && polls < QUICK_POLLS
                ? EXPORT_POLL.multipliedBy(polls).dividedBy(QUICK_POLLS)
                : EXPORT_POLL.multipliedBy(1L << retries)));
    return true;
  }

  private static void markVerifiedIfBuilt(RunContext context, TableStatus table) {
    if (!context.builds().hasPending(table.number())) {
      context.tables().setStage(table.number(), TableState.VERIFIED);
      context.report(Event.Level.INFO, table.number(), "indexed and verified");
    }
  }
}
