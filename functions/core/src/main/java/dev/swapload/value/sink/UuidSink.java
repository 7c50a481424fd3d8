package dev.swapload.value.sink;

import dev.swapload.util.Spelling;
import dev.swapload.value.ColumnSink;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import java.util.HexFormat;

/** Loads a uuid column from its 32 hex digits or its 16 bytes. */
final class UuidSink extends ColumnSink {
  private final byte[] parsed = new byte[RowWriter.UUID_BYTES];

  UuidSink(TargetColumn column, RowWriter writer) {
    super(column, writer);
  }

  @Override
  public void pushBytes(byte[] bytes, int offset, int length) {
    if (length != RowWriter.UUID_BYTES) {
      throw rejection("has " + Spelling.counted(length, "byte") + ", not " + RowWriter.UUID_BYTES);
    }
    writer.writeUuid(bytes, offset);
  }

  /** Takes what PostgreSQL does: braces around it, and a hyphen after any four digits. */
  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    int braces = length > 1 && utf8[offset] == '{' && utf8[offset + length - 1] == '}' ? 1 : 0;
    int at = offset + braces;
    int end = offset + length - braces;
    for (int i = 0; i < RowWriter.UUID_BYTES; i++) {
      if (i > 0 && i % 2 == 0 && at < end && utf8[at] == '-') {
        at++;
      }
      require(end - at >= 2);
      parsed[i] = (byte) ((digit(utf8[at]) << 4) | digit(utf8[at + 1]));
      at += 2;
    }
    require(at == end);
    writer.writeUuid(parsed, 0);
  }

  private int digit(byte character) {
    require(HexFormat.isHexDigit(character & 0xff));
    return HexFormat.fromHexDigit(character);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw rejection("is not a UUID of 32 hex digits");
    }
  }
}
