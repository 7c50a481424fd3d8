package dev.swapload.format;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.BadRow;
import dev.swapload.error.SwaploadException;
import dev.swapload.value.BytesForm;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.Tolerance;
import dev.swapload.value.ValueSink;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Hashes each row of a file, from only its values and their columns' names. The ledger keeps such
 * hashes, so they must stay the same from release to release.
 */
public final class RowHasher {
  private final ShardReader reader;
  private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);
  private final boolean takesBadRows;
  private long sumOfValues;

  /** With {@code takesBadRows} a bad row gets a hash too, and otherwise it is refused. */
  public RowHasher(ShardReader reader, boolean takesBadRows) {
    this.reader = reader;
    this.takesBadRows = takesBadRows;
    reader.bind(
        reader.columns().stream().<ValueSink>map(column -> new Column(column.name())).toList());
  }

  public boolean hasNext() {
    return reader.hasNext();
  }

  public long next() {
    sumOfValues = 0;
    try {
      reader.next();
    } catch (BadRow e) {
      if (!takesBadRows) {
        throw e;
      }
      new Column("").pushText(requireNonNull(e.text()));
    }
    // Without this, two values that swap rows would leave the sum of a file's rows the same.
    return hash(sumOfValues, 0);
  }

  private long hash(long value, int seed) {
    return MurmurHash3.hash128x64(number.putLong(0, value).array(), 0, Long.BYTES, seed)[0];
  }

  private final class Column implements ValueSink {
    private final String name;
    private final int seed;

    Column(String name) {
      this.name = name;
      seed = ColumnNames.key(name).hashCode();
    }

    @Override
    public void pushNull() {}

    @Override
    public void pushBoolean(boolean value) {
      pushText(Boolean.toString(value));
    }

    @Override
    public void pushInteger(long value) {
      pushText(Long.toString(value));
    }

    @Override
    public void pushFloating(double value) {
      add(Double.doubleToLongBits(value));
    }

    @Override
    public void pushDecimal(BigDecimal value) {
      pushText(value.toString());
    }

    @Override
    public void pushText(byte[] utf8, int offset, int length) {
      pushBytes(utf8, offset, length);
    }

    @Override
    public void pushBytes(byte[] bytes, int offset, int length) {
      sumOfValues += MurmurHash3.hash128x64(bytes, offset, length, seed)[0];
    }

    @Override
    public void pushDate(int epochDay) {
      add(epochDay);
    }

    @Override
    public void pushTime(long microsOfDay) {
      add(microsOfDay);
    }

    @Override
    public void pushDateTime(long epochMicros) {
      add(epochMicros);
    }

    @Override
    public void pushTimestamp(long epochMicros) {
      add(epochMicros);
    }

    /** Only the load decides whether nanoseconds may be dropped, and how bytes become text. */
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
      return new BadRow(name, "a value of column \"%s\" %s.".formatted(name, cause));
    }

    @Override
    public void pushRefused(BadRow refusal) {
      if (!takesBadRows) {
        throw refusal;
      }
    }

    private void add(long value) {
      sumOfValues += hash(value, seed);
    }
  }
}
