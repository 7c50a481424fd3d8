package dev.swapload.target.database.ledger;

import java.util.Locale;

/** Where one table of a run stands. */
public enum TableState {
  /** Its import table is yet to be made, or made again. */
  PLANNED,
  /** Shards are appearing, and are loaded as they do. */
  EXPORTING,
  /** All of its shards are known. */
  LOADING,
  /** All of its shards are loaded, and no loader can write to it any more. */
  INDEXING,
  VERIFIED;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
