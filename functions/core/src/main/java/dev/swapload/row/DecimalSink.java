package dev.swapload.row;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Loads a decimal column without rounding. The writer never gets a negative scale. */
final class DecimalSink extends ColumnSink {
  // The limits of PostgreSQL's numeric, the only decimal that can be unconstrained.
  private static final int MOST_INTEGER_DIGITS = 131_072;
  private static final int MOST_FRACTION_DIGITS = 16_383;

  private final NumberSpellings spellings = new NumberSpellings(this);
  private final int integerDigits;
  private final int scale;

  DecimalSink(TargetColumn column, TargetType.Decimal type, RowWriter writer) {
    super(column, writer);
    boolean unconstrained = type.precision() == TargetType.UNLIMITED;
    this.integerDigits = unconstrained ? MOST_INTEGER_DIGITS : type.precision() - type.scale();
    this.scale = unconstrained ? MOST_FRACTION_DIGITS : type.scale();
  }

  @Override
  public void pushDecimal(BigDecimal value) {
    if (value.signum() != 0) {
      if (Numbers.integerDigits(value) > integerDigits) {
        throw rejection(
            "is too large: it has more than "
                + Math.max(integerDigits, 0)
                + " digits before the point");
      }
      if (value.scale() > scale && value.stripTrailingZeros().scale() > scale) {
        throw rejection("would be rounded to " + scale + " digits after the point");
      }
    }
    writer.writeDecimal(
        value.setScale(Math.max(0, Math.min(value.scale(), scale)), RoundingMode.UNNECESSARY));
  }

  @Override
  public void pushInteger(long value) {
    pushDecimal(BigDecimal.valueOf(value));
  }

  @Override
  public void pushFloating(double value) {
    if (!Double.isFinite(value)) {
      throw rejection("is NaN or infinite");
    }
    pushDecimal(Numbers.shortestDecimal(value).stripTrailingZeros());
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    pushDecimal(spellings.parse(utf8, offset, length));
  }

  @Override
  public void recallText(byte[] utf8, int offset, int length) {
    spellings.recall(utf8, offset, length);
  }
}
