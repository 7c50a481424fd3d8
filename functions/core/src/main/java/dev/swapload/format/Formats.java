package dev.swapload.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.avro.AvroFormat;
import dev.swapload.format.csv.CsvFormat;
import dev.swapload.format.json.JsonFormat;
import dev.swapload.format.parquet.ParquetFormat;
import dev.swapload.util.MemoryBudget;
import dev.swapload.value.SourceColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.StringUtils;

/** Chooses the format of a shard. */
public final class Formats {
  private static final List<FormatType> TYPES =
      List.of(AvroFormat.TYPE, CsvFormat.TYPE, JsonFormat.TYPE, ParquetFormat.TYPE);
  private static final String GZIP = ".gz";

  private Formats() {}

  /** Returns the values of a table's {@code format}, which are also the extensions. */
  public static List<String> names() {
    return TYPES.stream().flatMap(type -> type.names().stream()).toList();
  }

  public static List<String> written() {
    return TYPES.stream()
        .filter(type -> type.writing() != null)
        .map(type -> type.names().get(0))
        .toList();
  }

  /**
   * Returns whether only the file's first bytes can tell its format. A name with an unknown
   * extension, such as .parquet.bak, may be a stray copy, so its content is not examined.
   */
  public static boolean goesByContent(String uri, FormatOptions options) {
    return options.format() == null && uri.indexOf('.', uri.lastIndexOf('/') + 1) < 0;
  }

  /** Returns the format that a file with these first bytes declares itself to be. */
  public static Optional<Format> declaredBy(byte[] start) {
    String text = new String(start, ISO_8859_1);
    if (text.startsWith("PAR1")) {
      return Optional.of(new ParquetFormat());
    }
    return text.startsWith("Obj\1") ? Optional.of(new AvroFormat()) : Optional.empty();
  }

  public static boolean knowsExtension(String uri) {
    return named(extensionOf(uri)).isPresent();
  }

  /** Chooses by the job's {@code format} if it has one, and otherwise by the extension. */
  public static Format choose(String uri, FormatOptions options) {
    String given = options.format();
    String format = given == null ? extensionOf(uri) : given.toLowerCase(Locale.ROOT);
    Optional<FormatType> type = named(format);
    if (type.isEmpty()) {
      String problem =
          given == null
              ? "The name of " + uri + " does not give a format that swapload reads."
              : "swapload does not read the format \"" + given + "\".";
      throw ErrorCode.INVALID_JOB.exception(
          problem + " Set format: to one of " + String.join(", ", names()) + ".");
    }
    return type.get()
        .reading()
        .of(
            new FormatType.Choice(
                uri, format, extensionOf(uri), !Compression.plainName(uri).equals(uri), options));
  }

  /**
   * Opens a writer. The name's extension must be one of {@link #written}.
   *
   * @param writers how many files the process writes at once, since they share their memory
   */
  public static ShardWriter writer(
      String uri, List<SourceColumn> columns, OutputStream out, int writers) throws IOException {
    return named(extensionOf(uri))
        .map(FormatType::writing)
        .orElseThrow()
        .open(columns, out, MemoryBudget.WRITERS_BYTES / writers);
  }

  /**
   * Opens a writer for a shard that a database will load, whose columns may hold more than a file's
   * types.
   */
  public static ShardWriter stagedWriter(
      String uri, List<SourceColumn> columns, OutputStream out, int writers) throws IOException {
    return AvroFormat.TYPE.names().contains(extensionOf(uri))
        ? AvroFormat.stagedWriter(columns, out)
        : writer(uri, columns, out, writers);
  }

  public static OutputStream compressing(String uri, OutputStream out) throws IOException {
    return isGzipped(uri) ? new GZIPOutputStream(out, 1 << 16) : out;
  }

  private static Optional<FormatType> named(String name) {
    return TYPES.stream().filter(type -> type.names().contains(name)).findFirst();
  }

  private static boolean isGzipped(String uri) {
    return uri.toLowerCase(Locale.ROOT).endsWith(GZIP);
  }

  private static String extensionOf(String uri) {

    return StringUtils.substringAfterLast(Compression.plainName(uri), '.').toLowerCase(Locale.ROOT);
  }
}
