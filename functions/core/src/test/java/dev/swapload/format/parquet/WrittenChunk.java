package dev.swapload.format.parquet;

import dev.swapload.format.Shards;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** Frames and compresses the pages that parquet-java encodes for one column. */
@SuppressWarnings("deprecation") // The interface still requires methods that it no longer calls.
final class WrittenChunk implements PageWriter {
  private final ParquetFiles file;
  private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private long entries;

  WrittenChunk(ParquetFiles file) {
    this.file = file;
  }

  long entries() {
    return entries;
  }

  void writeTo(ByteArrayOutputStream out) {
    out.writeBytes(dictionary.toByteArray());
    out.writeBytes(data.toByteArray());
  }

  @Override
  public void writeDictionaryPage(DictionaryPage page) throws IOException {
    PageHeader header =
        new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
            .setDictionary_page_header(
                new DictionaryPageHeader(page.getDictionarySize(), stored(page.getEncoding())));
    write(header, BytesInput.empty(), page.getBytes(), dictionary);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics bounds,
      Encoding repetitions,
      Encoding definitions,
      Encoding values)
      throws IOException {
    writePage(bytes, count, repetitions, definitions, values);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding values)
      throws IOException {
    writePage(bytes, count, repetitions, definitions, values);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding values)
      throws IOException {
    writePage(bytes, count, repetitions, definitions, values);
  }

  private void writePage(
      BytesInput bytes, int count, Encoding repetitions, Encoding definitions, Encoding values)
      throws IOException {
    entries += count;
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, 0, 0)
            .setData_page_header(
                new DataPageHeader(
                    count, stored(values), stored(definitions), stored(repetitions)));
    write(header, BytesInput.empty(), bytes, data);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int count,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput values,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics bounds)
      throws IOException {
    writePageV2(rows, nulls, count, repetitions, definitions, encoding, values, statistics);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int count,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput values,
      Statistics<?> statistics)
      throws IOException {
    entries += count;
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE_V2, 0, 0)
            .setData_page_header_v2(
                new DataPageHeaderV2(
                    count,
                    nulls,
                    rows,
                    stored(encoding),
                    (int) definitions.size(),
                    (int) repetitions.size()));
    write(header, BytesInput.concat(repetitions, definitions), values, data);
  }

  private void write(PageHeader header, BytesInput levels, BytesInput body, OutputStream out)
      throws IOException {
    byte[] stored =
        BytesInput.concat(levels, BytesInput.from(compress(body.toByteArray()))).toByteArray();
    header.setUncompressed_page_size((int) (levels.size() + body.size()));
    header.setCompressed_page_size(stored.length);
    if (file.checksums) {
      CRC32 checksum = new CRC32();
      checksum.update(stored);
      header.setCrc((int) checksum.getValue());
    }
    file.editHeader.accept(header);
    Util.writePageHeader(header, out);
    out.write(stored);
  }

  private byte[] compress(byte[] plain) throws IOException {
    return switch (file.codec) {
      case SNAPPY -> Snappy.compress(plain);
      case GZIP -> Shards.gzip(plain);
      case ZSTD -> compress(new ZstdCompressor(), plain);
      case LZ4_RAW -> compress(new Lz4Compressor(), plain);
      case LZ4 -> {
        byte[] block = compress(new Lz4Compressor(), plain);
        yield ByteBuffer.allocate(2 * Integer.BYTES + block.length)
            .putInt(plain.length)
            .putInt(block.length)
            .put(block)
            .array();
      }
      case UNCOMPRESSED, BROTLI, LZO -> plain;
    };
  }

  private static byte[] compress(Compressor compressor, byte[] plain) {
    byte[] out = new byte[compressor.maxCompressedLength(plain.length)];
    return Arrays.copyOf(out, compressor.compress(plain, 0, plain.length, out, 0, out.length));
  }

  private static org.apache.parquet.format.Encoding stored(Encoding encoding) {
    return org.apache.parquet.format.Encoding.valueOf(encoding.name());
  }

  @Override
  public long getMemSize() {
    return data.size();
  }

  @Override
  public long allocatedSize() {
    return data.size();
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix;
  }
}
