package dev.swapload.value.sink;

import dev.swapload.util.Spelling;
import dev.swapload.value.ColumnSink;
import dev.swapload.value.Loss;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.text.BytesSpellings;

/** Loads a binary column from bytes, or from their text. */
final class BytesSink extends ColumnSink {
  private final TargetType.Bytes type;
  private final BytesSpellings spellings;

  BytesSink(TargetColumn column, TargetType.Bytes type, RowWriter writer) {
    super(column, writer);
    this.type = type;
    spellings = new BytesSpellings(this, column.bytes());
  }

  @Override
  public void pushBytes(byte[] bytes, int offset, int length) {
    if (length > type.maxLength() && !tolerance().takes(Loss.TRUNCATE)) {
      throw rejection(
          "is too long: it has %s bytes, and the limit is %s%s",
          length, type.maxLength(), tolerance().hint(Loss.TRUNCATE));
    }
    if (length < type.minLength()) {
      throw rejection(
          "is too short: it has %s, and would be padded to %s",
          Spelling.counted(length, "byte"), type.minLength());
    }
    writer.writeBytes(bytes, offset, Math.min(length, type.maxLength()));
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    byte[] bytes = spellings.read(utf8, offset, length);
    pushBytes(bytes, 0, bytes.length);
  }

  @Override
  public void observeSkippedText(byte[] utf8, int offset, int length) {
    spellings.read(utf8, offset, length);
  }

  @Override
  public void finish() {
    spellings.requireUnambiguous();
  }
}
