package dev.swapload.row;

import java.util.List;

/** What a target column can hold unchanged, in terms that belong to no engine. */
public sealed interface TargetType {
  /** Stands for a length or a precision that the column does not limit. */
  int UNLIMITED = Integer.MAX_VALUE;

  record Bool() implements TargetType {}

  /** A whole number in a range, {@code bytes} wide on a binary wire. Takes booleans as 0 and 1. */
  record Int(long min, long max, int bytes) implements TargetType {}

  /** IEEE 754 of 4 or 8 bytes, with or without NaN and the infinities. */
  record Floating(int bytes, boolean nonFinite) implements TargetType {}

  /** Precision and scale are both {@link #UNLIMITED} for an unconstrained column. */
  record Decimal(int precision, int scale) implements TargetType {}

  /** Text of at most {@code maxCharacters} code points. */
  record Text(int maxCharacters, boolean keepsTrailingSpaces, boolean holdsNul)
      implements TargetType {}

  /** An enum: the value must equal a member exactly. */
  record Choice(List<String> members) implements TargetType {}

  /** A fixed-length column has equal bounds, since the server would pad a shorter value. */
  record Bytes(int minLength, int maxLength) implements TargetType {}

  record Date() implements TargetType {}

  record Time(int fractionDigits) implements TargetType {}

  /** A date and time with no zone. An instant is stored in it as UTC. */
  record DateTime(int fractionDigits) implements TargetType {}

  /** An instant. */
  record Timestamp(int fractionDigits) implements TargetType {}

  record Json(JsonStorage storage) implements TargetType {}

  /** How a JSON column keeps a document, which decides what it would lose. */
  enum JsonStorage {
    /** As the text that was sent (PostgreSQL json). */
    VERBATIM,
    /** Parsed, one value per key, numbers as decimals, no U+0000 (PostgreSQL jsonb). */
    DECIMAL_NUMBERS,
    /** Parsed, one value per key, numbers as 64-bit integers or doubles (MySQL JSON). */
    BINARY_NUMBERS,
    /** The same, on a server whose parser misreads some doubles by a bit. */
    MISREAD_NUMBERS;

    boolean hasBinaryNumbers() {
      return this == BINARY_NUMBERS || this == MISREAD_NUMBERS;
    }
  }

  /** A type such as uuid, whose text the server either takes exactly or refuses. */
  record ServerParsed() implements TargetType {}

  /** A length of time to the microsecond, whose text the server parses. */
  record Interval() implements TargetType {}

  /** A type for which swapload cannot promise an exact value. */
  record Unsupported() implements TargetType {}
}
