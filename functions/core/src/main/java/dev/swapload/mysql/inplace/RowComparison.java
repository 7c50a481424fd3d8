package dev.swapload.mysql.inplace;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes the expressions that compare and hash one table's rows exactly, which MySQL's own equality
 * does not. The alias {@code l} is the live table, and {@code i} has the new values.
 *
 * @param types the data type of each of the table's columns
 * @param parkable the {@link JsonColumns} in which even the spelling of a number can be updated
 */
record RowComparison(InstantColumns instants, Map<String, String> types, List<String> parkable) {
  /** Two values of one of these types are equal only if they are the same. */
  private static final Pattern EXACT_TYPE =
      Pattern.compile("(tiny|small|medium|big)?int|decimal|date|datetime|timestamp|time|year");

  private static final Pattern STRING_TYPE = Pattern.compile("(var)?(char|binary)");

  /** The values of these types are stored in the row, so together they have at most 64 KB. */
  private static final Pattern SHORT_TYPE =
      Pattern.compile(EXACT_TYPE.pattern() + "|float|double|" + STRING_TYPE.pattern());

  String differ(List<String> columns) {
    return columns.stream().map(this::same).collect(joining(" AND ", "NOT (", ")"));
  }

  /**
   * JSON that cannot be parked is compared only by value, since no update would end the difference.
   */
  private String same(String column) {
    return compare(column, parkable.contains(column) || hasLooseEquality(column));
  }

  /**
   * Returns a condition under which the server finds that an update leaves the column unchanged.
   */
  String sameToServer(String column) {
    return compare(column, hasLooseEquality(column));
  }

  /**
   * A collation can ignore case, and 0 equals -0. An update writes such a difference, except in
   * JSON.
   */
  private boolean hasLooseEquality(String column) {
    String type = types.getOrDefault(column, "");
    return !type.equals("json") && !EXACT_TYPE.matcher(type).matches();
  }

  /** The bytes alone would not do, since a FLOAT prints too few digits. */
  private String compare(String column, boolean bytesToo) {
    return ("%1$s <=> %2$s"
            + (bytesToo ? " AND CAST(%1$s AS BINARY) <=> CAST(%2$s AS BINARY)" : ""))
        .formatted(instants.comparable("l", column), instants.comparable("i", column));
  }

  String digest(String alias, List<String> columns) {
    return columns.stream()
        .map(column -> digestPart(alias, column))
        .collect(joining(", ", "CAST(unhex(sha2(concat(", "), 256)) AS BINARY(32))"));
  }

  /** A long value is hashed by itself, since the row's text must fit into max_allowed_packet. */
  private String digestPart(String alias, String column) {
    String type = types.getOrDefault(column, "");
    // A FLOAT prints with too few digits to tell its values apart.
    String bytes =
        "CAST(%s%s AS BINARY)"
            .formatted(instants.comparable(alias, column), type.equals("float") ? " + 0e0" : "");
    if (!SHORT_TYPE.matcher(type).matches()) {
      return "coalesce(sha2(" + bytes + ", 256), '-')";
    }
    // QUOTE refuses bytes that are not UTF-8, which any string may have.
    return "CAST(quote(%s) AS BINARY)"
        .formatted(STRING_TYPE.matcher(type).matches() ? "hex(" + bytes + ")" : bytes);
  }
}
