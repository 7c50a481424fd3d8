package dev.swapload.format;

import java.io.InputStream;

/** Reads the files of one format, such as Avro or CSV. */
public interface Format {
  /**
   * Reads the start of a shard. The reader never closes {@code in}, and passes on unchanged any
   * SwaploadException that it throws.
   */
  ShardReader open(InputStream in, Expected expected);

  /** Returns whether several readers can share a file, each decoding some of its blocks. */
  default boolean hasBlocks() {
    return false;
  }

  /** Returns whether a file that is cut short at any byte can still be valid. */
  default boolean canBeCutUnnoticed() {
    return false;
  }

  /** Notes what a file says of its table's columns, and reads no more of it than that takes. */
  default void discoverColumns(InputStream in, Expected expected, ColumnDiscovery discovery) {
    try (ShardReader reader = open(in, expected)) {
      discovery.noteHeader(reader.columns());
    }
  }
}
