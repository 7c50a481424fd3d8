package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.SwaploadException;
import dev.swapload.value.FarMoment;
import dev.swapload.value.ForwardingSink;
import dev.swapload.value.Numbers;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetColumn.Fill;
import dev.swapload.value.TargetType;
import dev.swapload.value.Temporals;
import dev.swapload.value.Tolerance;
import dev.swapload.value.ValueSink;
import java.util.function.Consumer;

/** Supplies the sinks for a file that is written, with the widest type for each kind of value. */
public final class FileColumns {
  private static final int DIGITS = Temporals.FRACTION_DIGITS;

  private FileColumns() {}

  /** The sink takes a value or its text, and refuses one that the BigQuery type cannot hold. */
  public static ValueSink sink(SourceColumn column, RowWriter writer) {
    return sink(column, writer, Tolerance.NONE);
  }

  public static ValueSink sink(SourceColumn column, RowWriter writer, Tolerance tolerance) {
    return Conversions.sink(column, widest(column).with(tolerance), writer);
  }

  /** Returns a column of the widest type for this one's kind of value. */
  public static TargetColumn widest(SourceColumn column) {
    SourceType type = column.type();
    // The source's own column has held the value, so a refusal says that the file is at fault.
    String typeName =
        column.declaredType() == null ? type.toString() : column.declaredType() + " in a file";
    return new TargetColumn(column.name(), typeName, holding(type), column.nullable(), Fill.NONE);
  }

  /**
   * Returns whether a source's text can be a value that this type's column of a file cannot hold.
   */
  public static boolean isNarrowerThanText(SourceType type) {
    return switch (type.kind()) {
      case DECIMAL, DATE, TIME, DATETIME, TIMESTAMP -> true;
      default -> false;
    };
  }

  /**
   * Returns the sink for a shard that swapload itself will load. A value that the type cannot hold,
   * such as infinity, goes to {@code printed} as its text, so that the table's own column takes or
   * refuses it.
   */
  public static ValueSink stagedSink(
      SourceColumn column, RowWriter writer, Consumer<String> printed) {
    SourceType type = column.type();
    if (type.isArray()) {
      return sink(
          new SourceColumn(column.name(), SourceType.of(Kind.STRING), column.nullable()), writer);
    }
    ValueSink typed = sink(column, writer);
    if (!isNarrowerThanText(type)) {
      return typed;
    }
    return new ForwardingSink(typed) {
      @Override
      public void pushText(byte[] utf8, int offset, int length) {
        // Infinity can be in every row, where an exception would cost too much.
        if (Numbers.isNonFinite(utf8, offset, length)) {
          printed.accept(new String(utf8, offset, length, UTF_8));
          return;
        }
        try {
          typed.pushText(utf8, offset, length);
        } catch (SwaploadException e) {
          // A server prints an instant in UTC and with no offset.
          FarMoment far =
              type.kind() == Kind.TIMESTAMP ? FarMoment.parse(utf8, offset, length) : null;
          printed.accept(far == null ? new String(utf8, offset, length, UTF_8) : far.text(true));
        }
      }
    };
  }

  private static TargetType holding(SourceType type) {
    TargetType text = new TargetType.Text(TargetType.UNLIMITED, true, true);
    return switch (type.kind()) {
      case BOOL -> new TargetType.Bool();
      case INT64 -> new TargetType.Int(Long.MIN_VALUE, Long.MAX_VALUE, Long.BYTES);
      case FLOAT64 -> new TargetType.Floating(Double.BYTES, true);
      case DECIMAL -> new TargetType.Decimal(type.precision(), type.scale());
      case BYTES -> new TargetType.Bytes(0, TargetType.UNLIMITED);
      case DATE -> new TargetType.Date();
      case TIME -> new TargetType.Time(DIGITS);
      case DATETIME, TIMESTAMP -> new TargetType.DateTime(DIGITS);
      // The source has validated its JSON documents. Arrays are checked, because the source prints
      // one that JSON cannot hold in its own syntax.
      case JSON -> type.isArray() ? new TargetType.Json(TargetType.JsonStorage.VERBATIM) : text;
      case STRING, GEOGRAPHY, INTERVAL, RANGE, UNTYPED -> text;
    };
  }
}
