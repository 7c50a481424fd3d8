package dev.swapload.value.sink;

import dev.swapload.util.Spelling;
import dev.swapload.value.PackedFloatWriter;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.TextRowWriter;
import dev.swapload.value.ValueSink;
import dev.swapload.value.WireBuffer;
import dev.swapload.value.text.ArrayReader;

/** Loads a vector column of pgvector or MySQL from a flat array of numbers. */
final class VectorSink extends NestedSink implements ArrayReader.Structure {
  private static final int MOST_IN_PGVECTOR = 16_000;

  private final RowWriter numbers;
  private final WireBuffer text;
  private final ArrayReader reader;
  private final TargetType.Vector type;
  private boolean opened;
  private int count;

  VectorSink(SourceType source, TargetColumn column, TargetType.Vector type, RowWriter writer) {
    super(column, writer);
    this.type = type;
    numbers = type.packed() ? new PackedFloatWriter() : new TextRowWriter("");
    text = numbers.buffer();
    TargetType number = TargetType.Vector.ELEMENT;
    TargetColumn part = column.part("an element", number, /* nullable= */ false);
    ValueSink element = Conversions.choose(ArrayReader.elementOf(source, number), part, numbers);
    reader = new ArrayReader(source, new TargetType.Array(number), element, this);
  }

  @Override
  WireBuffer build(String value) {
    text.clear();
    opened = false;
    count = 0;
    reader.read(value);
    return text;
  }

  @Override
  public void open() {
    if (opened) {
      throw rejection("has an inner array");
    }
    opened = true;
    punctuate('[');
  }

  @Override
  public void beforeElement() {
    int most = type.packed() ? type.dimensions() : MOST_IN_PGVECTOR;
    if (count == most) {
      throw rejection("has more than " + most + " elements");
    }
    if (count++ > 0) {
      punctuate(',');
    }
    numbers.beginRow();
  }

  @Override
  public void close() {
    if (count == 0) {
      throw rejection("is an empty array, which is also how BigQuery exports a NULL one");
    }
    int dimensions = type.dimensions();
    if (!type.packed() && dimensions != TargetType.UNLIMITED && count != dimensions) {
      throw rejection("has " + Spelling.counted(count, "element") + ", not " + dimensions);
    }
    punctuate(']');
  }

  private void punctuate(char character) {
    if (!type.packed()) {
      text.putByte(character);
    }
  }
}
