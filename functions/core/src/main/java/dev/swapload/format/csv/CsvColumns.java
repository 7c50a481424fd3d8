package dev.swapload.format.csv;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.value.SourceColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns of a shard, and the field that each is in. */
final class CsvColumns {
  private static final String BELOW_TITLE = " to the header's line if a title is above it";

  private final List<SourceColumn> columns = new ArrayList<>();
  private final int[] named;
  private final int[] unnamed;
  private final int width;
  private final boolean header;

  CsvColumns(List<String> names, boolean header, Expected expected) {
    this.header = header;
    width = names.size();
    named = IntStream.range(0, width).filter(field -> !names.get(field).isBlank()).toArray();
    unnamed = IntStream.range(0, width).filter(field -> names.get(field).isBlank()).toArray();
    Map<String, SourceColumn> declared = new HashMap<>();
    if (header) {
      expected.declared().forEach(column -> declared.put(column.name(), column));
    }
    Set<String> wanted = new HashSet<>(expected.wantedNames());
    Set<String> seen = new HashSet<>();
    for (int field : named) {
      String name = wanted.contains(names.get(field)) ? names.get(field) : names.get(field).strip();
      if (name.indexOf('\0') >= 0) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "the header has a NUL character. If the file is UTF-16, set "
                + CsvOption.ENCODING
                + ".");
      }
      if (!seen.add(name)) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "the header has the name \"%s\" twice. Give each column its own name, or set %s if the"
                + " file has no header.",
            name, CsvOption.NO_HEADER);
      }
      columns.add(declared.getOrDefault(name, SourceColumn.untyped(name)));
    }
  }

  List<SourceColumn> list() {
    return columns;
  }

  int field(int column) {
    return named[column];
  }

  /** Unnamed fields at the end may all be left out. Any other count suggests a stray delimiter. */
  boolean allowsCount(int count) {
    return count == width || count == named[named.length - 1] + 1;
  }

  SwaploadException wrongCount(CsvFields fields) {
    int count = fields.count();
    String orHeader = header ? ", or " + CsvOption.HEADER + BELOW_TITLE : "";
    return fields.corrupt(
        "has %d field%s, but the %s has %d. Check its quoting, or set %s.",
        count,
        count == 1 ? "" : "s",
        header ? "header" : "table",
        width,
        CsvOption.DELIMITER + orHeader);
  }

  void requireUnnamedEmpty(CsvFields fields) {
    int count = fields.count();
    for (int field : unnamed) {
      if (field < count && fields.length(field) > 0) {
        String noName =
            "the header has no name. Name the column, or set " + CsvOption.HEADER + BELOW_TITLE;
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "the record at line %d has a value in field %d, for which %s.",
            fields.line(), field + 1, header ? noName : "the table has no column");
      }
    }
  }
}
