package dev.swapload.format;

import dev.swapload.value.SourceColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A format's entry in {@link Formats}.
 *
 * @param names the values of a job's {@code format}, which are also the extensions
 * @param writing null for a format that is only read
 */
public record FormatType(List<String> names, Reading reading, @Nullable Writing writing) {
  /**
   * A file that is to be read.
   *
   * @param format one of the names, taken from the job's {@code format} or else from the extension
   * @param extension in lower case, and without the suffix of a {@link Compression}
   */
  public record Choice(
      String uri, String format, String extension, boolean compressed, FormatOptions options) {}

  /** Creates the {@link Format} for one file. */
  public interface Reading {
    Format of(Choice file);
  }

  /** Opens a writer for one file, which may buffer {@code memory} bytes of rows. */
  public interface Writing {
    ShardWriter open(List<SourceColumn> columns, OutputStream out, long memory) throws IOException;
  }
}
