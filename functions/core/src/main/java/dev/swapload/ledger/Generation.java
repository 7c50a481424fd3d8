package dev.swapload.ledger;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A table that swapload made or displaced.
 *
 * @param since when it got this name
 * @param rows as published; null for other kinds than live
 */
public record Generation(Kind kind, String run, Instant since, @Nullable Long rows) {
  public enum Kind {
    IMPORT,
    LIVE,
    OLD
  }
}
