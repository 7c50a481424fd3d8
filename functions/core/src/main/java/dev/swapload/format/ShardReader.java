package dev.swapload.format;

import dev.swapload.value.SourceColumn;
import dev.swapload.value.ValueSink;
import java.util.List;

/** Reads one shard, a row at a time, into one sink per column. */
public interface ShardReader extends AutoCloseable {
  /** The most columns that a file may have, which is twice BigQuery's limit. */
  int MOST_COLUMNS = 20_000;

  /** Returns no columns only for a shard that has no content at all. */
  List<SourceColumn> columns();

  /** Returns every field of the file's schema, also of the columns that the job ignores. */
  default List<FileField> fields() {
    return columns().stream().map(FileField::of).toList();
  }

  /** Sets one sink for each of {@link #columns}, in the same order. */
  void bind(List<ValueSink> sinks);

  boolean hasNext();

  /**
   * Pushes exactly one value into each sink, in order. For a malformed row it throws a {@link
   * BadRow} and pushes nothing, and the next row can be read.
   */
  void next();

  /**
   * Skips rows that are already loaded or rejected. Throws SHARD_CHANGED if the shard has fewer.
   */
  void skip(long rows);

  /** Returns how many of the wanted rows to {@link #skip} at once, so that the call ends soon. */
  default long skipStep(long wanted) {
    return Math.min(wanted, 1_000_000);
  }

  /**
   * Returns the row count of the next block, which {@link #skip} passes without decoding. Call it
   * after {@link #hasNext}, between two blocks of a format that {@link Format#hasBlocks}.
   */
  default long rowsOfBlock() {
    throw new UnsupportedOperationException("This format has no blocks");
  }

  /**
   * Returns the count of rows that a {@link RangedFormat}'s footer gives, and reads none of them.
   */
  default long declaredRows() {
    throw new UnsupportedOperationException("This format has no footer");
  }

  /** Returns whether the file is marked as written in a {@link LegacyCalendar}. */
  default boolean hasLegacyCalendar() {
    return false;
  }

  /** Converts the number of a row that was read or skipped to its number in the file, from 1. */
  default long rowInFile(long row) {
    return row;
  }

  @Override
  void close();
}
