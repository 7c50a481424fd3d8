package dev.swapload.value.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetType;
import dev.swapload.value.ValueSink;
import java.io.IOException;

/** Splits a JSON array, or PostgreSQL's {@code {a,b}}, and pushes each element into a sink. */
public final class ArrayReader {
  private static final String EXPECTED = "an array such as [1,2] or {1,2}";

  /** The column's sink, which is told where arrays begin and end, and can refuse their nesting. */
  public interface Structure extends ValueSink {
    void open();

    void beforeElement();

    void close();
  }

  private final Structure structure;

  private final ValueSink element;
  private final Kind kind;
  private final boolean takesLiteral;
  private final boolean elementsAreDocuments;
  private final boolean elementsAreArrays;
  private final char delimiter;
  private final String endsOfBareText;

  public ArrayReader(
      SourceType source, TargetType.Array type, ValueSink element, Structure structure) {
    TargetType elementType = type.element();
    delimiter = type.delimiter();
    endsOfBareText = delimiter + "{}\"\\";

    this.structure = structure;

    this.element = element;
    kind = elementOf(source, elementType).kind();
    takesLiteral = source.kind() != Kind.JSON;
    elementsAreDocuments =
        elementType instanceof TargetType.Json
            ? kind != Kind.STRING
            : elementType instanceof TargetType.Text && kind == Kind.JSON;
    elementsAreArrays = takesArrays(elementType);
  }

  /** Returns the elements' type. Inner arrays are dimensions, unless an element can hold one. */
  public static SourceType elementOf(SourceType array, TargetType elementType) {
    SourceType element = array.element();
    if (element == null) {
      return SourceType.of(Kind.UNTYPED);
    }
    return element.isArray() && !takesArrays(elementType)
        ? elementOf(element, elementType)
        : element;
  }

  private static boolean takesArrays(TargetType type) {
    return type instanceof TargetType.Json
        || type instanceof TargetType.Array
        || type instanceof TargetType.Vector;
  }

  public void read(String text) {
    TextCursor cursor = new TextCursor(text, structure, EXPECTED);
    if (takesLiteral && cursor.take('{')) {
      readLiteral(cursor);
      cursor.requireEnd();
    } else {
      cursor.require(cursor.sees('['));
      JsonText.walk(text, structure, parser -> readJson(parser, text));
    }
  }

  /**
   * Reads {@code {a,b}} even from a source that sends JSON. Such a source uses this form for an
   * array whose first index is not 1.
   */
  public void readLiteral(String text) {
    TextCursor cursor = new TextCursor(text, structure, EXPECTED);
    cursor.require(cursor.take('{'));
    readLiteral(cursor);
    cursor.requireEnd();
  }

  private void readLiteral(TextCursor cursor) {
    structure.open();
    if (!cursor.take('}')) {
      do {
        if (cursor.take('{')) {
          readLiteral(cursor);
        } else {
          structure.beforeElement();
          pushLiteral(cursor);
        }
      } while (cursor.take(delimiter));
      cursor.require(cursor.take('}'));
    }
    structure.close();
  }

  private void pushLiteral(TextCursor cursor) {
    if (cursor.sees('"')) {
      element.pushText(cursor.quoted());
      return;
    }
    String bare = cursor.until(endsOfBareText);
    cursor.require(!bare.isEmpty());
    if (bare.equalsIgnoreCase("NULL")) {
      element.pushNull();
    } else {
      element.pushText(bare);
    }
  }

  private void readJson(JsonParser parser, String document) throws IOException {
    structure.open();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (parser.isExpectedStartArrayToken() && !elementsAreArrays && !elementsAreDocuments) {
        readJson(parser, document);
        continue;
      }
      structure.beforeElement();
      if (elementsAreDocuments || parser.currentToken().isStructStart()) {
        element.pushText(JsonText.verbatim(parser, document));
      } else {
        pushScalar(parser);
      }
    }
    structure.close();
  }

  /** Restores a value's type, since a typed number is checked more strictly than its text. */
  private void pushScalar(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      element.pushNull();
    } else if (token.isBoolean() && kind == Kind.BOOL) {
      element.pushBoolean(parser.getBooleanValue());
    } else if (token == JsonToken.VALUE_NUMBER_INT && kind == Kind.INT64) {
      element.pushInteger(parser.getLongValue());
    } else if (token.isNumeric() && kind == Kind.FLOAT64) {
      // PostgreSQL prints a negative zero as -0, which has no sign when it is read as an integer.
      element.pushFloating(
          token == JsonToken.VALUE_NUMBER_INT
              ? Double.parseDouble(parser.getText())
              : parser.getDoubleValue());
    } else if (token.isNumeric() && kind == Kind.DECIMAL) {
      element.pushDecimal(parser.getDecimalValue());
    } else if (token == JsonToken.VALUE_STRING && kind == Kind.BYTES) {
      byte[] bytes = parser.getBinaryValue();
      element.pushBytes(bytes, 0, bytes.length);
    } else {
      element.pushText(JsonText.string(parser, structure));
    }
  }
}
