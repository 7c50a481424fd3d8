package dev.swapload.format.avro;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.row.ValueSink;
import java.math.BigDecimal;

/** Takes the values of skipped rows. Avro has no way past a row but to read it. */
enum DiscardingSink implements ValueSink {
  INSTANCE;

  @Override
  public void pushNull() {}

  @Override
  public void pushBoolean(boolean value) {}

  @Override
  public void pushInteger(long value) {}

  @Override
  public void pushFloating(double value) {}

  @Override
  public void pushDecimal(BigDecimal value) {}

  @Override
  public void pushText(byte[] utf8, int offset, int length) {}

  @Override
  public void pushBytes(byte[] bytes, int offset, int length) {}

  @Override
  public void pushDate(int epochDay) {}

  @Override
  public void pushTime(long microsOfDay) {}

  @Override
  public void pushDateTime(long epochMicros) {}

  @Override
  public void pushTimestamp(long epochMicros) {}

  @Override
  public SwaploadException rejection(String cause) {
    return new SwaploadException(
        ErrorCode.SHARD_CHANGED,
        "a row that was loaded earlier now has a value that " + cause + ".");
  }
}
