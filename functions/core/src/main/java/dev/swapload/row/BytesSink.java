package dev.swapload.row;

import java.nio.ByteBuffer;
import java.util.Base64;

/** Loads a binary column from bytes, or from the base64 that text formats hold them in. */
final class BytesSink extends ColumnSink {
  private final TargetType.Bytes type;

  BytesSink(TargetColumn column, TargetType.Bytes type, RowWriter writer) {
    super(column, writer);
    this.type = type;
  }

  @Override
  public void pushBytes(byte[] bytes, int offset, int length) {
    if (length > type.maxLength() && !tolerance().takes(Loss.TRUNCATE)) {
      throw rejection(
          "is too long: it has "
              + length
              + " bytes, and the limit is "
              + type.maxLength()
              + Loss.TRUNCATE.hint());
    }
    if (length < type.minLength()) {
      throw rejection(
          "is too short: it has " + length + " bytes, and would be padded to " + type.minLength());
    }
    writer.writeBytes(bytes, offset, Math.min(length, type.maxLength()));
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    ByteBuffer decoded;
    try {
      decoded = Base64.getDecoder().decode(ByteBuffer.wrap(utf8, offset, length));
    } catch (IllegalArgumentException e) {
      throw rejection("is not base64");
    }
    pushBytes(decoded.array(), 0, decoded.limit());
  }
}
