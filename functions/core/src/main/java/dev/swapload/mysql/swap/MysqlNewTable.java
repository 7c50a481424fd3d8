package dev.swapload.mysql.swap;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swapload.mysql.session.ShownTable;
import dev.swapload.source.SourceDefinition.Column;
import dev.swapload.source.SourceDefinition.Index;
import dev.swapload.source.SourceDefinition.Part;
import dev.swapload.source.SourceDefinition.Role;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.NewTable;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Defines a table from a source's columns, within InnoDB's limits on rows and keys. */
final class MysqlNewTable {
  private static final int KEY_BYTES = 3072;
  private static final int KEY_COLUMNS = 16;
  private static final int MOST_INDEXES = 64;
  private static final int NAME_LENGTH = 64;
  private static final int ROW_BYTES = 65_535;

  /** InnoDB lets a row take a little under half of a 16 KB page. */
  private static final int PAGE_BYTES = 8_000;

  /** A value that can be longer than this may leave the page, where it then takes a pointer. */
  private static final int LONGEST_IN_PAGE = 255;

  private static final int POINTER_BYTES = 41;

  /** This many characters of a long text tell rows apart well enough for an index. */
  private static final int USUAL_PREFIX = 255;

  /** A server before MySQL 9 ignores the versioned comment, and so returns 0. */
  private static final String HAS_VECTORS = "SELECT 0 /*!90000 + 1 */";

  private final NewTable table;
  private final NewTable.Original original;
  private final Map<String, MysqlNewType> types = new LinkedHashMap<>();

  MysqlNewTable(Sql sql, NewTable table) {
    this.table = table;
    original = table.original();
    boolean sameEngine = original.definition().engine().equals("mysql");
    Map<String, MysqlNewType.Collation> collations = sameEngine ? collations(sql) : Map.of();
    for (SourceColumn column : table.columns()) {
      Column from = original.definition().column(column.name()).orElse(null);
      if (column.type().notation() == Notation.VECTOR && sql.isTrue(HAS_VECTORS)) {
        types.put(column.name(), MysqlNewType.vector(from));
        continue;
      }
      Optional<MysqlNewType> same =
          sameEngine && from != null
              ? MysqlNewType.same(column.type(), from, collations)
              : Optional.empty();
      if (sameEngine && from != null && !from.types().isEmpty() && same.isEmpty()) {
        original.omit("types or collations", column.name());
      }
      types.put(
          column.name(),
          same.orElseGet(
              () ->
                  from == null
                      ? MysqlNewType.widest(column.type())
                      : MysqlNewType.nearest(column.type(), from)));
    }
  }

  TableDefinition define(String quotedName) {
    limitTextOfUnknownLength();
    List<Part> key = primaryKey();
    List<Index> indexes = secondaryIndexes();
    fitRow(key.stream().map(Part::column).toList());
    Stream.concat(key.stream(), indexes.stream().flatMap(index -> index.parts().stream()))
        .forEach(part -> types.put(part.column(), type(part).comparedExactly()));
    List<String> parts = new ArrayList<>();
    for (SourceColumn column : table.columns()) {
      parts.add(
          DIALECT.quote(column.name())
              + " "
              + requireNonNull(types.get(column.name())).sql()
              + (column.nullable() ? "" : " NOT NULL"));
    }
    if (!key.isEmpty()) {
      parts.add("PRIMARY KEY " + list(key));
    }
    for (Index index : indexes) {
      parts.add(
          (index.role() == Role.UNIQUE ? "UNIQUE KEY " : "KEY ")
              + DIALECT.quote(index.name())
              + " "
              + list(withPrefixes(index)));
    }
    ShownTable shown = new ShownTable(parts, " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4", 0);
    return new TableDefinition(
        table.name(),
        false,
        TableDefinition.ABSENT,
        List.of(shown.createWithoutSecondaryKeys(quotedName)),
        shown.addOrdinaryKeys(quotedName),
        List.of());
  }

  /** The table's row may be nearly full, so a long string is kept outside it. */
  String addColumns(String quotedName) {
    types.replaceAll(
        (column, type) ->
            type.isString()
                    && type.length() > USUAL_PREFIX
                    && type.length() < MysqlNewType.UNLIMITED
                ? type.outsideTheRow()
                : type);
    return types.entrySet().stream()
        .map(column -> DIALECT.quote(column.getKey()) + " " + column.getValue().sqlInAnyTable())
        .collect(joining(", ADD COLUMN ", "ALTER TABLE " + quotedName + " ADD COLUMN ", ""));
  }

  /**
   * Gives each indexed string whose source declares no length a length that fits whole into all of
   * the job's keys and indexes.
   */
  private void limitTextOfUnknownLength() {
    int widest =
        table.indexes().stream().mapToInt(List::size).reduce(table.key().size(), Math::max);
    types.replaceAll(
        (column, type) ->
            type.isString()
                    && type.length() == MysqlNewType.UNLIMITED
                    && table.isIndexed(column)
                    && original.definition().column(column).isEmpty()
                ? type.limitedTo(Math.min(USUAL_PREFIX, KEY_BYTES / 4 / widest))
                : type);
  }

  /**
   * A merge compares whole keys, so a column that is too long for the key is shortened, and gets no
   * prefix.
   */
  private List<Part> primaryKey() {
    Optional<Index> copied = original.definition().primaryKey();
    if (copied.isPresent() && !canIndex(copied.get())) {
      return List.of();
    }
    // A server that generates keys refuses a table that has such a column and no key.
    List<String> columns =
        table.key().isEmpty()
            ? table.columns().stream()
                .filter(SourceColumn::surrogate)
                .map(SourceColumn::name)
                .toList()
            : table.key();
    List<Part> parts =
        copied.map(Index::parts).orElseGet(() -> columns.stream().map(Part::of).toList());
    if (copied.isPresent() && fitsAsDeclared(parts)) {
      return parts;
    }
    lengthsInKey(parts)
        .forEach(
            (column, length) -> {
              types.put(column, requireNonNull(types.get(column)).limitedTo(length));
              original.omit("lengths, which the primary key limits", column + " to " + length);
            });
    return parts.stream().map(part -> new Part(part.column(), part.descending(), 0)).toList();
  }

  private List<Index> secondaryIndexes() {
    List<Index> indexes = new ArrayList<>();
    for (List<String> columns : table.indexes()) {
      indexes.add(
          new Index(
              table.objectName("idx" + (indexes.size() + 1)),
              Role.PLAIN,
              columns.stream().map(Part::of).toList()));
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add("PRIMARY");
    indexes.forEach(index -> names.add(index.name()));
    for (Index index : table.copiedIndexes()) {
      if (indexes.size() + 1 >= MOST_INDEXES) {
        original.omit("indexes beyond MySQL's 64", index.name());
      } else if (canIndex(index)) {
        String name = index.name();
        for (int number = 1; name.length() > NAME_LENGTH || !names.add(name); number++) {
          name = table.objectName("idx" + number);
        }
        indexes.add(new Index(name, index.role(), index.parts()));
      }
    }
    return indexes;
  }

  private boolean canIndex(Index index) {
    boolean can =
        index.parts().size() <= KEY_COLUMNS
            && Set.copyOf(index.columns()).size() == index.parts().size()
            && index.parts().stream()
                .noneMatch(part -> type(part).family() == MysqlNewType.Family.DOCUMENT);
    if (!can) {
      original.omit("indexes that MySQL cannot build", index.name());
    }
    return can;
  }

  /** MariaDB takes a unique index of any length, so a source's index can be too long for MySQL. */
  private boolean fitsAsDeclared(List<Part> parts) {
    return parts.stream().allMatch(part -> type(part).declared())
        && parts.stream()
                .filter(part -> type(part).isString())
                .mapToLong(
                    part ->
                        part.prefix() > 0
                            ? (long) part.prefix() * type(part).unit()
                            : type(part).bytes())
                .sum()
            <= KEY_BYTES;
  }

  private List<Part> withPrefixes(Index index) {
    if (table.copiedIndexes().contains(index) && fitsAsDeclared(index.parts())) {
      return index.parts();
    }
    Map<String, Long> lengths = lengthsInKey(index.parts());
    if (index.role() == Role.UNIQUE) {
      lengths.forEach(
          (column, length) ->
              original.omit(
                  "uniqueness beyond a prefix",
                  "%s on %s(%d)".formatted(index.name(), column, length)));
    }
    long most = index.role() == Role.UNIQUE ? KEY_BYTES : USUAL_PREFIX;
    return index.parts().stream()
        .map(
            part ->
                new Part(
                    part.column(),
                    part.descending(),
                    (int) Math.min(most, lengths.getOrDefault(part.column(), 0L))))
        .toList();
  }

  /**
   * Shares a key's bytes among its columns, and returns the length for each string that does not
   * fit whole.
   */
  private Map<String, Long> lengthsInKey(List<Part> parts) {
    List<Part> shortestFirst =
        parts.stream().sorted(Comparator.comparingLong(part -> type(part).bytes())).toList();
    Map<String, Long> lengths = new LinkedHashMap<>();
    long left = KEY_BYTES;
    for (int at = 0; at < shortestFirst.size(); at++) {
      MysqlNewType type = type(shortestFirst.get(at));
      long length = Math.min(type.length(), left / (shortestFirst.size() - at) / type.unit());
      if (length < type.length() && type.isString()) {
        lengths.put(shortestFirst.get(at).column(), length);
      }
      left -= length * type.unit();
    }
    return lengths;
  }

  private void fitRow(List<String> key) {
    moveOutOfRow(
        key, ROW_BYTES, type -> type.length() == MysqlNewType.UNLIMITED ? 13 : type.bytes() + 3);
    moveOutOfRow(
        key, PAGE_BYTES, type -> type.bytes() > LONGEST_IN_PAGE ? POINTER_BYTES : type.bytes() + 1);
  }

  /**
   * Turns the widest strings into TEXT or BLOB until the largest possible row has at most so many
   * bytes.
   */
  private void moveOutOfRow(List<String> key, int most, ToLongFunction<MysqlNewType> size) {
    List<String> widestFirst =
        types.entrySet().stream()
            .filter(
                column ->
                    column.getValue().isString()
                        && !column.getValue().declared()
                        && !key.contains(column.getKey())
                        && size.applyAsLong(column.getValue()) > POINTER_BYTES)
            .sorted(Comparator.comparingLong(column -> -size.applyAsLong(column.getValue())))
            .map(Map.Entry::getKey)
            .toList();
    for (String column : widestFirst) {
      if (types.values().stream().mapToLong(size).sum() > most) {
        types.put(column, requireNonNull(types.get(column)).outsideTheRow());
        original.omit("lengths, which MySQL's row has no room for", column);
      }
    }
  }

  private MysqlNewType type(Part part) {
    return requireNonNull(types.get(part.column()));
  }

  private static String list(List<Part> parts) {
    return parts.stream()
        .map(
            part ->
                DIALECT.quote(part.column())
                    + (part.prefix() > 0 ? "(" + part.prefix() + ")" : "")
                    + (part.descending() ? " DESC" : ""))
        .collect(joining(", ", "(", ")"));
  }

  private static Map<String, MysqlNewType.Collation> collations(Sql sql) {
    return sql
        .list(
            """
            SELECT collation_name, maxlen, collation_name = default_collate_name AND character_set_name = 'utf8mb4'
            FROM information_schema.collations JOIN information_schema.character_sets USING (character_set_name)\
            """,
            row ->
                Map.entry(
                    row.getString(1), new MysqlNewType.Collation(row.getInt(2), row.getBoolean(3))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
