package dev.swapload.row;

/** Loads a boolean column from booleans, or from 0 and 1. */
final class BooleanSink extends ColumnSink {
  BooleanSink(TargetColumn column, RowWriter writer) {
    super(column, writer);
  }

  @Override
  public void pushBoolean(boolean value) {
    writer.writeBoolean(value);
  }

  @Override
  public void pushInteger(long value) {
    if (value != 0 && value != 1) {
      throw rejection("is neither 0 nor 1");
    }
    writer.writeBoolean(value == 1);
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    if (Ascii.spells("true", utf8, offset, length) || Ascii.spells("1", utf8, offset, length)) {
      writer.writeBoolean(true);
    } else if (Ascii.spells("false", utf8, offset, length)
        || Ascii.spells("0", utf8, offset, length)) {
      writer.writeBoolean(false);
    } else {
      throw rejection("is not true, false, 1 or 0");
    }
  }
}
