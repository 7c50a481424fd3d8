package dev.swapload.handlers;

import static java.util.stream.Collectors.toSet;

import dev.swapload.job.Job;
import dev.swapload.report.Event;
import dev.swapload.store.Glob;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.target.database.EventQueue;
import dev.swapload.target.database.Executions;
import dev.swapload.util.Digest;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into runs for a job that a Cloud Run job runs, whose ledger no function can reach.
 * Each event is an empty object in the state bucket, and its name says all about it.
 *
 * <p>It needs no lock. An event goes to an execution that has not marked itself served yet, and an
 * execution reads the source only after that mark, so it sees whatever the event announced. Events
 * that arrive together may each start an execution, and then the newest one serves them all.
 */
record BucketEventQueue(Deployment deployment, Job job) {
  /** An event is remembered for longer than Pub/Sub goes on delivering its message. */
  private static final Duration REMEMBERED = Duration.ofDays(32);

  /** The trigger starts an execution first, and records its event within this time or never. */
  private static final Duration RECORDING_TIME = Duration.ofMinutes(5);

  private static final String SERVED = "served";

  /** The subject is an event's digest, or the mark that the execution has served its events. */
  private record Entry(Instant at, Instant due, String execution, String subject) {
    static Entry of(StoredObject object) {
      String[] parts = StringUtils.split(Uris.name(object.uri()), '_');
      return new Entry(
          Instant.ofEpochMilli(Long.parseLong(parts[0])),
          Instant.ofEpochMilli(Long.parseLong(parts[1])),
          parts[2],
          parts[3]);
    }

    String name() {
      return at.toEpochMilli() + "_" + due.toEpochMilli() + "_" + execution + "_" + subject;
    }

    boolean isServedMark() {
      return subject.equals(SERVED);
    }
  }

  /**
   * Records an event, and makes sure that an execution waits for it. If this throws, the event must
   * be delivered again.
   */
  void add(String event, Duration quiet, Executions executions) {
    List<Entry> entries = entries();
    String digest = Digest.hex(event);
    if (entries.stream().anyMatch(entry -> entry.subject().equals(digest))) {
      report(Event.Level.DETAIL, null, "ignoring a repeat of " + event);
      return;
    }
    String waiter =
        newestExecution(entries)
            .filter(
                execution ->
                    !servedExecutions(entries).contains(execution)
                        && !executions.hasEnded(execution))
            .orElseGet(() -> executions.startWaiter(job.name()));
    Instant now = Instant.now();
    write(new Entry(now, now.plus(quiet), waiter, digest));
    report(Event.Level.INFO, waiter, "a run is asked for by " + event);
  }

  /**
   * Returns what the execution should do. If it should begin its run, marks its events as served.
   */
  EventQueue.Turn turnOf(String execution, Duration waited) {
    List<Entry> entries = entries();
    List<String> executions = executionsInOrder(entries);
    if (!executions.contains(execution)) {
      // If the trigger has failed to record the event, it is delivered again and gets another
      // execution.
      return waited.compareTo(RECORDING_TIME) < 0 ? EventQueue.Turn.WAIT : EventQueue.Turn.SKIP;
    }
    if (!newestExecution(entries).orElseThrow().equals(execution)) {
      return EventQueue.Turn.SKIP;
    }
    Set<String> served = servedExecutions(entries);
    if (served.contains(execution)) {
      // Its earlier launch was refused because of another run or an outage, so it tries again.
      return EventQueue.Turn.BEGIN;
    }
    int lastServed = served.stream().mapToInt(executions::indexOf).max().orElse(-1);
    List<String> unserved = executions.subList(lastServed + 1, executions.size());
    List<Entry> events =
        entries.stream().filter(entry -> unserved.contains(entry.execution())).toList();
    Instant now = Instant.now();
    boolean isQuiet = events.stream().noneMatch(event -> event.due().isAfter(now));
    if (!isQuiet
        && events.stream()
            .noneMatch(event -> event.at().plus(job.triggers().maxWait()).isBefore(now))) {
      return EventQueue.Turn.WAIT;
    }
    write(new Entry(now, now, execution, SERVED));
    report(Event.Level.INFO, execution, "events served by this run: " + events.size());
    entries.stream()
        .filter(entry -> entry.at().isBefore(now.minus(REMEMBERED)))
        .forEach(entry -> deployment.store().delete(folder() + entry.name()));
    return EventQueue.Turn.BEGIN;
  }

  /**
   * Orders the executions by their first entries, so that a later event does not change the order.
   */
  private static List<String> executionsInOrder(List<Entry> entries) {
    return entries.stream()
        .sorted(Comparator.comparing(Entry::at).thenComparing(Entry::execution))
        .map(Entry::execution)
        .distinct()
        .toList();
  }

  private static Optional<String> newestExecution(List<Entry> entries) {
    return executionsInOrder(entries).stream().reduce((earlier, later) -> later);
  }

  private static Set<String> servedExecutions(List<Entry> entries) {
    return entries.stream().filter(Entry::isServedMark).map(Entry::execution).collect(toSet());
  }

  /** Proves that this function may list, create and delete entries. */
  void checkAccess() {
    entries();
    deployment.writeAndDelete(folder() + "check-" + UUID.randomUUID());
  }

  private List<Entry> entries() {
    return deployment.store().list(new Glob(folder() + "*_*_*_*")).stream().map(Entry::of).toList();
  }

  private void write(Entry entry) {
    deployment.store().write(folder() + entry.name(), new byte[0]);
  }

  private String folder() {
    return deployment.require("SWAPLOAD_STATE") + "/events/" + job.name() + "/";
  }

  private void report(Event.Level level, @Nullable String run, String message) {
    deployment.log().report(level, job.name(), run, message);
  }
}
