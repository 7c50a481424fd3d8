package dev.swapload.cli;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.FormatOptions;
import dev.swapload.job.file.CsvSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that stand for a job's {@code csv} options. */
final class CsvFlags {
  @Option(
      names = "--no-header",
      description = "The CSV files have no header line, and hold the table's columns in order.")
  boolean noHeader;

  @Option(
      names = "--header",
      paramLabel = "LINE",
      description = "The number of the line that holds the CSV header. Default: detected.")
  @Nullable String header;

  @Option(
      names = "--delimiter",
      paramLabel = "CHARACTER",
      description = "The character between CSV fields, or the word tab. Default: detected.")
  @Nullable String delimiter;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "The text that stands for NULL in CSV. Default: an unquoted empty field.")
  @Nullable String nullText;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of the CSV files, such as Shift_JIS. Default: UTF-8.")
  @Nullable String encoding;

  @Option(
      names = "--empty-rows",
      paramLabel = "keep|skip",
      description = "Whether to load or skip a CSV row whose fields are all empty.")
  @Nullable String emptyRows;

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description =
          "How fields are quoted and escaped: csv, postgres-text, mysql, mysql-lf, mysql-crlf,"
              + " mysql-quoted, cloud-sql-mysql or spark.")
  @Nullable String dialect;

  @Option(
      names = "--complete",
      description =
          "Accept a CSV file that looks truncated because it is empty or lacks its final newline.")
  boolean complete;

  FormatOptions withFormat(@Nullable String format) {
    if (noHeader && header != null) {
      throw ErrorCode.INVALID_ARGUMENT.exception("Give --header or --no-header, not both.");
    }
    return new FormatOptions(
        format,
        !noHeader,
        header == null ? null : CsvSettings.headerLine(header),
        delimiter == null ? null : CsvSettings.delimiter(delimiter),
        nullText,
        encoding == null ? null : CsvSettings.encoding(encoding),
        emptyRows == null ? null : CsvSettings.keepEmptyRows(emptyRows),
        dialect == null ? null : CsvSettings.dialect(dialect),
        complete);
  }
}
