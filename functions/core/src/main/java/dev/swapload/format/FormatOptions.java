package dev.swapload.format;

import org.jspecify.annotations.Nullable;

/**
 * How to read a table's shards.
 *
 * @param format a name that {@link Formats} knows, or null to go by each shard's extension
 * @param header whether each CSV shard starts with the column names
 * @param delimiter of CSV fields, or null for the one that the extension implies
 */
public record FormatOptions(
    @Nullable String format, boolean header, @Nullable Character delimiter) {
  public static final FormatOptions DEFAULTS = new FormatOptions(null, true, null);
}
