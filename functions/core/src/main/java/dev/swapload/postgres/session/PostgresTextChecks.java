package dev.swapload.postgres.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.value.Loss;
import dev.swapload.value.TargetType.TextCheck;
import dev.swapload.value.ValueSink;
import dev.swapload.value.sink.FloatingSink;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Refuses the text that PostgreSQL's parsers would round, cut or complete without an error. */
final class PostgresTextChecks {
  /** PostgreSQL reads 2024-03-01 as 20:24:00:03:00:01. */
  static final TextCheck MAC_ADDRESS =
      matching(
          "(?:\\p{XDigit}{2}[-:.]?){6}(?:(?:\\p{XDigit}{2}[-:.]?){2})?|\\p{XDigit}{1,2}(?:[-:]\\p{XDigit}{1,2}){5}",
          "a MAC address of 6 or 8 bytes");

  /** PostgreSQL reads the letter b as a string of no bits. */
  static final TextCheck BITS =
      matching("[01]*|[bB][01]+|[xX]\\p{XDigit}+", "a bit string such as 0101");

  /** The type "char" keeps the first byte. */
  static final TextCheck ONE_BYTE =
      (text, sink) -> {
        if (!text.matches("\\p{ASCII}?|\\\\[0-3][0-7]{2}")) {
          throw sink.rejection("is more than one byte");
        }
      };

  private static final int NAME_BYTES = 63;
  private static final int LAST_POSITION = 16_383;
  private static final int MOST_POSITIONS = 256;
  private static final int LONGEST_NUMBER = 1000;
  private static final int HALF_FRACTION_BITS = 10;
  private static final int HALF_LEAST_EXPONENT = -14;

  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,4})?");
  private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";

  /** The group is the key. */
  private static final Pattern PAIR =
      Pattern.compile(
          "\\G\\s*+(%1$s|(?:[^=\\s\\\\]++|\\\\.)++)\\s*+=>\\s*+(?:%1$s|(?:[^,\\s\\\\]++|\\\\.)++)\\s*+,?"
              .formatted(QUOTED),
          Pattern.DOTALL);

  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

  /** Matches a quoted lexeme, an escape, or a list of positions, which is the group. */
  private static final Pattern POSITIONS =
      Pattern.compile(
          "(?<!\\S)'(?:[^'\\\\]++|\\\\.|'')*+'|\\\\.|:(\\d[\\dA-Da-d*,]*+)", Pattern.DOTALL);

  private PostgresTextChecks() {}

  /** Without an offset the server would add today's. */
  static TextCheck timeWithZone(int fractionDigits) {
    return matching(
        "\\d\\d:\\d\\d(?::[0-5]\\d(?:\\.\\d{0,%s}0*)?)? ?(?:Z|UTC|[-+]\\d\\d(?::?\\d\\d){0,2})"
            .formatted(fractionDigits),
        "a time with an offset and at most %s digits of fractional seconds, such as 01:02:03+09"
            .formatted(fractionDigits));
  }

  static void name(String text, ValueSink sink) {
    if (text.getBytes(UTF_8).length > NAME_BYTES) {
      throw sink.rejection("is longer than %s bytes", NAME_BYTES);
    }
  }

  /** Checks each number in a type that keeps them as floating-point numbers of this many bytes. */
  static TextCheck numbersOf(int bytes) {
    return (text, sink) -> {
      if (!NUMBER.matcher(text).results().allMatch(number -> isKept(number.group(), bytes))) {
        sink.tolerate(
            Loss.ROUND, "has a number that would be rounded to %s bytes".formatted(bytes));
      }
    };
  }

  /**
   * The server keeps only one value of each key. It refuses any text that is left after the pairs.
   */
  static void hstore(String text, ValueSink sink) {
    Set<String> keys = new HashSet<>();
    for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
      String key = pair.group(1);
      String bare =
          key.length() > 1 && key.startsWith("\"") ? key.substring(1, key.length() - 1) : key;
      if (!keys.add(ESCAPE.matcher(bare).replaceAll("$1"))) {
        throw sink.rejection("has a duplicate key");
      }
    }
  }

  static void tsvector(String text, ValueSink sink) {
    for (Matcher found = POSITIONS.matcher(text); found.find(); ) {
      String[] positions = StringUtils.split(Objects.toString(found.group(1), ""), "ABCDabcd*,");
      if (positions.length > MOST_POSITIONS
          || Stream.of(positions)
              .anyMatch(
                  position -> NumberUtils.toInt(position, Integer.MAX_VALUE) > LAST_POSITION)) {
        throw sink.rejection(
            "has a position beyond %s, or more than %s positions for one lexeme",
            LAST_POSITION, MOST_POSITIONS);
      }
    }
  }

  private static boolean isKept(String number, int bytes) {
    if (number.length() > LONGEST_NUMBER) {
      return false;
    }
    boolean single = bytes != Double.BYTES;
    double nearest = single ? (double) Float.parseFloat(number) : Double.parseDouble(number);
    if (bytes == Short.BYTES) {
      double step =
          Math.scalb(
              1.0, Math.max(Math.getExponent(nearest), HALF_LEAST_EXPONENT) - HALF_FRACTION_BITS);
      nearest = Math.rint(nearest / step) * step;
    }
    return Double.isFinite(nearest)
        && FloatingSink.keepsDigits(nearest, new BigDecimal(number), single);
  }

  private static TextCheck matching(String form, String expected) {
    Pattern pattern = Pattern.compile(form);
    return (text, sink) -> {
      if (!pattern.matcher(text.strip()).matches()) {
        throw sink.rejection("is not " + expected);
      }
    };
  }
}
