package dev.swapload.format.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.LogicalValues;
import dev.swapload.row.ValueSink;
import dev.swapload.util.Heap;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a geography's well-known binary into the text that BigQuery's other formats hold. */
final class WellKnownText {
  private enum Shape {
    POINT,
    LINESTRING,
    POLYGON,
    MULTIPOINT,
    MULTILINESTRING,
    MULTIPOLYGON,
    GEOMETRYCOLLECTION
  }

  private static final Shape[] SHAPES = Shape.values();

  /** By the thousands of a shape's code. */
  private static final List<String> DIMENSIONS = List.of("", " Z", " M", " ZM");

  private static final int DEEPEST = 100;

  /** The text is copied twice on its way to the sink. */
  private static final int LARGEST_MEGABYTES = Heap.LARGEST_BUFFER_MEGABYTES / 2;

  private final ByteBuffer binary;
  private final ValueSink sink;
  private final StringBuilder text = new StringBuilder();

  private WellKnownText(ByteBuffer binary, ValueSink sink) {
    this.binary = binary;
    this.sink = sink;
  }

  static void decode(Values values, ValueSink sink) {
    int length = values.nextBytes();
    WellKnownText value =
        new WellKnownText(ByteBuffer.wrap(values.array, values.offset, length), sink);
    try {
      value.appendShape(null, 0);
    } catch (BufferUnderflowException e) {
      throw value.malformed();
    }
    if (value.binary.hasRemaining()) {
      throw value.malformed();
    }
    sink.pushText(value.text.toString());
  }

  /**
   * @param implied the shape that its parent's name stands for, if any
   */
  private void appendShape(@Nullable Shape implied, int depth) {
    binary.order(binary.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int code = binary.getInt();
    int number = code % 1000;
    if (number < 1
        || number > SHAPES.length
        || code / 1000 >= DIMENSIONS.size()
        || depth > DEEPEST) {
      throw malformed();
    }
    Shape shape = SHAPES[number - 1];
    String dimensions = DIMENSIONS.get(code / 1000);
    int axes = 2 + dimensions.strip().length();
    if (implied == null) {
      text.append(shape).append(dimensions);
    } else if (shape != implied) {
      throw malformed();
    }
    switch (shape) {
      case POINT -> appendPoint(axes);
      case LINESTRING -> appendList(() -> appendCoordinates(axes));
      case POLYGON -> appendList(() -> appendList(() -> appendCoordinates(axes)));
      case MULTIPOINT -> appendList(() -> appendShape(Shape.POINT, depth + 1));
      case MULTILINESTRING -> appendList(() -> appendShape(Shape.LINESTRING, depth + 1));
      case MULTIPOLYGON -> appendList(() -> appendShape(Shape.POLYGON, depth + 1));
      case GEOMETRYCOLLECTION -> appendList(() -> appendShape(null, depth + 1));
    }
  }

  /** A point has no count, so an empty one has coordinates that are not numbers. */
  private void appendPoint(int axes) {
    binary.mark();
    boolean empty = true;
    for (int axis = 0; axis < axes; axis++) {
      empty &= Double.isNaN(binary.getDouble());
    }
    if (empty) {
      text.append(" EMPTY");
      return;
    }
    binary.reset();
    text.append('(');
    appendCoordinates(axes);
    text.append(')');
  }

  private void appendList(Runnable item) {
    long count = Integer.toUnsignedLong(binary.getInt());
    for (long i = 0; i < count; i++) {
      text.append(i == 0 ? "(" : ", ");
      item.run();
      if (text.length() > LARGEST_MEGABYTES << 20) {
        throw sink.rejection("is larger than " + LARGEST_MEGABYTES + " MB as text");
      }
    }
    text.append(count == 0 ? " EMPTY" : ")");
  }

  private void appendCoordinates(int axes) {
    for (int axis = 0; axis < axes; axis++) {
      double coordinate = binary.getDouble();
      if (!Double.isFinite(coordinate)) {
        throw malformed();
      }
      String shortest = NumberOutput.toString(coordinate, /* useFastWriter= */ true);
      text.append(axis == 0 ? "" : " ")
          .append(shortest, 0, shortest.length() - (shortest.endsWith(".0") ? 2 : 0));
    }
  }

  private SwaploadException malformed() {
    return sink.rejection("is not a geography in well-known binary");
  }
}
