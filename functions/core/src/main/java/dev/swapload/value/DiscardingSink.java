package dev.swapload.value;

import dev.swapload.error.BadRow;
import dev.swapload.error.SwaploadException;
import java.math.BigDecimal;
import java.util.Collections;

/** Drops values that are not loaded, for formats that must decode a value to get past it. */
public enum DiscardingSink implements ValueSink {
  INSTANCE;

  public static ValueSink[] forColumns(int count) {
    return Collections.nCopies(count, INSTANCE).toArray(ValueSink[]::new);
  }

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

  /** The load has already judged a skipped row by the job's options, which are not known here. */
  @Override
  public Tolerance tolerance() {
    return Tolerance.TRUNCATING;
  }

  @Override
  public BytesForm nestedBytes() {
    return BytesForm.BASE64;
  }

  @Override
  public SwaploadException rejection(String cause) {
    return new BadRow(null, "a skipped value " + cause + ".");
  }

  @Override
  public void pushRefused(BadRow refusal) {}
}
