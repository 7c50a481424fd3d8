package dev.swapload.value.sink;

import dev.swapload.util.Spelling;
import dev.swapload.value.Ascii;
import dev.swapload.value.ColumnSink;
import dev.swapload.value.Loss;
import dev.swapload.value.Numbers;
import dev.swapload.value.RowWriter;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.text.NumberSpellings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Set;

/** Loads a decimal column. The writer never gets a negative scale. */
final class DecimalSink extends ColumnSink {
  // The limits of PostgreSQL's numeric, the only decimal that can be unconstrained.
  private static final int MOST_INTEGER_DIGITS = 131_072;
  private static final int MOST_FRACTION_DIGITS = 16_383;

  /** Other spellings, such as NumPy's nan, mark a missing value or a failed division. */
  private static final Set<String> AS_POSTGRES_PRINTS = Set.of("NaN", "Infinity", "-Infinity");

  private final NumberSpellings spellings = new NumberSpellings(this);
  private final int integerDigits;
  private final int scale;
  private final boolean holdsNan;
  private final boolean holdsInfinity;

  DecimalSink(TargetColumn column, TargetType.Decimal type, RowWriter writer) {
    super(column, writer);
    boolean unconstrained = type.precision() == TargetType.UNLIMITED;
    this.integerDigits = unconstrained ? MOST_INTEGER_DIGITS : type.precision() - type.scale();
    this.scale = unconstrained ? MOST_FRACTION_DIGITS : type.scale();
    // With nan_as_null, NaN and infinity become NULL even where the column could hold them.
    holdsNan = type.nan() && !column.tolerance().allows(Loss.NAN_AS_NULL);
    holdsInfinity = holdsNan && unconstrained;
  }

  @Override
  public void pushDecimal(BigDecimal given) {
    requireRoom(given);
    BigDecimal value = Numbers.fit(given, scale, this);
    requireRoom(value);
    writer.writeDecimal(
        value.setScale(Math.max(0, Math.min(value.scale(), scale)), RoundingMode.UNNECESSARY));
  }

  @Override
  public void pushDecimal(long unscaled, int givenScale) {
    int kept = Math.min(givenScale, scale);
    if (fitsAsLong(unscaled, givenScale) && unscaled % Numbers.powerOfTen(givenScale - kept) == 0) {
      writer.writeDecimal(unscaled / Numbers.powerOfTen(givenScale - kept), kept);
    } else {
      pushDecimal(BigDecimal.valueOf(unscaled, givenScale));
    }
  }

  @Override
  public void pushInteger(long value) {
    pushDecimal(value, 0);
  }

  @Override
  public void pushFloating(double value) {
    if (Double.isFinite(value)) {
      pushDecimal(Numbers.shortestDecimal(value).stripTrailingZeros());
    } else if (Double.isNaN(value) ? holdsNan : holdsInfinity) {
      writer.writeNonFiniteDecimal(value);
    } else {
      pushNonFinite();
    }
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    if (pushIfShort(utf8, offset, length)) {
      return;
    }
    if (!Numbers.isNonFinite(utf8, offset, length)) {
      pushDecimal(spellings.parse(utf8, offset, length));
    } else if (AS_POSTGRES_PRINTS.contains(decode(utf8, offset, length))) {
      pushFloating(Numbers.nonFinite(utf8, offset, length));
    } else {
      pushNonFinite();
    }
  }

  @Override
  public void observeSkippedText(byte[] utf8, int offset, int length) {
    spellings.recall(utf8, offset, length);
  }

  /**
   * Pushes a number such as -1234.5 if its digits fit a long, which saves making objects for it.
   */
  private boolean pushIfShort(byte[] utf8, int offset, int length) {
    int end = offset + length;
    boolean negative = length > 0 && utf8[offset] == '-';
    long unscaled = 0;
    int digits = 0;
    int point = -1;
    for (int at = negative ? offset + 1 : offset; at < end; at++) {
      if (Ascii.isDigit(utf8[at]) && digits++ < Numbers.LONG_DIGITS) {
        unscaled = unscaled * 10 + (utf8[at] - '0');
      } else if (utf8[at] == '.' && point < 0) {
        point = at;
      } else {
        return false;
      }
    }
    if (digits > 0) {
      spellings.notePlain(utf8, offset, length);
      pushDecimal(negative ? -unscaled : unscaled, point < 0 ? 0 : end - point - 1);
    }
    return digits > 0;
  }

  private boolean fitsAsLong(long unscaled, int givenScale) {
    int digits = integerDigits + givenScale;
    return givenScale <= Numbers.LONG_DIGITS
        && scale >= 0
        && integerDigits >= 0
        && unscaled != Long.MIN_VALUE
        && (digits > Numbers.LONG_DIGITS || Math.abs(unscaled) < Numbers.powerOfTen(digits));
  }

  private void requireRoom(BigDecimal value) {
    if (value.signum() != 0 && Numbers.integerDigits(value) > integerDigits) {
      int most = Math.max(integerDigits, 0);
      throw rejection(
          "is too large: it has more than %s before the point", Spelling.counted(most, "digit"));
    }
  }
}
