package dev.swapload.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.format.ShardWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.ValueSink;
import dev.swapload.value.sink.FileColumns;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Writes a container file with Snappy. Apache Avro's own writer would need a native library for
 * that, which unpacks itself into a temporary file.
 */
final class AvroShardWriter extends ShardWriter {
  private static final int LONGEST_NUMBER = 10;

  private final BinaryEncoder out;
  private final boolean staged;
  private final byte[] sync = new byte[Container.SYNC_LENGTH];
  private final byte[] number = new byte[LONGEST_NUMBER];
  private final SnappyCompressor snappy = new SnappyCompressor();
  private byte[] compressed = {};

  /**
   * A staged shard is read only by swapload, and can hold a value as its text in place of its type.
   */
  AvroShardWriter(List<SourceColumn> columns, OutputStream stream, boolean staged)
      throws IOException {
    super(columns);
    this.staged = staged;
    out = EncoderFactory.get().directBinaryEncoder(stream, null);
    ThreadLocalRandom.current().nextBytes(sync);
    out.writeFixed(Container.MAGIC);
    out.writeLong(2);
    String schema = WrittenSchema.of(columns, staged).toString();
    for (String text : List.of(Container.CODEC, "snappy", Container.SCHEMA, schema)) {
      out.writeString(text);
    }
    out.writeLong(0);
    out.writeFixed(sync);
  }

  @Override
  public ValueSink sink(SourceColumn column) {
    return staged ? FileColumns.stagedSink(column, this, this::writePrinted) : super.sink(column);
  }

  private void writePrinted(String text) {
    putNumber(column(nextColumn()).nullable() ? 2 : 1);
    byte[] utf8 = text.getBytes(UTF_8);
    putSized(utf8, 0, utf8.length);
  }

  @Override
  public void writeNull() {
    nextColumn();
    putNumber(0);
  }

  @Override
  public void writeBoolean(boolean value) {
    beginValue();
    buffer.putByte(value ? 1 : 0);
  }

  @Override
  public void writeInteger(long value, int bytes) {
    beginValue();
    putNumber(value);
  }

  @Override
  public void writeFloating(double value, int bytes) {
    beginValue();
    buffer.putLong(Long.reverseBytes(Double.doubleToLongBits(value)));
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    int scale = beginValue().type().scale();
    byte[] unscaled = value.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue().toByteArray();
    putSized(unscaled, 0, unscaled.length);
  }

  @Override
  public void writeText(byte[] utf8, int offset, int length) {
    writeBytes(utf8, offset, length);
  }

  @Override
  public void writeBytes(byte[] bytes, int offset, int length) {
    beginValue();
    putSized(bytes, offset, length);
  }

  @Override
  public void writeDate(int epochDay) {
    writeInteger(epochDay, Integer.BYTES);
  }

  @Override
  public void writeTime(long microsOfDay) {
    writeInteger(microsOfDay, Long.BYTES);
  }

  @Override
  public void writeTimestamp(long epochMicros) {
    writeInteger(epochMicros, Long.BYTES);
  }

  @Override
  protected void finishRow() {}

  @Override
  protected void writeBlock(long rows) throws IOException {
    if (rows == 0) {
      return;
    }
    int room = snappy.maxCompressedLength(buffer.size()) + Integer.BYTES;
    if (compressed.length < room) {
      compressed = new byte[room];
    }
    int length = snappy.compress(buffer.array(), 0, buffer.size(), compressed, 0, room);
    CRC32 checksum = new CRC32();
    checksum.update(buffer.array(), 0, buffer.size());
    ByteBuffer.wrap(compressed).putInt(length, (int) checksum.getValue());
    out.writeLong(rows);
    out.writeBytes(compressed, 0, length + Integer.BYTES);
    out.writeFixed(sync);
  }

  /**
   * Writes the union's index for a typed value. The branches are NULL if the column is nullable,
   * then the value, and then its text if a staged column may need that.
   */
  private SourceColumn beginValue() {
    SourceColumn column = column(nextColumn());
    if (column.nullable()) {
      putNumber(1);
    } else if (staged && FileColumns.isNarrowerThanText(column.type())) {
      putNumber(0);
    }
    return column;
  }

  private void putSized(byte[] bytes, int offset, int length) {
    putNumber(length);
    buffer.putBytes(bytes, offset, length);
  }

  private void putNumber(long value) {
    buffer.putBytes(number, 0, BinaryData.encodeLong(value, number, 0));
  }
}
