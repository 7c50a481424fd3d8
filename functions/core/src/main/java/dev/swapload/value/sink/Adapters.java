package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.swapload.util.Spelling;
import dev.swapload.value.BytesForm;
import dev.swapload.value.ForwardingSink;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetType;
import dev.swapload.value.ValueSink;
import dev.swapload.value.text.BytesSpellings;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Wraps a column's sink to convert or check the values that it would otherwise misread. */
final class Adapters {

  private static final int BITS_BELOW_A_SPACE = 5;

  private Adapters() {}

  /** Checks text for which the server's own parser is too lenient. */
  static ValueSink checkedText(TargetType.TextCheck check, ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        check.require(new String(utf8, offset, length, UTF_8), this);
        super.pushText(utf8, offset, length);
      }
    };
  }

  static ValueSink textAsBytes(BytesForm form, ValueSink column) {
    BytesSpellings spellings = new BytesSpellings(column, form);
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        byte[] bytes = spellings.read(utf8, offset, length);
        pushBytes(bytes, 0, bytes.length);
      }
    };
  }

  /** Reads the bytes in the order in which MySQL sends them, which has the highest bit first. */
  static ValueSink bytesAsBits(int bits, ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushBytes(byte[] bytes, int offset, int length) {
        int size = (bits + Byte.SIZE - 1) / Byte.SIZE;
        if (length != size) {
          throw rejection("is not a bit(%s) packed into %s", bits, Spelling.counted(size, "byte"));
        }
        pushDecimal(new BigDecimal(new BigInteger(1, bytes, offset, length)));
      }

      /**
       * MySQL writes a bit column into a CSV as its raw byte. With up to five bits that byte is a
       * control character, so it cannot be mistaken for a digit.
       */
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        if (bits <= BITS_BELOW_A_SPACE && length == 1 && utf8[offset] >> BITS_BELOW_A_SPACE == 0) {
          pushBytes(utf8, offset, length);
        } else {
          super.pushText(utf8, offset, length);
        }
      }

      @Override
      public void observeSkippedText(byte[] utf8, int offset, int length) {
        if (length != 1 || utf8[offset] >> BITS_BELOW_A_SPACE != 0) {
          column.observeSkippedText(utf8, offset, length);
        }
      }
    };
  }

  static ValueSink withoutHyphens(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        column.pushText(new String(utf8, offset, length, UTF_8).replace("-", ""));
      }
    };
  }

  static ValueSink bytesAsText(BytesForm form, ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushBytes(byte[] bytes, int offset, int length) {
        byte[] text = form.encode(bytes, offset, length);
        pushText(text, 0, text.length);
      }
    };
  }

  /**
   * Keeps a 4-byte float's own digits, where a double's would turn 0.1 into 0.10000000149011612.
   */
  static ValueSink singleAsDecimal(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushFloating(double value) {
        super.pushFloating(Double.parseDouble(NumberOutput.toString((float) value, true)));
      }
    };
  }

  /** Converts the digits of a bit string to the number that they stand for. */
  static ValueSink bitsAsNumber(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        if (length == 0) {
          throw rejection("is a bit string with no bits");
        }
        BigInteger number = new BigInteger(new String(utf8, offset, length, ISO_8859_1), 2);
        if (number.bitLength() < Long.SIZE) {
          pushInteger(number.longValue());
        } else {
          pushDecimal(new BigDecimal(number));
        }
      }
    };
  }

  /** Converts a bit string that arrives as a number to its digits. */
  static ValueSink numberAsBits(SourceType source, TargetType.BitLength target, ValueSink column) {
    int sourceLength = source.kind() == SourceType.Kind.DECIMAL ? Long.SIZE : source.precision();
    int length = target.fixed() ? target.most() : Math.min(sourceLength, target.most());
    return new ForwardingSink(column) {
      @Override
      public void pushInteger(long value) {
        String digits = Long.toBinaryString(value);
        if (digits.length() > length) {
          throw rejection("needs more than " + Spelling.counted(length, "bit"));
        }
        pushText("0".repeat(length - digits.length()) + digits);
      }

      // The low 64 bits are the whole of a bit(64).
      @Override
      public void pushDecimal(BigDecimal value) {
        pushInteger(value.longValue());
      }
    };
  }
}
