package dev.swapload.format;

import java.io.InputStream;
import java.util.List;

/** A shard whose parts can be read in any order. */
public interface ShardFile {
  /** The bytes from {@code start} up to, but not including, {@code end}. */
  record Span(long start, long end) {}

  long size();

  /**
   * Says what will be read, so that it can be fetched ahead. The groups are read in turn, and the
   * spans of a group side by side. Together they cover one stretch of the file, with no gap.
   * Returns whether the file will be fetched ahead.
   */
  default boolean expect(Iterable<List<Span>> groups) {
    return false;
  }

  /**
   * Streams a range, which must not overlap an earlier one. Its failures are unchecked, and it
   * needs no closing.
   *
   * @param window holds what is fetched ahead, so its size is that of each request
   */
  InputStream range(long offset, long length, byte[] window);
}
