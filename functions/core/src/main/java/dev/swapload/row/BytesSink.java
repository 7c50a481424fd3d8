package dev.swapload.row;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;

/**
 * Loads a binary column from bytes, or from text: base64, or the \x and hex that PostgreSQL writes.
 */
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
    boolean hex = length >= 2 && utf8[offset] == '\\' && utf8[offset + 1] == 'x';
    ByteBuffer decoded;
    try {
      decoded =
          hex
              ? ByteBuffer.wrap(
                  HexFormat.of().parseHex(new String(utf8, offset + 2, length - 2, US_ASCII)))
              : Base64.getDecoder().decode(ByteBuffer.wrap(utf8, offset, length));
    } catch (IllegalArgumentException e) {
      throw rejection(hex ? "is not hex after its \\x" : "is not base64");
    }
    pushBytes(decoded.array(), 0, decoded.limit());
  }
}
