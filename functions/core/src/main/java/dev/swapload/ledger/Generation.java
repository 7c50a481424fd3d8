package dev.swapload.ledger;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A table that swapload made or displaced.
 *
 * @param since when it got this name
 * @param rows as published; null for other kinds than live
 * @param sourceVersion what a live table was loaded from; null unless a run may skip it
 * @param checkedAt the later of {@code since} and the last time that a run found it unchanged
 */
public record Generation(
    Kind kind,
    String run,
    Instant since,
    @Nullable Long rows,
    @Nullable String sourceVersion,
    Instant checkedAt) {
  public enum Kind {
    IMPORT,
    LIVE,
    OLD
  }
}
