package dev.swapload.format.csv;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.CsvDialect;
import dev.swapload.format.Expected;
import dev.swapload.format.FormatOptions;
import dev.swapload.format.Partition;
import dev.swapload.format.csv.CsvSample.Line;
import dev.swapload.format.csv.CsvSample.Reading;
import dev.swapload.value.ColumnNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out a shard's delimiter and header line from its first lines and the table's columns, and
 * from nothing else, so that a resumed shard is read as it was begun.
 */
final class LayoutFinder {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int NAMES_SHOWN = 5;

  private final CsvSample sample;
  private final FormatOptions options;
  private final List<String> wanted;
  private final long firstLine;
  private final boolean rewritten;

  private final Partition partition;

  /** There is one for each possible delimiter, and the default comes first. */
  private final List<Reading> readings;

  LayoutFinder(CsvSample sample, CsvFormat format, Expected expected) {
    this.sample = sample;
    options = format.options();
    wanted = expected.wantedNames();
    rewritten = format.isRewritten();

    partition = expected.partition();
    Optional<Character> stated = sample.statedDelimiter();
    firstLine = requireNonNullElse(options.headerLine(), stated.isPresent() ? 2 : 1);
    readings =
        Optional.ofNullable(rewritten ? (Character) format.dialectDelimiter() : options.delimiter())
            .or(() -> stated)
            .map(Stream::of)
            .orElseGet(() -> Stream.concat(Stream.of(format.implied()), DELIMITERS.stream()))
            .distinct()
            .map(delimiter -> sample.split(delimiter, firstLine))
            .toList();
  }

  CsvLayout find() {
    if (!options.header() || isDumpWithoutHeader()) {
      return withoutHeader();
    }
    Reading usual = readings.get(0);
    if (sample.isWholeShard() && usual.lines().isEmpty() && usual.failure() == null) {
      return empty();
    }
    Candidate header = wanted.isEmpty() ? ofNewTable() : namingMostColumns();
    boolean spaced = options.delimiter() == null && header.isSpaced();
    if (spaced && rewritten) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the header has a space after each delimiter, so the spaces in the rows may or may not be"
              + " text. Set %s to csv to drop them, or set %s to keep them.",
          CsvOption.DIALECT, CsvOption.DELIMITER);
    }
    return new CsvLayout(
        header.reading().delimiter(), header.number(), header.cells(), spaced, true);
  }

  /** PostgreSQL and MySQL write a header only on request, and always as the first line. */
  private boolean isDumpWithoutHeader() {
    CsvDialect dialect = options.dialect();
    if (dialect == null || !dialect.isOfServer() || options.headerLine() != null) {
      return false;
    }
    return firstLines().filter(first -> first.number() == 1).noneMatch(this::isHeaderOfDump);
  }

  /**
   * A header names a column, and has no number, date or boolean, since a row may hold a name too.
   */
  private boolean isHeaderOfDump(Candidate first) {
    List<String> others =
        first.cells().stream().filter(name -> ColumnNames.position(name, wanted) < 0).toList();
    return others.size() < first.cells().size() && !new Line(1, others, false).hasValue();
  }

  /** A shard with no text has no rows, unless the job expected its header further down. */
  private CsvLayout empty() {
    if (options.headerLine() != null && !sample.split(',', 1).lines().isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the file has nothing from line %d on, where %s puts its header.",
          firstLine, CsvOption.HEADER);
    }
    return new CsvLayout(readings.get(0).delimiter(), firstLine, List.of());
  }

  private CsvLayout withoutHeader() {
    if (wanted.isEmpty() && !readings.get(0).lines().isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "a file with no header does not name its columns. Create the table first, or add a"
              + " header%s.",
          options.header() ? " and set " + CsvOption.headerAt(1) : "");
    }
    List<String> inFile = wanted.stream().filter(name -> !partition.has(name)).toList();
    // The file is taken to lack the partition columns, unless its rows have a field for each.
    return withoutHeader(inFile.isEmpty() || !fitting(wanted).isEmpty() ? wanted : inFile);
  }

  private List<Candidate> fitting(List<String> columns) {
    int count = columns.size();
    return firstLines()
        .filter(row -> row.cells().size() >= count && row.line().usedWidth() <= count)
        .toList();
  }

  private CsvLayout withoutHeader(List<String> columns) {
    List<Candidate> fitting = fitting(columns);
    // One column fits at any delimiter that the rows do not have.
    if (fitting.isEmpty() || columns.size() == 1) {
      return new CsvLayout(readings.get(0).delimiter(), firstLine, columns);
    }
    Candidate row = only(best(fitting, Candidate::rowsThatFit));
    List<String> names = new ArrayList<>(columns);
    if (row.allRowsFit()) {
      names.addAll(Collections.nCopies(row.cells().size() - columns.size(), ""));
    }
    return new CsvLayout(row.reading().delimiter(), firstLine, names);
  }

  private Candidate namingMostColumns() {
    Set<String> keys = wanted.stream().map(ColumnNames::key).collect(Collectors.toSet());
    ToLongFunction<Candidate> named =
        header ->
            header.cells().stream().map(ColumnNames::key).filter(keys::contains).distinct().count();
    Stream<Candidate> lines =
        options.headerLine() == null ? readings.stream().flatMap(Candidate::all) : firstLines();
    List<Candidate> most = best(lines.toList(), named);
    if (most.isEmpty() || named.applyAsLong(most.get(0)) == 0) {
      if (options.headerLine() != null) {
        return ofNewTable();
      }
      requireLines();
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "none of the file's first lines names a column of the table (%s%s). If the file has no"
              + " header, set %s. Otherwise check the header's names, or set %s, %s or %s.",
          String.join(", ", wanted.subList(0, Math.min(wanted.size(), NAMES_SHOWN))),
          wanted.size() > NAMES_SHOWN ? " and so on" : "",
          CsvOption.NO_HEADER,
          CsvOption.HEADER,
          CsvOption.DELIMITER,
          CsvOption.ENCODING);
    }
    Candidate header = only(best(most, candidate -> -candidate.number()));
    requireOnlyTitlesAbove(header);
    return header;
  }

  /** A new table has no column names to look for, so only the file's shape can tell. */
  private Candidate ofNewTable() {
    Optional<Candidate> titled = options.headerLine() == null ? belowTitle() : Optional.empty();
    Candidate header = titled.orElseGet(this::firstLineAsHeader);
    if (options.headerLine() == null && header.line().hasValue()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "line %d has a number, a date or a boolean, so it may be a row and not the header. If it"
              + " is the header, set %s. If the file has none, create the table and set %s.",
          header.number(), CsvOption.headerAt(header.number()), CsvOption.NO_HEADER);
    }
    return header;
  }

  private Candidate firstLineAsHeader() {
    List<Candidate> split = firstLines().filter(header -> header.cells().size() > 1).toList();
    if (split.isEmpty()) {
      requireLines();
      return new Candidate(readings.get(0), 0);
    }
    return only(best(split, Candidate::rowsThatFit));
  }

  /** Finds a header of several cells below title lines that have one cell each. */
  private Optional<Candidate> belowTitle() {
    Predicate<Candidate> severalCells = header -> header.line().nonBlankCells() > 1;
    List<Candidate> tables =
        readings.stream()
            .flatMap(reading -> Candidate.all(reading).filter(severalCells).limit(1))
            .filter(header -> header.rowsThatFit() > 0 && header.allRowsFit())
            .toList();
    if (tables.isEmpty() || tables.stream().anyMatch(header -> header.index() == 0)) {
      return Optional.empty();
    }
    Candidate header = only(best(tables, candidate -> -candidate.number()));
    if (!header.line().afterGap()) {
      long first = header.above().get(0).number();
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "line %d may be a title or the header. Set %s if it is a title, or else %s.",
          first, CsvOption.headerAt(header.number()), CsvOption.headerAt(first));
    }
    requireOnlyTitlesAbove(header);
    return Optional.of(header);
  }

  /** A title has too few fields for a row, or has words in only one of its cells. */
  private static void requireOnlyTitlesAbove(Candidate header) {
    for (Line line : header.above()) {
      if (line.cells().size() >= header.line().usedWidth()
          && (line.nonBlankCells() > 1 || header.line().nonBlankCells() == 1 || line.hasValue())) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "line %d looks like the header, but line %d above it could be a row. Set %s to skip"
                + " everything above the header, or %s if the file has no header.",
            header.number(),
            line.number(),
            CsvOption.headerAt(header.number()),
            CsvOption.NO_HEADER);
      }
    }
  }

  private void requireLines() {
    Reading usual = readings.get(0);
    if (usual.lines().isEmpty()) {
      throw usual.failure() != null
          ? usual.failure()
          : ErrorCode.SCHEMA_MISMATCH.exception(
              "the file's first lines are empty, or the first is longer than a million characters,"
                  + " which is the limit for a header.");
    }
  }

  private Stream<Candidate> firstLines() {
    return readings.stream().flatMap(reading -> Candidate.all(reading).limit(1));
  }

  private static List<Candidate> best(List<Candidate> candidates, ToLongFunction<Candidate> score) {
    long top = candidates.stream().mapToLong(score).max().orElse(0);
    return candidates.stream().filter(candidate -> score.applyAsLong(candidate) == top).toList();
  }

  /** Refuses a tie, unless its delimiters give the same cells, as when the line has none. */
  private static Candidate only(List<Candidate> equals) {
    if (equals.stream().map(candidate -> candidate.cells()).distinct().count() > 1) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the file's fields may be separated by %s. Set %s.",
          equals.stream().map(Candidate::delimiterName).collect(joining(" or by ")),
          CsvOption.DELIMITER);
    }
    return equals.get(0);
  }
}
