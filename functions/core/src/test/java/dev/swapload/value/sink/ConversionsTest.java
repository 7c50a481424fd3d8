package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.error.ErrorCode;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.TargetType.JsonStorage;
import dev.swapload.value.TextRowWriter;
import dev.swapload.value.ValueSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionsTest {
  private static final int UNLIMITED = TargetType.UNLIMITED;
  private static final Map<String, TargetType> TYPES =
      Map.ofEntries(
          Map.entry("boolean", new TargetType.Bool()),
          Map.entry("tinyint", new TargetType.Int(-128, 127, 1)),
          Map.entry("bigint", new TargetType.Int(Long.MIN_VALUE, Long.MAX_VALUE, 8)),
          Map.entry("real", new TargetType.Floating(4, true)),
          Map.entry("float8", new TargetType.Floating(8, true)),
          Map.entry("double", new TargetType.Floating(8, false)),
          Map.entry("numeric", new TargetType.Decimal(UNLIMITED, UNLIMITED)),
          Map.entry("numeric(5,2)", new TargetType.Decimal(5, 2)),
          Map.entry("numeric(2,2)", new TargetType.Decimal(2, 2)),
          Map.entry("numeric(2,-2)", new TargetType.Decimal(2, -2)),
          Map.entry("numeric(77,38)", new TargetType.Decimal(77, 38)),
          Map.entry("decimal(65,30)", new TargetType.Decimal(65, 30)),
          Map.entry("text", new TargetType.Text(UNLIMITED, true, false)),
          Map.entry("varchar(80)", new TargetType.Text(80, true, true)),
          Map.entry("char(3)", new TargetType.Text(3, false, true)),
          Map.entry("enum", new TargetType.Choice(List.of("red", "grün"))),
          Map.entry("binary(2)", new TargetType.Bytes(2, 2)),
          Map.entry("date", new TargetType.Date()),
          Map.entry("time(3)", new TargetType.Time(3)),
          Map.entry("datetime(0)", new TargetType.DateTime(0)),
          Map.entry("datetime(6)", new TargetType.DateTime(6)),
          Map.entry("timestamptz", new TargetType.Timestamp(6)),
          Map.entry("json", new TargetType.Json(JsonStorage.VERBATIM)),
          Map.entry("jsonb", new TargetType.Json(JsonStorage.DECIMAL_NUMBERS)),
          Map.entry("mysql json", new TargetType.Json(JsonStorage.BINARY_NUMBERS)),
          Map.entry("inet", new TargetType.ServerParsed()),
          Map.entry("point", new TargetType.Unsupported()));
  private static final BigDecimal LARGEST_BIGNUMERIC =
      new BigDecimal(BigInteger.TWO.pow(255).subtract(BigInteger.ONE), 38);
  private static final long FIRST_MICROS = -62_135_596_800_000_000L;
  private static final long LAST_MICROS = 253_402_300_799_999_999L;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | TRUE                                | 1
          boolean       | 0                                   | 0
          tinyint       | true                                | 1
          tinyint       | -128                                | -128
          bigint        | -9223372036854775808                | -9223372036854775808
          bigint        | +12.00                              | 12
          bigint        | 1e3                                 | 1000
          real          | 0.1                                 | 0.10000000149011612
          float8        | 2e23                                | 2.0E23
          float8        | -0                                  | -0.0
          float8        | -INF                                | -Infinity
          float8        | nan                                 | NaN
          numeric       | 1.50                                | 1.50
          numeric       | 1e3                                 | 1000
          numeric(5,2)  | -999.990000                         | -999.99
          numeric(2,2)  | 0                                   | 0
          numeric(2,2)  | 0e-999999999                        | 0.00
          numeric(2,-2) | 1200                                | 1200
          char(3)       | ok😀                                | ok😀
          text          | NULL                                | NULL
          text          | \\N                                 | \\\\N
          enum          | grün                                | grün
          binary(2)     | AP8=                                | 00ff
          date          | 0001-01-01                          | 0001-01-01
          date          | 1582-10-10                          | 1582-10-10
          date          | 2024-02-29                          | 2024-02-29
          time(3)       | 23:59:59.999000000                  | 23:59:59.999000
          datetime(6)   | 2024-03-10T02:30:00                 | 2024-03-10 02:30:00.000000
          datetime(6)   | 2024-03-10 02:30                    | 2024-03-10 02:30:00.000000
          datetime(6)   | 2024-03-10                          | 2024-03-10 00:00:00.000000
          datetime(6)   | 2024-01-01 08:00:00+09              | 2023-12-31 23:00:00.000000
          timestamptz   | 2024-03-10 02:30:00.5 UTC           | 2024-03-10 02:30:00.500000
          timestamptz   | 9999-12-31T23:59:59.999999Z         | 9999-12-31 23:59:59.999999
          timestamptz   | 2024-01-01 00:00:00 -0330           | 2024-01-01 03:30:00.000000
          json          | {"a":1,"a":2}                       | {"a":1,"a":2}
          jsonb         | {"a":{"a":1},"b":[{"a":1e400}]}     | {"a":{"a":1},"b":[{"a":1e400}]}
          mysql json    | [18446744073709551615,0.1,1.50,2e23] | [18446744073709551615,0.1,1.50,2e23]
          mysql json    | null                                | null
          inet          | nope                                | nope
          """)
  void textThatFitsArrivesExactly(String type, String text, String wire) {
    assertThat(load(Kind.UNTYPED, type, text(text))).isEqualTo(wire);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | yes please                      | not true, false
          tinyint       | 300                             | range -128 to 127
          bigint        | 9223372036854775809             | range
          bigint        | 1e999999999                     | range
          bigint        | 1.6                             | whole
          bigint        | true                            | not a number
          bigint        | ١٢                              | not a number
          real          | 1e39                            | range
          float8        | 1e-400                          | range
          real          | 131072.01                       | rounded
          float8        | 70368744177664.01               | rounded
          float8        | 1d                              | not a number
          float8        | 1e+                             | not a number
          double        | Infinity                        | NaN or infinite
          numeric       | 1e999999999                     | too large
          numeric       | 1e-999999999                    | rounded
          numeric(5,2)  | 1000                            | too large
          numeric(5,2)  | 1.005                           | rounded
          numeric(2,-2) | 1250                            | rounded
          char(3)       | abcd                            | 4 characters
          char(3)       | 'ab '                           | trailing spaces
          enum          | RED                             | members
          enum          | 2                               | members
          binary(2)     | AA==                            | padded
          binary(2)     | AAAA                            | too long
          binary(2)     | ??                              | base64
          date          | 2023-02-29                      | YYYY-MM-DD
          date          | 69-01-01                        | YYYY-MM-DD
          date          | 0000-12-31                      | years
          date          | 2024-01-01 10:00:00             | date and time
          time(3)       | 24:00:00                        | outside the range of the column
          time(3)       | 10:00:00.0001                   | rounded
          datetime(0)   | 2024-12-31 23:59:59.999999 UTC  | rounded
          datetime(6)   | 2024-12-31 23:59:59.9999991     | rounded
          datetime(6)   | 1700000000                      | YYYY-MM-DD
          timestamptz   | 2024-01-01 10:00:00             | no time zone
          timestamptz   | 2024-01-01                      | no time zone
          timestamptz   | 2024-01-01 10:00:00 EST         | abbreviation
          timestamptz   | 9999-12-31 23:00:00-02:00       | years
          json          | {"secret":                      | not valid JSON
          json          | 1 2                             | not valid JSON
          json          | [NaN]                           | not valid JSON
          jsonb         | {"a":1,"\\u0061":2}             | duplicate key
          jsonb         | ["\\u0000"]                     | NUL
          jsonb         | ["\\ud800"]                     | surrogate
          mysql json    | [18446744073709551617]          | round
          mysql json    | 0.12345678901234567890          | round
          mysql json    | 1e99999999999                   | round
          """)
  void textThatWouldChangeIsRefusedWithoutBeingQuoted(String type, String text, String cause) {
    assertRefused(Kind.UNTYPED, type, text(text), cause).hasMessageNotContaining(text).hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "boolean",
        "bigint",
        "float8",
        "numeric",
        "date",
        "time(3)",
        "timestamptz",
        "json"
      })
  void anEmptyStringIsNeitherNullNorZero(String type) {
    assertRefused(Kind.UNTYPED, type, text(""), "not");
  }

  @Test
  void nullLoadsOnlyIntoANullableColumn() {
    assertThat(load(Kind.STRING, "text", ValueSink::pushNull)).isEqualTo("\\N");
    for (String type : List.of("text", "bigint")) {
      TargetColumn required =
          new TargetColumn("x", type, TYPES.get(type), false, TargetColumn.Fill.DEFAULT);
      ValueSink sink = Conversions.sink(source(Kind.INT64), required, new TextRowWriter(""));
      assertThatThrownBy(sink::pushNull).hasMessageContainingAll("column \"x\"", "NOT NULL");
    }
  }

  @Test
  void numbersCrossTypesOnlyWhenExact() {
    assertThat(load(Kind.INT64, "float8", sink -> sink.pushInteger(1L << 53)))
        .isEqualTo("9.007199254740992E15");
    assertThat(load(Kind.FLOAT64, "real", sink -> sink.pushFloating(0.5))).isEqualTo("0.5");
    assertThat(load(Kind.FLOAT64, "bigint", sink -> sink.pushFloating(-3))).isEqualTo("-3");
    assertThat(load(Kind.FLOAT64, "numeric", sink -> sink.pushFloating(0.1))).isEqualTo("0.1");
    assertThat(load(Kind.BOOL, "bigint", sink -> sink.pushBoolean(true))).isEqualTo("1");
    assertThat(load(Kind.BOOL, "bigint", text("false"))).isEqualTo("0");
    assertRefused(Kind.INT64, "float8", sink -> sink.pushInteger((1L << 53) + 1), "rounded");
    assertRefused(Kind.INT64, "float8", sink -> sink.pushInteger(Long.MAX_VALUE), "rounded");
    assertRefused(Kind.INT64, "real", sink -> sink.pushInteger((1 << 24) + 1), "rounded");
    assertRefused(Kind.INT64, "boolean", sink -> sink.pushInteger(2), "neither");
    assertRefused(Kind.FLOAT64, "real", sink -> sink.pushFloating(0.1), "rounded");
    assertRefused(Kind.FLOAT64, "bigint", sink -> sink.pushFloating(0x1p63), "range");
    assertRefused(Kind.FLOAT64, "bigint", sink -> sink.pushFloating(Double.NaN), "NaN");
    assertRefused(Kind.FLOAT64, "double", sink -> sink.pushFloating(Double.NaN), "NaN");
    assertRefused(Kind.DECIMAL, "float8", sink -> sink.pushDecimal(LARGEST_BIGNUMERIC), "rounded");
  }

  @Test
  void bignumericKeepsAllItsDigitsOrIsRefused() {
    BigDecimal negative = LARGEST_BIGNUMERIC.negate();
    for (String type : List.of("numeric", "numeric(77,38)", "varchar(80)")) {
      assertThat(load(Kind.DECIMAL, type, sink -> sink.pushDecimal(negative)))
          .isEqualTo(negative.toPlainString());
    }
    assertRefused(Kind.DECIMAL, "decimal(65,30)", sink -> sink.pushDecimal(negative), "too large");
  }

  @Test
  void nulAndMalformedUtf8AreRefusedWhereTheyWouldNotSurvive() {
    assertThat(load(Kind.STRING, "varchar(80)", text("a\0b"))).isEqualTo("a\\0b");
    assertRefused(Kind.STRING, "text", text("a\0b"), "NUL");
    assertRefused(Kind.STRING, "inet", text("a\0b"), "NUL");
    for (String hex : List.of("61ff", "c080", "eda080", "f09f98", "c3a9".repeat(2000) + "80")) {
      byte[] malformed = HexFormat.of().parseHex(hex);
      assertRefused(
          Kind.STRING, "text", sink -> sink.pushText(malformed, 0, malformed.length), "UTF-8");
      assertRefused(
          Kind.JSON, "json", sink -> sink.pushText(malformed, 0, malformed.length), "UTF-8");
    }
  }

  @Test
  void everyScalarHasACanonicalText() {
    assertThat(load(Kind.BOOL, "text", sink -> sink.pushBoolean(true))).isEqualTo("true");
    assertThat(load(Kind.DECIMAL, "text", sink -> sink.pushDecimal(new BigDecimal("100.000"))))
        .isEqualTo("100");
    assertThat(load(Kind.BYTES, "text", sink -> sink.pushBytes(new byte[] {9, 0, -1}, 1, 2)))
        .isEqualTo("AP8=");
    assertThat(load(Kind.DATE, "text", sink -> sink.pushDate(-1))).isEqualTo("1969-12-31");
    assertThat(load(Kind.TIME, "text", sink -> sink.pushTime(1))).isEqualTo("00:00:00.000001");
    assertThat(load(Kind.DATETIME, "text", sink -> sink.pushDateTime(0)))
        .isEqualTo("1970-01-01T00:00:00");
    assertThat(load(Kind.TIMESTAMP, "text", sink -> sink.pushTimestamp(-1)))
        .isEqualTo("1969-12-31 23:59:59.999999 UTC");
    assertRefused(Kind.INT64, "char(3)", sink -> sink.pushInteger(1000), "too long");
  }

  @Test
  void timesOutsideBigQuerysRangeAreRefused() {
    assertRefused(
        Kind.TIMESTAMP, "timestamptz", sink -> sink.pushTimestamp(FIRST_MICROS - 1), "years");
    assertRefused(Kind.TIMESTAMP, "text", sink -> sink.pushTimestamp(LAST_MICROS + 1), "years");
    assertRefused(Kind.DATE, "datetime(6)", sink -> sink.pushDate(Integer.MAX_VALUE), "years");
    assertRefused(Kind.TIME, "time(3)", sink -> sink.pushTime(-1000), "outside");
  }

  @Property(tries = 500, seed = "1")
  void timestampsAgreeWithJavaTime(
      @ForAll @LongRange(min = FIRST_MICROS + 86_400_000_000L, max = LAST_MICROS - 86_400_000_000L)
          long micros,
      @ForAll @IntRange(min = -18 * 60, max = 18 * 60) int offsetMinutes) {
    Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    String expected =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS")
            .format(instant.atOffset(ZoneOffset.UTC));
    String written = instant.atOffset(ZoneOffset.ofTotalSeconds(offsetMinutes * 60)).toString();
    assertThat(load(Kind.TIMESTAMP, "timestamptz", sink -> sink.pushTimestamp(micros)))
        .isEqualTo(expected);
    assertThat(load(Kind.STRING, "timestamptz", text(written))).isEqualTo(expected);
  }

  @Property(tries = 500, seed = "1")
  void integersAndDoublesSurviveTheirText(@ForAll long bits) {
    assertThat(load(Kind.UNTYPED, "bigint", text(Long.toString(bits))))
        .isEqualTo(Long.toString(bits));
    Double value = Double.longBitsToDouble(bits);
    assertThat(Double.valueOf(load(Kind.UNTYPED, "float8", text(value.toString()))))
        .isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "DATETIME, timestamptz, no time zone",
    "INT64, datetime(6), unit of time",
    "TIMESTAMP, date, cast",
    "INT64, enum, cast",
    "STRING, binary(2), cast",
    "BYTES, inet, cast",
    "UNTYPED, point, cannot load this column type"
  })
  void aTypeThatCanNeverLoadIsKnownBeforeAnyRow(Kind kind, String type, String reason) {
    assertThat(
            Conversions.mismatch(new SourceColumn("c", SourceType.of(kind), true), column(type))
                .orElseThrow())
        .startsWith("column \"x\" (" + type + ")")
        .contains(reason);
    assertThatThrownBy(() -> Conversions.sink(source(kind), column(type), new TextRowWriter("")))
        .hasFieldOrPropertyWithValue("code", ErrorCode.SCHEMA_MISMATCH);
  }

  private static AbstractThrowableAssert<?, ? extends Throwable> assertRefused(
      Kind kind, String type, Consumer<ValueSink> push, String cause) {
    return assertThatThrownBy(() -> load(kind, type, push))
        .hasFieldOrPropertyWithValue("code", ErrorCode.VALUE_REJECTED)
        .hasMessageStartingWith("column \"x\" (" + type + ")")
        .hasMessageContaining(cause);
  }

  private static String load(Kind kind, String type, Consumer<ValueSink> push) {
    RowWriter writer = new TextRowWriter("");
    writer.beginRow();
    push.accept(Conversions.sink(source(kind), column(type), writer));
    return new String(writer.buffer().array(), 0, writer.buffer().size(), UTF_8);
  }

  /** Digits on both sides show a sink that reads outside its slice. */
  private static Consumer<ValueSink> text(String text) {
    byte[] padded = ("7" + text + "7").getBytes(UTF_8);
    return sink -> sink.pushText(padded, 1, padded.length - 2);
  }

  private static SourceColumn source(Kind kind) {
    return new SourceColumn("x", SourceType.of(kind), true);
  }

  private static TargetColumn column(String type) {
    return new TargetColumn("x", type, TYPES.get(type), true, TargetColumn.Fill.NONE);
  }
}
