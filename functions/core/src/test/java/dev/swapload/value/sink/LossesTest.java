package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.error.ErrorCode;
import dev.swapload.value.Loss;
import dev.swapload.value.LossCount;
import dev.swapload.value.LossTally;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.TextRowWriter;
import dev.swapload.value.ValueSink;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LossesTest {
  private static final TargetType WHOLE = new TargetType.Int(-128, 127, 1);
  private static final TargetType REAL = new TargetType.Floating(Float.BYTES, false);

  /** Pushes one value that must lose, and returns what the server would get. */
  private static String losing(TargetType type, Loss loss, Consumer<ValueSink> push) {
    LossTally tally = new LossTally(List.of(new LossCount("v", loss, 10)));
    RowWriter writer = new TextRowWriter("");
    TargetColumn column = new TargetColumn("v", "type", type, true, TargetColumn.Fill.NONE);
    SourceColumn source = new SourceColumn("v", SourceType.of(SourceType.Kind.UNTYPED), true);
    assertThatThrownBy(() -> push.accept(Conversions.sink(source, column, new TextRowWriter(""))))
        .hasFieldOrPropertyWithValue("code", ErrorCode.VALUE_REJECTED);

    writer.beginRow();
    push.accept(Conversions.sink(source, column.with(tally.tolerance("v", List.of(loss))), writer));

    assertThat(tally.counts()).containsExactly(new LossCount("v", loss, 11));
    return new String(writer.buffer().array(), 0, writer.buffer().size(), UTF_8).replace("\t", "");
  }

  private static String losing(TargetType type, Loss loss, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return losing(type, loss, sink -> sink.pushText(utf8, 0, utf8.length));
  }

  @Test
  void numbersRoundOrAreCutTowardZero() {
    assertThat(losing(WHOLE, Loss.ROUND, sink -> sink.pushFloating(-2.5))).isEqualTo("-3");
    assertThat(losing(WHOLE, Loss.TRUNCATE, "-2.9")).isEqualTo("-2");
    assertThat(losing(WHOLE, Loss.ROUND, "1e-999999999")).isEqualTo("0");
    assertThat(losing(new TargetType.Decimal(3, 2), Loss.ROUND, "0.005")).isEqualTo("0.01");
    assertThat(losing(new TargetType.Decimal(3, -2), Loss.ROUND, "150")).isEqualTo("200");
    assertThat(Float.parseFloat(losing(REAL, Loss.ROUND, sink -> sink.pushFloating(0.1))))
        .isEqualTo(0.1f);
    assertThat(Float.parseFloat(losing(REAL, Loss.ROUND, "0.123456789012"))).isEqualTo(0.12345679f);
  }

  @Test
  void noLossLetsAValueOutOfRangeThrough() {
    assertThatThrownBy(() -> losing(WHOLE, Loss.ROUND, "127.5"))
        .hasMessageContaining("outside the range");
    assertThatThrownBy(() -> losing(new TargetType.Decimal(3, 2), Loss.ROUND, "9.995"))
        .hasMessageContaining("too large");
    assertThatThrownBy(() -> losing(REAL, Loss.ROUND, sink -> sink.pushFloating(1e300)))
        .hasMessageContaining("outside the range");
    assertThatThrownBy(() -> losing(new TargetType.Time(0), Loss.ROUND, "23:59:59.5"))
        .hasMessageContaining("outside 00:00:00");
    assertThatThrownBy(
            () -> losing(new TargetType.DateTime(0), Loss.ROUND, "9999-12-31 23:59:59.5"))
        .hasMessageContaining("outside the years");
  }

  @Test
  void timesBefore1970MoveTheSameWayAsLaterOnes() {
    assertThat(losing(new TargetType.DateTime(0), Loss.TRUNCATE, "1969-12-31 23:59:58.9"))
        .startsWith("1969-12-31 23:59:58");
    assertThat(losing(new TargetType.DateTime(0), Loss.ROUND, "1969-12-31 23:59:58.5"))
        .startsWith("1969-12-31 23:59:59");
    assertThat(losing(new TargetType.Time(0), Loss.ROUND, "10:00:00.4999999996"))
        .startsWith("10:00:00");
    assertThat(losing(new TargetType.Time(6), Loss.TRUNCATE, "10:00:00.1234569"))
        .isEqualTo("10:00:00.123456");
  }

  @Test
  void textAndBytesAreCutAtTheirEnd() {
    assertThat(losing(new TargetType.Text(3, false, false), Loss.TRUNCATE, "é  z")).isEqualTo("é");
    assertThat(losing(new TargetType.Text(2, true, false), Loss.STRIP_NUL, "\0é\0a"))
        .isEqualTo("éa");
    assertThat(losing(new TargetType.Bytes(0, 1), Loss.TRUNCATE, "QUJD")).isEqualTo("41");
  }

  @Test
  void whatIsNoFiniteNumberBecomesNull() {
    assertThat(losing(REAL, Loss.NAN_AS_NULL, "-inf")).isEqualTo("\\N");
    assertThat(losing(WHOLE, Loss.NAN_AS_NULL, sink -> sink.pushFloating(Double.NaN)))
        .isEqualTo("\\N");
  }

  @Test
  void aFieldOfACompositeBecomesNullWithoutAWord() {
    assertThat(losing(new TargetType.Composite(List.of(WHOLE, WHOLE)), Loss.NAN_AS_NULL, "(NaN,1)"))
        .isEqualTo("(,\"1\")");
  }

  @Test
  void aDecimalTakesWhatIsNoFiniteNumberOnlyAsPostgresPrintsIt() {
    TargetType numeric = new TargetType.Decimal(TargetType.UNLIMITED, TargetType.UNLIMITED, true);
    for (String own : List.of("NaN", "Infinity", "-Infinity")) {
      assertThat(Sinks.load(Sinks.FIELD, numeric, own)).isEqualTo(own);
    }
    for (String foreign : List.of("nan", "-nan", "inf", "-Inf")) {
      assertThat(losing(numeric, Loss.NAN_AS_NULL, foreign)).isEqualTo("\\N");
    }
  }

  @Test
  void anIntervalThatTheServerWouldRoundIsRefused() {
    for (String exact :
        List.of("1.5 years", "P0.25Y", "0.125 milliseconds", "1.0 us", "0.1 days", "1.1 min")) {
      assertThat(Sinks.load(Sinks.FIELD, TargetType.Interval.FULL, exact)).isEqualTo(exact);
    }
    for (String rounded : List.of("1.1 years", "P0.1Y", "0.0005 ms", "1.5 microseconds")) {
      Sinks.assertRejects(
          () -> Sinks.load(Sinks.FIELD, TargetType.Interval.FULL, rounded), "would be rounded");
    }
  }

  @Test
  void theEmptyMemberOfASetIsRefusedWhereItWouldBeLost() {
    TargetType set = new TargetType.Choices(List.of("", "a"));
    Sinks.assertRejects(() -> Sinks.load(Sinks.FIELD, set, "[\"\"]"), "only the empty member");
  }

  @Test
  void aRefusalNamesALossOnlyWhereTheJobCanAllowIt() {
    SourceColumn source = new SourceColumn("v", SourceType.of(SourceType.Kind.TIME), true);
    TargetColumn column =
        Sinks.column(new TargetType.Time(6))
            .with(new LossTally(List.of()).tolerance("v", List.of()));
    ValueSink loading = Conversions.sink(source, column, new TextRowWriter(""));
    ValueSink exporting = FileColumns.sink(source, new TextRowWriter(""));

    assertThatThrownBy(() -> loading.pushText("10:00:00.1234567"))
        .hasMessageEndingWith(
            "seconds (to accept that, set the column's option allow: [round] or [truncate]).");
    assertThatThrownBy(() -> exporting.pushText("10:00:00.1234567"))
        .hasMessageEndingWith("fractional seconds.");
  }
}
