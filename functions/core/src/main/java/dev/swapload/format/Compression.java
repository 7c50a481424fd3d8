package dev.swapload.format;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.util.MemoryBudget;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/**
 * A way to compress a file as a whole. The file's name need not show it: Cloud Storage keeps an
 * object with {@code Content-Encoding: gzip} compressed under its plain name. swapload reads the
 * stored bytes, which are the ones that the checksum covers, and detects the compression from the
 * first of them.
 */
public enum Compression {
  GZIP("1f8b08"),
  ZSTD("28b52ffd"),
  /** Commons Compress detects it by "BZh" alone, which a row of text can start with. */
  BZIP2("425a683[1-9](314159265359|177245385090)"),
  XZ("fd377a585a00"),
  LZ4("04224d18");

  /** This many of a file's first bytes tell its compression. */
  public static final int MAGIC_LENGTH = 10;

  public static final List<String> SUFFIXES =
      List.of(".gz", ".zst", ".zstd", ".bz2", ".xz", ".lz4");

  /** This regular expression matches any one of the suffixes. */
  public static final String SUFFIX = "(?i:" + String.join("|", SUFFIXES).replace(".", "\\.") + ")";

  private static final Pattern LAST_SUFFIX = Pattern.compile(SUFFIX + "\\z");
  private static final String ZIP_MAGIC = "504b0304";

  private final Pattern magic;

  Compression(String magicInHex) {
    magic = Pattern.compile(magicInHex);
  }

  /** Returns the compression of a file with these first bytes. */
  public static Optional<Compression> of(byte[] start) {
    String hex = HexFormat.of().formatHex(start);
    return Stream.of(values()).filter(known -> known.magic.matcher(hex).lookingAt()).findFirst();
  }

  /** Returns the name that the file would have once it is decompressed. */
  public static String plainName(String uri) {
    return LAST_SUFFIX.matcher(uri).replaceFirst("");
  }

  /** Returns the content of a file, which is decompressed if the file is compressed. */
  public static InputStream content(InputStream in) throws IOException {
    return decompressed(in, false);
  }

  /**
   * Returns the content of a file that must be compressed if its name says so. An upload with
   * {@code Content-Encoding: gzip} may have compressed it a second time.
   */
  public static InputStream content(InputStream in, boolean namedCompressed) throws IOException {
    return content(namedCompressed ? decompressed(in, true) : in);
  }

  public static SwaploadException damaged(Exception cause) {
    return ErrorCode.SHARD_CORRUPT.exception(
        cause,
        cause instanceof MemoryLimitException
            ? "the file has an xz dictionary over an eighth of the heap. Raise -Xmx."
            : "the file's name or start says that it is compressed, but it is cut short, damaged,"
                + " or not gzip, zstd, bzip2, xz or lz4. If it is whole, compress it again with"
                + " one of those, at the default settings.");
  }

  private static InputStream decompressed(InputStream in, boolean required) throws IOException {
    PushbackInputStream whole = new PushbackInputStream(in, MAGIC_LENGTH);
    byte[] start = whole.readNBytes(MAGIC_LENGTH);
    whole.unread(start);
    Optional<Compression> compression = of(start);
    if (compression.isPresent()) {
      return compression.get().open(whole);
    } else if (HexFormat.of().formatHex(start).startsWith(ZIP_MAGIC)) {
      throw ErrorCode.SHARD_CORRUPT.exception(
          "the file is a ZIP archive or a workbook. Unzip it, or save the sheet as CSV.");
    } else if (required) {
      throw new IOException("The file does not start as a compressed one");
    }
    return whole;
  }

  /** Every decoder reads concatenated files. The JDK's gzip can stop silently between two. */
  private InputStream open(InputStream in) throws IOException {
    return switch (this) {
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case ZSTD -> new CheckedZstd(in);
      case BZIP2 ->
          new BZip2CompressorInputStream(
              new BufferedInputStream(in), /* decompressConcatenated= */ true);
      case XZ ->
          new XZInputStream(
              new BufferedInputStream(in), MemoryBudget.LARGEST_BUFFER_MEGABYTES << 10);
      case LZ4 ->
          new FramedLZ4CompressorInputStream(
              new BufferedInputStream(in), /* decompressConcatenated= */ true);
    };
  }

  /** Reports damage as an IOException, as the other decoders do. */
  private static final class CheckedZstd extends ZstdInputStream {
    CheckedZstd(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      try {
        return super.read(into, offset, length);
      } catch (SwaploadException e) {
        throw e;
      } catch (RuntimeException e) {
        throw new IOException(e);
      }
    }
  }
}
