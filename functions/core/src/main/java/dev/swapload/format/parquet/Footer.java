package dev.swapload.format.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Compression;
import dev.swapload.format.ShardFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;

/**
 * The part of a file's metadata that reading needs. With its statistics the whole footer can
 * outgrow the heap, so it is read a row group at a time.
 */
final class Footer {
  /** A row group, with an entry in each array for each leaf of the schema. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and there can be many.
  record Group(long rows, long[] starts, long[] valueCounts, CompressionCodec[] codecs) {}

  static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();
  private static final int MOST_CHUNKS = 500_000;
  private static final int WINDOW_BYTES = 1 << 20;

  private static final byte END_OF_STRUCT = 0;

  // The numbers of FileMetaData's fields.
  private static final int SCHEMA = 2;
  private static final int ROWS = 3;
  private static final int ROW_GROUPS = 4;
  private static final int PROPERTIES = 5;

  private final long start;
  private final List<SchemaElement> schema = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private final WriterHints hints = new WriterHints();
  private long rows = -1;
  private int chunks;
  private long[] boundaries = {};

  private Footer(long start) {
    this.start = start;
  }

  static Footer read(ShardFile file) {
    long size = file.size();
    if (size < MAGIC.length() + TAIL_BYTES) {
      throw ParquetFormat.corrupt("is cut short: it has only " + size + " bytes");
    }
    byte[] tail = bytes(file, size - TAIL_BYTES, TAIL_BYTES);
    String magic = new String(tail, Integer.BYTES, MAGIC.length(), US_ASCII);
    if (!magic.equals(MAGIC)) {
      throw withoutFooter(file, magic);
    }
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    Footer footer = new Footer(size - TAIL_BYTES - length);
    if (length <= 0 || footer.start < MAGIC.length()) {
      throw ParquetFormat.damaged("the length of its footer does not fit the file");
    }
    byte[] window = new byte[Math.min(length, WINDOW_BYTES)];
    Thrift.read(file.range(footer.start, length, window), "its footer", footer::readFields);
    footer.requireAllRows();
    footer.findBoundaries();
    return footer;
  }

  private static SwaploadException withoutFooter(ShardFile file, String magic) {
    if (magic.equals(ENCRYPTED_MAGIC)) {
      return encrypted();
    }
    byte[] start =
        bytes(file, 0, (int) Math.min(Compression.MAGIC_LENGTH, file.size() - TAIL_BYTES));
    if (Compression.of(start).isPresent()) {
      return ParquetFormat.corrupt(
          "is compressed as a whole, as by Content-Encoding: gzip, and Parquet is read in ranges."
              + " Decompress it, or upload it again without gzip (-Z)");
    }
    return new String(start, US_ASCII).startsWith(MAGIC)
        ? ParquetFormat.corrupt("is cut short: it does not end in a footer")
        : ErrorCode.SHARD_CORRUPT.exception(
            "the file is not Parquet: it does not start with Parquet's header. Unzip it if it is"
                + " zipped, or set format: if it is another kind.");
  }

  private static SwaploadException encrypted() {
    return ParquetFormat.corrupt("is encrypted, which swapload does not read");
  }

  private static byte[] bytes(ShardFile file, long offset, int length) {
    return Uncheck.get(() -> file.range(offset, length, new byte[length]).readNBytes(length));
  }

  private void readFields(TProtocol in) throws TException {
    in.readStructBegin();
    for (TField field = in.readFieldBegin();
        field.type != END_OF_STRUCT;
        field = in.readFieldBegin()) {
      switch (field.id) {
        case SCHEMA -> readList(in, this::readSchemaElement);
        case ROWS -> rows = in.readI64();
        case ROW_GROUPS -> readList(in, this::readGroup);
        case PROPERTIES -> readList(in, this::readProperty);
        default -> TProtocolUtil.skip(in, field.type);
      }
    }
  }

  private static void readList(TProtocol in, Thrift.Reading item) throws TException {
    for (int left = in.readListBegin().size; left > 0; left--) {
      item.from(in);
    }
    in.readListEnd();
  }

  private void readSchemaElement(TProtocol in) throws TException {
    SchemaElement element = new SchemaElement();
    element.read(in);
    schema.add(element);
  }

  private void readProperty(TProtocol in) throws TException {
    KeyValue property = new KeyValue();
    property.read(in);
    hints.note(property.getKey(), Objects.toString(property.getValue(), ""));
  }

  private void readGroup(TProtocol in) throws TException {
    RowGroup read = new RowGroup();
    read.read(in);
    if (read.getNum_rows() == 0) {
      return;
    }
    int leaves = read.getColumnsSize();
    chunks += leaves;
    if (chunks > MOST_CHUNKS) {
      throw ParquetFormat.corrupt(
          "is over the limit of %,d for columns times row groups. Write larger row groups"
              .formatted(MOST_CHUNKS));
    }
    Group group =
        new Group(
            read.getNum_rows(), new long[leaves], new long[leaves], new CompressionCodec[leaves]);
    for (int leaf = 0; leaf < leaves; leaf++) {
      ColumnMetaData chunk = local(read.getColumns().get(leaf));
      // Writers give 0 for a dictionary that is absent, or that the first offset points to.
      long dictionary = chunk.getDictionary_page_offset();
      long data = chunk.getData_page_offset();
      group.starts()[leaf] = dictionary > 0 ? Math.min(dictionary, data) : data;
      group.valueCounts()[leaf] = chunk.getNum_values();
      group.codecs()[leaf] = chunk.getCodec();
      if (group.rows() < 0 || chunk.getNum_values() < group.rows()) {
        throw ParquetFormat.damaged("a row group has more rows than values");
      }
    }
    groups.add(group);
  }

  private static ColumnMetaData local(ColumnChunk chunk) {
    if (chunk.isSetCrypto_metadata()) {
      throw encrypted();
    }
    if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
      throw ParquetFormat.corrupt(
          "only describes other files, as a _metadata file does. Load those instead");
    }
    return chunk.getMeta_data();
  }

  private void requireAllRows() {
    // Early versions of parquet-rs left the total at zero.
    if (rows != 0 && rows != groups.stream().mapToLong(Group::rows).sum()) {
      throw ParquetFormat.damaged("its row groups do not add up to its count of rows");
    }
  }

  private void findBoundaries() {
    LongStream starts = groups.stream().flatMapToLong(group -> LongStream.of(group.starts()));
    boundaries = LongStream.concat(starts, LongStream.of(start)).sorted().toArray();
    long previous = MAGIC.length() - 1L;
    for (long boundary : boundaries) {
      if (boundary <= previous || boundary > start) {
        throw ParquetFormat.damaged("its columns overlap, or lie outside the file");
      }
      previous = boundary;
    }
  }

  /**
   * Counts the bytes from a chunk's start to the next one's. Some writers misstate a chunk's size,
   * and what lies between chunks has to be read for the checksum anyway.
   */
  long lengthFrom(long chunkStart) {
    return boundaries[Arrays.binarySearch(boundaries, chunkStart) + 1] - chunkStart;
  }

  List<SchemaElement> schema() {
    return schema;
  }

  /** Returns the row groups that have rows. */
  List<Group> groups() {
    return groups;
  }

  WriterHints hints() {
    return hints;
  }
}
