package dev.swapload.row;

import dev.swapload.error.SwaploadException;

/** A position in the text of an array, a range or a shape. Spaces between tokens are ignored. */
final class TextCursor {
  private final String text;
  private final ValueSink sink;
  private final String expected;
  private int at;

  /**
   * @param expected describes the form that the column wants, for messages
   */
  TextCursor(String text, ValueSink sink, String expected) {
    this.text = text;
    this.sink = sink;
    this.expected = expected;
  }

  boolean sees(char character) {
    skipSpaces();
    return at < text.length() && text.charAt(at) == character;
  }

  boolean take(char character) {
    boolean seen = sees(character);
    at += seen ? 1 : 0;
    return seen;
  }

  /** In any case. */
  boolean take(String word) {
    skipSpaces();
    boolean seen = text.regionMatches(true, at, word, 0, word.length());
    at += seen ? word.length() : 0;
    return seen;
  }

  /** The text before the next of these characters, without the spaces around it. */
  String until(String stops) {
    skipSpaces();
    int start = at;
    int end = at;
    while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
      end = isSpace(text.charAt(at++)) ? end : at;
    }
    return text.substring(start, end);
  }

  /** Text in double quotes, in which a backslash makes the next character plain. */
  String quoted() {
    require(take('"'));
    StringBuilder content = new StringBuilder();
    for (char next = next(); next != '"'; next = next()) {
      content.append(next == '\\' ? next() : next);
    }
    return content.toString();
  }

  void requireEnd() {
    skipSpaces();
    require(at == text.length());
  }

  void require(boolean wellFormed) {
    if (!wellFormed) {
      throw malformed();
    }
  }

  SwaploadException malformed() {
    return sink.rejection("is not " + expected);
  }

  private char next() {
    require(at < text.length());
    return text.charAt(at++);
  }

  private void skipSpaces() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
  }

  /** Only ASCII's, since PostgreSQL writes the others in an element without quotes. */
  private static boolean isSpace(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
  }
}
