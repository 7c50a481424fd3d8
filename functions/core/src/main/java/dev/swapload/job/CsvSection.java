package dev.swapload.job;

import dev.swapload.format.FormatOptions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code csv} options of one table, or of {@code defaults}. Each may be missing. */
record CsvSection(Optional<Boolean> header, Optional<Character> delimiter) {
  static final CsvSection NONE = new CsvSection(Optional.empty(), Optional.empty());

  private static final Pattern DELIMITER = Pattern.compile("[\\x01-\\uD7FF&&[^\"\\r\\n]]");

  static CsvSection read(YamlValue value) {
    YamlMapping csv = YamlMapping.of(value, List.of("header", "delimiter"));
    return new CsvSection(
        csv.optional("header").map(YamlValue::flag),
        csv.optional("delimiter").map(CsvSection::delimiter));
  }

  CsvSection over(CsvSection defaults) {
    return new CsvSection(header.or(defaults::header), delimiter.or(defaults::delimiter));
  }

  FormatOptions withFormat(@Nullable String format) {
    return new FormatOptions(format, header.orElse(true), delimiter.orElse(null));
  }

  private static char delimiter(YamlValue value) {
    // BigQuery's own options spell a tab in these two ways.
    if (value.text().equals("\\t") || value.text().equals("tab")) {
      return '\t';
    }
    return value.matching(DELIMITER, "one character, not a double quote or line break").charAt(0);
  }
}
