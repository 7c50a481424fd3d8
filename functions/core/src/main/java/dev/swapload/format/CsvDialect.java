package dev.swapload.format;

import java.util.Locale;

/** How a program quotes and escapes the fields of delimited text. */
public enum CsvDialect {
  /** RFC 4180, in which a backslash is text. */
  CSV,
  /** What PostgreSQL's COPY TO writes by default. */
  POSTGRES_TEXT,
  /** What MySQL's SELECT INTO OUTFILE writes by default, if no line ends in a carriage return. */
  MYSQL,
  /** As MYSQL, but a carriage return before a line feed belongs to the last value. */
  MYSQL_LF,
  /** As MYSQL, with LINES TERMINATED BY CRLF, where a line feed alone is text. */
  MYSQL_CRLF,
  /** What INTO OUTFILE writes with FIELDS TERMINATED BY ',' and ENCLOSED BY '"'. */
  MYSQL_QUOTED,
  /** What Cloud SQL for MySQL exports: MYSQL_QUOTED with ESCAPED BY '"', so that NULL is "N. */
  CLOUD_SQL_MYSQL,
  /** CSV in which a backslash escapes a quote. */
  SPARK;

  /** Returns the name that job files and flags use. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns whether a database writes it, with a marker for NULL and by default with no header. */
  public boolean isOfServer() {
    return this != CSV && this != SPARK;
  }

  /** Returns whether a quote can enclose a field. In the other dialects it is text. */
  public boolean hasQuotes() {
    return this != POSTGRES_TEXT && !isPlainOutfile();
  }

  /**
   * Returns whether it is INTO OUTFILE's with no quotes, in which a carriage return can be text.
   */
  public boolean isPlainOutfile() {
    return this == MYSQL || this == MYSQL_LF || this == MYSQL_CRLF;
  }
}
