package dev.swapload.row;

/** Looks at undecoded text. */
final class Ascii {
  private Ascii() {}

  /** Whether the bytes are this lower-case word, in any case. */
  static boolean spells(String word, byte[] text, int offset, int length) {
    if (length != word.length()) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (Character.toLowerCase(text[offset + i] & 0xff) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }
}
