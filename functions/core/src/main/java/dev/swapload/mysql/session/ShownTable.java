package dev.swapload.mysql.session;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;
import static java.util.stream.Collectors.joining;

import dev.swapload.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parsed output of SHOW CREATE TABLE. Replaying it keeps what CREATE TABLE LIKE loses, such as
 * the names of checks.
 *
 * @param parts the columns, keys and constraints
 * @param options what follows them, without the AUTO_INCREMENT counter
 */
public record ShownTable(List<String> parts, String options, long nextId) {
  private static final Pattern COUNTER =
      Pattern.compile("^((?: /\\*!.*?\\*/)* ENGINE=\\w+) AUTO_INCREMENT=(\\d+)");
  private static final Pattern SECONDARY_KEY =
      Pattern.compile("(UNIQUE |FULLTEXT |SPATIAL )?KEY .*", Pattern.DOTALL);
  private static final Pattern QUOTED =
      Pattern.compile("`[^`]*+`|'(?:[^'\\\\]++|\\\\.)*+'", Pattern.DOTALL);
  private static final Pattern TOKEN = Pattern.compile(QUOTED.pattern() + "|[(),]", Pattern.DOTALL);
  static final Pattern NAME = Pattern.compile("`(?:[^`]++|``)*+`");

  private static final String COLUMN_AND_TYPE =
      NAME.pattern() + " \\w+(?:\\((?:" + QUOTED.pattern() + "|[\\d,])*+\\))?";

  /** A column prints a collation with no character set only when it has the table's. */
  private static final Pattern INHERITED_COLLATION =
      Pattern.compile("^(" + COLUMN_AND_TYPE + ") COLLATE (\\w+)", Pattern.DOTALL);

  /** A column prints a character set with no collation only when that was once the table's. */
  private static final Pattern FORMER_CHARACTER_SET =
      Pattern.compile(
          "^(" + COLUMN_AND_TYPE + ") CHARACTER SET (\\w++)(?! COLLATE)", Pattern.DOTALL);

  private static final Pattern TABLE_CHARACTER_SET =
      Pattern.compile(" DEFAULT CHARSET=\\w+( COLLATE=\\w+)?");

  public static ShownTable read(Sql sql, String quotedName) {
    return sql.list("SHOW CREATE TABLE " + quotedName, ShownTable::of).get(0);
  }

  static ShownTable of(ResultSet row) throws SQLException {
    return parse(Literals.replayable(row.getBytes(2)));
  }

  static ShownTable parse(String shown) {
    List<String> parts = new ArrayList<>();
    Matcher token = TOKEN.matcher(shown);
    int depth = 0;
    int start = 0;
    while (token.find()) {
      String text = token.group();
      if (text.equals("(") && depth++ == 0) {
        start = token.end();
      } else if ((text.equals(",") && depth == 1) || (text.equals(")") && --depth == 0)) {
        parts.add(shown.substring(start, token.start()).strip());
        start = token.end();
        if (depth == 0) {
          break;
        }
      }
    }
    Matcher counter = COUNTER.matcher(shown.substring(start));
    long nextId = counter.find() ? Long.parseUnsignedLong(counter.group(2)) : 0;
    return new ShownTable(parts, counter.replaceFirst("$1"), nextId);
  }

  /** Returns the text to fingerprint, without what an insert or a replay would change. */
  public String text() {
    return Literals.withoutCharacterSets(String.join(",\n", parts)) + options;
  }

  public boolean hasPrimaryKey() {
    return parts.stream().anyMatch(part -> part.startsWith("PRIMARY KEY"));
  }

  /** Returns a column's default expression, in its parentheses. */
  public String defaultExpression(String quotedColumn) {
    String column =
        parts.stream()
            .filter(part -> part.startsWith(quotedColumn + " "))
            .findFirst()
            .orElseThrow();
    Matcher token = TOKEN.matcher(column);
    int depth = 0;
    int start = -1;
    while (token.find()) {
      if (token.group().equals("(")
          && depth++ == 0
          && column.substring(0, token.start()).endsWith(" DEFAULT ")) {
        start = token.start();
      } else if (token.group().equals(")") && --depth == 0 && start >= 0) {
        break;
      }
    }
    return column.substring(start, token.end());
  }

  /** Returns the foreign keys, given the database that the table is in. */
  public List<ForeignKey> foreignKeys(String schema) {
    return parts.stream().flatMap(part -> ForeignKey.parse(part, schema).stream()).toList();
  }

  /**
   * An index that the server made for a key would be rebuilt when the key comes back, in another
   * position and maybe under another name. Renaming it to its own name makes it an ordinary index.
   */
  public String dropForeignKeys(String quotedName, List<ForeignKey> keys) {
    List<String> changes = new ArrayList<>();
    keys.forEach(key -> changes.add("DROP FOREIGN KEY " + DIALECT.quote(key.name())));
    for (String part : parts) {
      Matcher index = NAME.matcher(part);
      if (part.startsWith("KEY ") && index.find()) {
        changes.add("RENAME INDEX " + index.group() + " TO " + index.group());
      }
    }
    return "ALTER TABLE " + quotedName + " " + String.join(", ", changes);
  }

  /**
   * Keeps the primary key, since InnoDB stores the rows in it, and leaves out foreign keys. An
   * inherited collation is not repeated, since it would then become the column's own.
   */
  public String createWithoutSecondaryKeys(String quotedName) {
    List<String> later = secondaryKeys();
    return parts.stream()
        .filter(part -> !later.contains(part) && ForeignKey.parse(part, "").isEmpty())
        .map(this::withoutInheritedCollation)
        .collect(joining(",\n", "CREATE TABLE " + quotedName + " (\n", "\n)" + options));
  }

  /**
   * Returns statements that make columns inherit their character set from the table again, since
   * replaying CHARACTER SET makes it the column's own.
   */
  public List<String> inheritFormerCharacterSets(String quotedName) {
    Map<String, String> changes = new TreeMap<>();
    for (String part : parts) {
      Matcher column = FORMER_CHARACTER_SET.matcher(part);
      if (column.find()) {
        changes.merge(column.group(2), ", MODIFY " + column.replaceFirst("$1"), String::concat);
      }
    }
    String alter = "ALTER TABLE " + quotedName;
    List<String> statements = new ArrayList<>();
    changes.forEach((set, columns) -> statements.add(alter + " DEFAULT CHARSET=" + set + columns));
    Matcher own = TABLE_CHARACTER_SET.matcher(options);
    if (!changes.isEmpty() && own.find()) {
      statements.add(alter + own.group());
    }
    return statements;
  }

  /** Returns at most one statement, which reads the table once for all of the keys. */
  public List<String> addOrdinaryKeys(String quotedName) {
    List<String> keys =
        secondaryKeys().stream().filter(key -> !key.startsWith("FULLTEXT")).toList();
    return keys.isEmpty()
        ? List.of()
        : List.of("ALTER TABLE " + quotedName + " ADD " + String.join(", ADD ", keys));
  }

  /** InnoDB can only add full-text keys one at a time. */
  public List<String> addFullTextKeys(String quotedName) {
    return secondaryKeys().stream()
        .filter(key -> key.startsWith("FULLTEXT"))
        .map(key -> "ALTER TABLE " + quotedName + " ADD " + key)
        .toList();
  }

  private String withoutInheritedCollation(String part) {
    Matcher column = INHERITED_COLLATION.matcher(part);
    return column.find() && options.contains(" COLLATE=" + column.group(2))
        ? column.replaceFirst("$1")
        : part;
  }

  private List<String> secondaryKeys() {
    // Without a primary key, PARTITION BY KEY () needs a unique key from the start.
    return autoIncrementNeedsSecondaryKey() || (!hasPrimaryKey() && options.contains("KEY ()"))
        ? List.of()
        : parts.stream().filter(part -> SECONDARY_KEY.matcher(part).matches()).toList();
  }

  /** An AUTO_INCREMENT column must lead a key from the start, and keys must keep their order. */
  private boolean autoIncrementNeedsSecondaryKey() {
    for (String part : parts) {
      Matcher column = NAME.matcher(part);
      if (column.lookingAt() && QUOTED.matcher(part).replaceAll("").contains(" AUTO_INCREMENT")) {
        return parts.stream().noneMatch(key -> key.startsWith("PRIMARY KEY (" + column.group()));
      }
    }
    return false;
  }
}
