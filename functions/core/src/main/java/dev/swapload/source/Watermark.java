package dev.swapload.source;

import org.jspecify.annotations.Nullable;

/**
 * Says how far a table with {@code since} has been exported.
 *
 * @param origin is a digest of the source, query and columns that the watermark holds for
 * @param value every row below it has been published; null if no value is certain yet
 */
public record Watermark(String origin, @Nullable String value, @Nullable Pending pending) {
  /**
   * A value that becomes the watermark once the source's transactions that were open at the time
   * have ended. {@link OpenTransactions} explains the last two components.
   */
  public record Pending(String value, long epochSecond, long fingerprint, long nextId) {}
}
