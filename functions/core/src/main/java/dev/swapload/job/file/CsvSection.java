package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.choice;
import static dev.swapload.job.yaml.ValueType.parsed;
import static dev.swapload.job.yaml.ValueType.scalar;

import dev.swapload.format.CsvDialect;
import dev.swapload.format.FormatOptions;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlValue;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a table's {@code csv} options. */
final class CsvSection {
  private static final Pattern FLAG_OR_LINE = Pattern.compile("(?i)true|false|\\d+");

  static final Keys KEYS = new Keys();
  private static final Key<Header> HEADER =
      KEYS.optional("header", scalar(CsvSection::header), "true")
          .means(
              "`true` finds the header line, `false` says that there is none, and a number names"
                  + " its line.");
  private static final Key<Character> DELIMITER =
      KEYS.optional("delimiter", parsed(CsvSettings::delimiter))
          .means("The character between fields, or the word `tab`. Default: Detected.");
  private static final Key<String> NULL =
      KEYS.optional(
              "null",
              scalar(CsvSection::nullText).with("type", List.of("string", "number", "null")))
          .means("The text that stands for NULL. Default: An unquoted empty field.");
  private static final Key<String> ENCODING =
      KEYS.optional("encoding", parsed(CsvSettings::encoding))
          .means(
              "The files' character encoding, such as `Shift_JIS`. Any encoding that Java knows"
                  + " works. Default: `UTF-8`.");
  private static final Key<Boolean> KEEP_EMPTY_ROWS =
      KEYS.optional("empty_rows", choice(List.of("keep", "skip")).map(CsvSettings::keepEmptyRows))
          .means("Whether to load or skip a [row whose fields are all empty](csv.md#empty-rows).");
  private static final Key<CsvDialect> DIALECT =
      KEYS.optional("dialect", choice(List.of(CsvDialect.values()), CsvDialect::word))
          .means("The [rules](csv.md#dialects) by which fields are quoted and escaped.");
  private static final Key<Boolean> COMPLETE =
      KEYS.optional("complete", FLAG, "false")
          .means(
              "`true` accepts a file that looks truncated because it is empty or lacks its final"
                  + " newline.");

  private record Header(boolean present, @Nullable Integer line) {}

  private CsvSection() {}

  static FormatOptions read(@Nullable String format, Section csv) {
    Header header = csv.get(HEADER);
    // In a database's own dialect the header is optional, so an explicit header: true means line 1.
    boolean first =
        csv.has(HEADER)
            && header.present()
            && header.line() == null
            && csv.find(DIALECT).filter(CsvDialect::isOfServer).isPresent();
    return new FormatOptions(
        format,
        header.present(),
        first ? Integer.valueOf(1) : header.line(),
        csv.orNull(DELIMITER),
        csv.orNull(NULL),
        csv.orNull(ENCODING),
        csv.orNull(KEEP_EMPTY_ROWS),
        csv.orNull(DIALECT),
        csv.get(COMPLETE));
  }

  private static Header header(YamlValue value) {
    String text = value.matching(FLAG_OR_LINE, "true or false, or the number of its line");
    return Character.isDigit(text.charAt(0))
        ? new Header(true, value.parse(CsvSettings::headerLine))
        : new Header(value.flag(), null);
  }

  /** To YAML, the value in {@code null: NULL} is no value at all. */
  private static String nullText(YamlValue value) {
    return value.isAbsent() && !value.spelling().isEmpty() ? value.spelling() : value.text();
  }
}
