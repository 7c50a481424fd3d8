package dev.swapload.format.csv;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.FormatOptions;
import java.util.regex.Pattern;

/**
 * Refuses a field whose backslash could be either text or an escape of a database's own export, in
 * a file whose job names no dialect.
 */
final class EscapeGuard {
  private static final byte[] NULL_MARKER = {'\\', 'N'};

  /**
   * PostgreSQL and MySQL escape every backslash, so one before any other character is plain text.
   */
  private static final Pattern ONLY_ESCAPES =
      Pattern.compile("(?![A-Za-z]:\\\\[^\\\\])(?:[^\\\\]++|\\\\(?:[\\\\nrtbfv0]|\\z))*+");

  private final boolean refusesMarker;
  private boolean refusesEscapes;

  EscapeGuard(FormatOptions options, CsvLayout layout, CsvSample sample) {
    refusesMarker = options.dialect() == null && options.nullText() == null;
    refusesEscapes =
        options.dialect() == null
            && !"\\N".equals(options.nullText())
            && layout.delimiter() == '\t'
            && sample.split('\t', layout.firstLine()).lines().stream()
                .flatMap(line -> line.cells().stream())
                .allMatch(EscapeGuard::mayBeEscaped);
  }

  /** Call it for each field that is loaded, in rows that an earlier attempt loaded too. */
  void check(CsvFields fields, int field) {
    if (refusesMarker
        && fields.length(field) == NULL_MARKER.length
        && !fields.isQuoted(field)
        && fields.is(field, NULL_MARKER)) {
      String more =
          " If \\N is NULL and other backslashes are text, set " + CsvOption.NULL + " to \\N.";
      throw ambiguous(fields, field, "is \\N, which may be NULL or text", more);
    }
    if (refusesEscapes
        && !fields.isQuoted(field)
        && fields.has(field, '\\')
        && !fields.is(field, NULL_MARKER)) {
      refusesEscapes = mayBeEscaped(fields.text(field));
      if (refusesEscapes) {
        throw ambiguous(fields, field, "has a backslash, which may be an escape or text", "");
      }
    }
  }

  private static boolean mayBeEscaped(String text) {
    return text.equals("\\N") || ONLY_ESCAPES.matcher(text).matches();
  }

  private static SwaploadException ambiguous(
      CsvFields fields, int field, String problem, String more) {
    return ErrorCode.VALUE_REJECTED.exception(
        "field %d of line %d %s. Set %s to postgres-text for a file of COPY TO, to mysql for one of"
            + " INTO OUTFILE, to mysql-quoted for INTO OUTFILE with ENCLOSED BY, or to csv if"
            + " backslashes are text.%s",
        field + 1, fields.line(), problem, CsvOption.DIALECT, more);
  }
}
