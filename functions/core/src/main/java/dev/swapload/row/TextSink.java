package dev.swapload.row;

import dev.swapload.error.SwaploadException;

/** Loads a text column from strings, or from the canonical text of any other value. */
final class TextSink extends CanonicalTextSink {
  private final TargetColumn column;
  private final TargetType.Text type;
  private final RowWriter writer;
  private final Utf8Check utf8Check = new Utf8Check();

  TextSink(TargetColumn column, TargetType.Text type, RowWriter writer) {
    this.column = column;
    this.type = type;
    this.writer = writer;
  }

  @Override
  public void pushNull() {
    column.checkNullable();
    writer.writeNull();
  }

  @Override
  void accept(WireBuffer text, boolean jsonLiteral) {
    pushText(text.array(), 0, text.size());
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    int end = offset + length;
    int at = offset;
    while (at < end && utf8[at] > 0) {
      at++;
    }
    int characters = at - offset;
    if (at < end) {
      characters += checkAndCount(utf8, at, end);
    }
    if (characters > type.maxCharacters()) {
      throw rejection(
          "is too long: it has "
              + characters
              + " characters, and the limit is "
              + type.maxCharacters());
    }
    if (!type.keepsTrailingSpaces() && length > 0 && utf8[end - 1] == ' ') {
      throw rejection("has trailing spaces, which the column would drop");
    }
    writer.writeText(utf8, offset, length);
  }

  /** The slower path, for text from its first NUL or non-ASCII character on. */
  private int checkAndCount(byte[] utf8, int from, int end) {
    utf8Check.require(utf8, from, end - from, this);
    int codePoints = 0;
    for (int at = from; at < end; at++) {
      if (utf8[at] == 0 && !type.holdsNul()) {
        throw rejection("contains a NUL character (U+0000)");
      }
      boolean continuation = (utf8[at] & 0xc0) == 0x80;
      codePoints += continuation ? 0 : 1;
    }
    return codePoints;
  }

  @Override
  public SwaploadException rejection(String cause) {
    return column.rejection(cause);
  }
}
