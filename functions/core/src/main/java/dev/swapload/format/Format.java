package dev.swapload.format;

import dev.swapload.row.SourceColumn;
import java.io.InputStream;
import java.util.List;

/** A file format that shards come in. */
public interface Format {
  /**
   * Reads the start of a shard. The reader never closes {@code in}, and passes on unchanged any
   * SwaploadException that it throws.
   *
   * @param declared the source's own schema, or empty; it gives names and meaning to the fields
   */
  ShardReader open(InputStream in, List<SourceColumn> declared);
}
