package dev.swapload.value.sink;

import dev.swapload.util.Spelling;
import dev.swapload.value.LiteralWriter;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.ValueSink;
import dev.swapload.value.WireBuffer;
import dev.swapload.value.text.TextCursor;
import java.util.List;

/** Loads a PostgreSQL composite from its own text, such as {@code (1,"a b",)}. */
final class CompositeSink extends NestedSink {
  private final LiteralWriter literal = LiteralWriter.forComposite();
  private final List<ValueSink> fields;
  private final String expected;

  CompositeSink(TargetColumn column, TargetType.Composite type, RowWriter writer) {
    super(column, writer);
    // The job's form for bytes is left out, since the server always prints them as hex here.
    fields =
        type.fields().stream()
            .map(field -> column.withBytes(null).part("a field", field, /* nullable= */ true))
            .map(part -> Conversions.choose(SourceType.of(SourceType.Kind.UNTYPED), part, literal))
            .toList();
    expected =
        "a composite of %s in the form (1,\"a b\",)"
            .formatted(Spelling.counted(fields.size(), "field"));
  }

  @Override
  WireBuffer build(String text) {
    TextCursor cursor = new TextCursor(text, this, expected);
    literal.clear();
    cursor.require(cursor.take('('));
    literal.punctuate('(');
    for (int field = 0; field < fields.size(); field++) {
      if (field > 0) {
        cursor.require(cursor.take(','));
        literal.punctuate(',');
      }
      cursor.field(",)").ifPresent(fields.get(field)::pushText);
    }
    cursor.require(cursor.take(')'));
    cursor.requireEnd();
    literal.punctuate(')');
    return literal.buffer();
  }

  @Override
  public void finish() {
    fields.forEach(ValueSink::finish);
  }
}
