package dev.swapload.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells which fields are NULL. */
final class NullRule {
  private static final Pattern USUAL_MARKER = Pattern.compile("(?i)|null|none|nil|#?n/?a|\\\\N|-");
  private static final int LONGEST_USUAL_MARKER = 4;

  private final byte[] marker;

  /** This serves programs that quote every field, and so write NULL as "". */
  private final boolean quotedToo;

  NullRule(@Nullable String text) {
    marker = requireNonNullElse(text, "").getBytes(UTF_8);
    quotedToo = "".equals(text);
  }

  boolean emptyIsNull() {
    return marker.length == 0;
  }

  boolean isNull(CsvFields fields, int field) {
    return fields.length(field) == marker.length
        && (quotedToo || !fields.isQuoted(field))
        && fields.is(field, marker);
  }

  /** Returns whether the record has no text, and no {@code ""} that means an empty string. */
  boolean isEmptyRow(CsvFields fields) {
    return fields.isEmpty()
        && (quotedToo || IntStream.range(0, fields.count()).noneMatch(fields::isQuoted));
  }

  /** Returns advice for a refused field that some programs write for NULL, and otherwise "". */
  String advice(CsvFields fields, int field) {
    if (isNull(fields, field)
        || fields.length(field) > LONGEST_USUAL_MARKER
        || !USUAL_MARKER.matcher(fields.text(field)).matches()) {
      return "";
    }
    return " If it stands for NULL, set "
        + CsvOption.NULL
        + (fields.length(field) == 0 ? " to \"\"." : " to that text.");
  }
}
