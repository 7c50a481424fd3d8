package dev.swapload.target.database.ledger;

import dev.swapload.source.Watermark;
import dev.swapload.target.database.plan.Baseline;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's record of a table that swapload made or displaced.
 *
 * @param run the run that gave the table its present name
 * @param since when it was published, if it ever was
 * @param rows its rows as published; null if swapload never published it
 * @param sourceVersion what a live table was loaded from; null unless a later run may skip it
 * @param checkedAt what its age counts from: the last run that brought new data, or that confirmed
 *     a source which need not change
 * @param identity tells a displaced or import table from one that a user has put in its place
 * @param watermark the watermark of a table with {@code since}
 * @param baseline describes these rows, if a sync with {@code work_dataset} published them
 */
public record Generation(
    Kind kind,
    String run,
    Instant since,
    @Nullable Long rows,
    @Nullable String sourceVersion,
    Instant checkedAt,
    @Nullable String identity,
    @Nullable Watermark watermark,
    @Nullable Baseline baseline) {
  public enum Kind {
    IMPORT,
    LIVE,
    OLD
  }

  public static Generation unpublished(Kind kind, Run run, Instant now) {
    return new Generation(kind, run.id(), now, null, null, now, null, null, null);
  }

  /** Returns the record of the same rows after this run has given them another role. */
  public Generation passedTo(Run taker, Kind role) {
    return new Generation(
        role, taker.id(), since, rows, null, checkedAt, identity, watermark, baseline);
  }
}
