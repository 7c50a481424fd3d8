package dev.swapload.source.rds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swapload.error.SwaploadException;
import dev.swapload.util.Spelling;
import dev.swapload.value.FarMoment;
import dev.swapload.value.ForwardingSink;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.Temporals;
import dev.swapload.value.ValueSink;
import dev.swapload.value.geo.ShapeText;
import dev.swapload.value.text.TemporalParser;
import dev.swapload.value.text.ZeroDates;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Turns what Parquet holds into the value that the column had, and refuses what does not parse. */
final class TypedSinks {
  /** Only these forms of {@code money} mean one thing whatever {@code lc_monetary} is. */
  private static final Pattern MONEY =
      Pattern.compile("-?(\\$\\d{1,3}(,\\d{3})*|\\$?\\d+)\\.\\d\\d");

  private static final Set<String> PADDED = Set.of("char", "character", "bpchar");

  private TypedSinks() {}

  /** Returns the sink for a Parquet column, given the sink of the shard's column. */
  static ValueSink of(SourceType type, String originalType, ValueSink column) {
    if (originalType.equals("money")) {
      return money(column);
    }
    if (type.notation() == Notation.SHAPE) {
      return shape(column);
    }
    if (type.notation() == Notation.BITS) {
      return type.kind() == Kind.STRING
          ? bitDigits(column)
          : bitBytes(type.kind() == Kind.DECIMAL ? Long.SIZE : type.precision(), column);
    }
    return switch (type.kind()) {
      case STRING, JSON -> text(PADDED.contains(originalType), column);
      case FLOAT64 -> type.notation() == Notation.SINGLE ? single(column) : column;
      case DATETIME -> localTime(column);
      case TIMESTAMP -> instant(originalType.equals("timestamp"), column);
      default -> column;
    };
  }

  /** The padding of a {@code char} is no part of its value, as when a database is the source. */
  private static ValueSink text(boolean padded, ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushBytes(byte[] bytes, int offset, int length) {
        pushText(bytes, offset, length);
      }

      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        int kept = length;
        while (padded && kept > 0 && utf8[offset + kept - 1] == ' ') {
          kept--;
        }
        super.pushText(utf8, offset, kept);
      }
    };
  }

  /** MySQL's {@code float} comes as a double, which may have been read from the float's digits. */
  private static ValueSink single(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushFloating(double value) {
        super.pushFloating((float) value);
      }
    };
  }

  private static ValueSink money(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        String text = new String(utf8, offset, length, ISO_8859_1);
        if (!MONEY.matcher(text).matches()) {
          throw rejection("is not money in the form -$1,234.56");
        }
        pushDecimal(new BigDecimal(StringUtils.replaceChars(text, "$,", "")));
      }
    };
  }

  /**
   * Only MySQL's stored form is taken, since plain WKB would not say its SRID or the order of its
   * axes.
   */
  private static ValueSink shape(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushBytes(byte[] bytes, int offset, int length) {
        ShapeText.pushMysqlForm(Arrays.copyOfRange(bytes, offset, offset + length), column);
      }
    };
  }

  private static ValueSink bitDigits(ValueSink column) {
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        if (!StringUtils.containsOnly(new String(utf8, offset, length, ISO_8859_1), "01")) {
          throw rejection("is not a bit string such as 0101");
        }
        super.pushText(utf8, offset, length);
      }
    };
  }

  /** Reads the bytes in the order in which MySQL sends them, which has the highest bit first. */
  private static ValueSink bitBytes(int bits, ValueSink column) {
    int size = (bits + Byte.SIZE - 1) / Byte.SIZE;
    return new ForwardingSink(column) {
      @Override
      public void pushBoolean(boolean value) {
        pushInteger(value ? 1 : 0);
      }

      @Override
      public void pushBytes(byte[] bytes, int offset, int length) {
        BigInteger number = new BigInteger(1, bytes, offset, length);
        if (length != size || number.bitLength() > bits) {
          throw rejection("is not a bit(%s) packed into %s", bits, Spelling.counted(size, "byte"));
        }
        pushDecimal(new BigDecimal(number));
      }
    };
  }

  /** Parquet marks a {@code datetime} as adjusted to UTC, although it was never in any zone. */
  private static ValueSink localTime(ValueSink column) {
    ValueSink parsed =
        new ForwardingSink(column) {
          @Override
          public void pushTimestamp(long epochMicros) {
            throw rejection("has a time zone, although its type in the source database has none");
          }
        };
    TemporalParser parser =
        new TemporalParser(
            parsed, "a valid date and time in the form YYYY-MM-DD HH:MM:SS[.ffffff]");
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        if (ZeroDates.isPrinted(utf8, offset, length)
            || isFar(utf8, offset, length, /* zoned= */ false)) {
          super.pushText(utf8, offset, length);
        } else {
          parser.pushDated(utf8, offset, length);
        }
      }

      @Override
      public void pushTimestamp(long epochMicros) {
        pushDateTime(epochMicros);
      }
    };
  }

  /**
   * MySQL's {@code timestamp} cannot hold the first second of 1970, which stands for its zero date.
   */
  private static ValueSink instant(boolean ofMysql, ValueSink column) {
    ValueSink parsed =
        new ForwardingSink(column) {
          @Override
          public void pushDate(int epochDay) {
            throw withoutOffset(this);
          }

          @Override
          public void pushDateTime(long epochMicros) {
            throw withoutOffset(this);
          }
        };
    TemporalParser parser =
        new TemporalParser(
            parsed, "a valid date and time in the form YYYY-MM-DD HH:MM:SS[.ffffff]+00");
    return new ForwardingSink(column) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        if (ZeroDates.isPrinted(utf8, offset, length)
            || isFar(utf8, offset, length, /* zoned= */ true)) {
          super.pushText(utf8, offset, length);
        } else {
          parser.pushDated(utf8, offset, length);
        }
      }

      @Override
      public void pushDateTime(long epochMicros) {
        pushTimestamp(epochMicros);
      }

      @Override
      public void pushTimestamp(long epochMicros) {
        if (ofMysql && epochMicros < Temporals.MICROS_PER_SECOND) {
          super.pushText(ZeroDates.TIMESTAMP);
        } else {
          super.pushTimestamp(epochMicros);
        }
      }
    };
  }

  private static boolean isFar(byte[] utf8, int offset, int length, boolean zoned) {
    FarMoment far = FarMoment.parse(utf8, offset, length);
    return far != null && (far.isInfinite() || far.zoned() == zoned);
  }

  private static SwaploadException withoutOffset(ValueSink column) {
    return column.rejection("has no offset from UTC, so its instant is not known");
  }
}
