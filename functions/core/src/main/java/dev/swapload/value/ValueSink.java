package dev.swapload.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import dev.swapload.error.BadRow;
import dev.swapload.error.SwaploadException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one column from a format. Each value is passed on exactly, or refused with
 * {@code VALUE_REJECTED}, as is every type that a sink does not override. Arrays are only borrowed
 * for the call. Days and microseconds count from 1970-01-01, proleptic Gregorian.
 */
public interface ValueSink {
  void pushNull();

  default void pushBoolean(boolean value) {
    throw rejection("is a boolean");
  }

  default void pushInteger(long value) {
    throw rejection("is an integer");
  }

  default void pushFloating(double value) {
    throw rejection("is a floating-point number");
  }

  default void pushDecimal(BigDecimal value) {
    throw rejection("is a decimal number");
  }

  /** Takes a decimal without allocating. The scale must not be negative. */
  default void pushDecimal(long unscaled, int scale) {
    pushDecimal(BigDecimal.valueOf(unscaled, scale));
  }

  /** Takes a string, a JSON document, or the text of a value of any other type. */
  void pushText(byte[] utf8, int offset, int length);

  /** Sees text that an earlier attempt loaded, so that resuming does not change later values. */
  default void observeSkippedText(byte[] utf8, int offset, int length) {}

  default void pushText(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    pushText(utf8, 0, utf8.length);
  }

  default void pushBytes(byte[] bytes, int offset, int length) {
    throw rejection("is binary");
  }

  default void pushDate(int epochDay) {
    throw rejection("is a date");
  }

  default void pushTime(long microsOfDay) {
    throw rejection("is a time of day");
  }

  /** Takes a date and time with no zone. */
  default void pushDateTime(long epochMicros) {
    throw rejection("is a date and time");
  }

  /** Takes an instant. */
  default void pushTimestamp(long epochMicros) {
    throw rejection("is a timestamp");
  }

  /** Sees a JSON document inside a nested value, before the whole value is pushed as text. */
  default void observeNestedJson(byte[] utf8, int offset, int length) {}

  /** Ends a shard. Throws if its values, taken together, are ambiguous. */
  default void finish() {}

  /**
   * Takes the place of a value that this sink or the reader has refused. If it returns, the reader
   * goes on with the next column.
   */
  default void pushRefused(BadRow refusal) {
    throw refusal;
  }

  /** Returns how to write bytes inside a JSON document, or null if the job does not say. */
  default @Nullable BytesForm nestedBytes() {
    return null;
  }

  /** Counts the loss if the job allows it, and otherwise refuses the value for this cause. */
  default void tolerate(Loss loss, String cause) {
    if (!tolerance().takes(loss)) {
      throw rejection(cause + tolerance().hint(loss));
    }
  }

  /** Returns the losses that the job allows for these values. */
  default Tolerance tolerance() {
    return Tolerance.NONE;
  }

  /**
   * Returns the failure to throw for the current value.
   *
   * @param cause completes "the value ...", and never quotes it
   */
  SwaploadException rejection(String cause);

  @FormatMethod
  default SwaploadException rejection(String format, Object... values) {
    return rejection(format.formatted(values));
  }
}
