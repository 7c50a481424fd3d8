package dev.swapload.mysql.swap;

import static dev.swapload.source.SourceDefinition.NONE;

import dev.swapload.source.SourceDefinition.Column;
import dev.swapload.source.SourceDefinition.NamedType;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column of a new table, and the room that it takes in a row and in a key.
 * docs/reference/types.md lists the types.
 *
 * @param length the characters or bytes that a string can have, or else the bytes of a value
 * @param unit the bytes that one of those can take
 * @param options its collation or SRID, after a space
 * @param declared whether a MySQL source has this very type, so that the source's rows and keys fit
 *     with it
 */
record MysqlNewType(
    String name, Family family, long length, int unit, String options, boolean declared) {
  enum Family {
    SCALAR,
    TEXT,
    BYTES,
    /** JSON, shapes and vectors, which no plain index takes. */
    DOCUMENT
  }

  /** A collation of the target's, with the bytes of its longest character. */
  record Collation(int unit, boolean isTableDefault) {}

  /** This is the length of the TEXT and BLOB types, whose values are kept outside the row. */
  static final long UNLIMITED = Integer.MAX_VALUE;

  private static final int MAX_PRECISION = 65;
  private static final int MAX_SCALE = 30;
  private static final int DECIMAL_BYTES = 30;
  private static final int LONGEST_CHAR = 255;
  private static final int LONGEST_VARCHAR = 16_383;
  private static final int LONGEST_VECTOR = 16_383;
  private static final int UTF8_BYTES = 4;
  private static final int UUID_LENGTH = 36;

  // Only text of these forms is taken from a source into SQL. The catalog prints "?" for an emoji
  // in a member.
  private static final Pattern SCALAR =
      Pattern.compile(
          "((tiny|small|medium|big)?int|decimal|float|double|bit|year|date|time|datetime|timestamp)(\\(\\d+(,\\d+)?\\))?("
              + " unsigned)?( zerofill)?|(enum|set)\\((?:'(?:[^'\\\\?]++|''|\\\\.)*+',?)++\\)");
  private static final Pattern STRING =
      Pattern.compile("(var)?(char|binary)\\(\\d+\\)|(tiny|medium|long)?(text|blob)");
  private static final Pattern DOCUMENT =
      Pattern.compile("json|geometry|geom(etry)?collection|(multi)?(point|linestring|polygon)");

  /** Returns a MySQL source's own type, if the target has it and its collation. */
  static Optional<MysqlNewType> same(
      SourceType read, Column from, Map<String, Collation> collations) {
    Collation collation =
        from.collation() == null ? new Collation(1, true) : collations.get(from.collation());
    if (from.types().isEmpty() || collation == null) {
      return Optional.empty();
    }
    NamedType type = from.types().get(0);
    String name = type.name();
    String options = collation.isTableDefault() ? "" : " COLLATE " + from.collation();
    if (STRING.matcher(name).matches()) {
      // The catalog calls a view's bare NULL binary, and it is read as text.
      if (from.collation() == null && read.kind() != SourceType.Kind.BYTES) {
        return Optional.empty();
      }
      return Optional.of(
          new MysqlNewType(
              name,
              from.collation() == null ? Family.BYTES : Family.TEXT,
              from.size() == NONE ? UNLIMITED : from.size(),
              collation.unit(),
              options,
              true));
    }
    if (DOCUMENT.matcher(name).matches()) {
      return Optional.of(
          new MysqlNewType(
              name,
              Family.DOCUMENT,
              UNLIMITED,
              1,
              type.modifier() == NONE ? "" : " SRID " + Integer.toUnsignedString(type.modifier()),
              true));
    }
    return SCALAR.matcher(name).matches()
        ? Optional.of(
            new MysqlNewType(
                name,
                Family.SCALAR,
                name.startsWith("decimal") ? DECIMAL_BYTES : Long.BYTES,
                1,
                options,
                true))
        : Optional.empty();
  }

  /** Returns a vector of the dimensions that either engine declares, or else the longest one. */
  static MysqlNewType vector(@Nullable Column from) {
    List<NamedType> types = from == null ? List.of() : from.types();
    int dimensions =
        types.stream()
            .mapToInt(NamedType::modifier)
            .filter(declared -> declared > 0)
            .reduce(LONGEST_VECTOR, Math::min);
    return new MysqlNewType("vector(" + dimensions + ")", Family.DOCUMENT, UNLIMITED, 1, "", false);
  }

  /** Returns the narrowest type that holds all the values of a database's column. */
  static MysqlNewType nearest(SourceType type, Column from) {
    int size = from.size();
    if (type.notation() == Notation.BITS && from.fixed() && size > 0 && size <= Long.SIZE) {
      return scalar("bit(" + size + ")");
    }
    if (type.notation() == Notation.UUID) {
      return string(Family.TEXT, UUID_LENGTH, true);
    }
    if (type.notation() == Notation.SINGLE) {
      return scalar("float");
    }
    MysqlNewType widest = widest(type);
    if (size == NONE) {
      return widest;
    }
    return switch (type.kind()) {
      case INT64 ->
          size == Short.BYTES ? scalar("smallint") : size == Integer.BYTES ? scalar("int") : widest;
      case STRING, BYTES -> string(widest.family(), size, from.fixed());
      case TIME -> scalar("time(" + size + ")");
      case DATETIME, TIMESTAMP -> scalar("datetime(" + size + ")");
      default -> widest;
    };
  }

  static MysqlNewType widest(SourceType given) {
    SourceType type =
        given.notation() == Notation.DECIMAL
            ? given.atEveryScale(SourceType.decimal(MAX_PRECISION, MAX_SCALE))
            : given;
    return switch (type.kind()) {
      case BOOL -> scalar("tinyint(1)");
      case INT64 -> scalar("bigint");
      case FLOAT64 -> scalar("double");
      case DECIMAL ->
          type.precision() <= MAX_PRECISION && type.scale() <= MAX_SCALE
              ? new MysqlNewType(
                  "decimal(" + type.precision() + "," + type.scale() + ")",
                  Family.SCALAR,
                  DECIMAL_BYTES,
                  1,
                  "",
                  false)
              : string(Family.TEXT, 80, false);
      case STRING, GEOGRAPHY, RANGE, INTERVAL, UNTYPED -> string(Family.TEXT, UNLIMITED, false);
      case BYTES -> string(Family.BYTES, UNLIMITED, false);
      case DATE -> scalar("date");
      case TIME -> scalar("time(6)");
      // MySQL's own TIMESTAMP ends in 2038.
      case DATETIME, TIMESTAMP -> scalar("datetime(6)");
      case JSON -> new MysqlNewType("json", Family.DOCUMENT, UNLIMITED, 1, "", false);
    };
  }

  private static MysqlNewType scalar(String name) {
    return new MysqlNewType(name, Family.SCALAR, Long.BYTES, 1, "", false);
  }

  private static MysqlNewType string(Family family, long length, boolean fixed) {
    boolean text = family == Family.TEXT;
    int unit = text ? UTF8_BYTES : 1;
    if (length > LONGEST_VARCHAR) {
      return new MysqlNewType(text ? "longtext" : "longblob", family, UNLIMITED, unit, "", false);
    }
    String name = !text ? "varbinary" : fixed && length <= LONGEST_CHAR ? "char" : "varchar";
    return new MysqlNewType(name + "(" + length + ")", family, length, unit, "", false);
  }

  boolean isString() {
    return family == Family.TEXT || family == Family.BYTES;
  }

  long bytes() {
    return length * unit;
  }

  /** Returns a string type of this length, which a key can hold whole. */
  MysqlNewType limitedTo(long most) {
    return new MysqlNewType(string(family, most, false).name(), family, most, unit, options, false);
  }

  /** Returns the TEXT or BLOB type, which holds the values of any varchar or varbinary. */
  MysqlNewType outsideTheRow() {
    return new MysqlNewType(
        family == Family.TEXT ? "text" : "blob", family, UNLIMITED, unit, options, false);
  }

  /**
   * Keys that differ in the source, if only in case, accent or trailing spaces, must differ here. A
   * collation of the source already sees to that.
   */
  MysqlNewType comparedExactly() {
    return family == Family.TEXT && !declared && options.isEmpty()
        ? new MysqlNewType(name, family, length, unit, " COLLATE utf8mb4_0900_bin", false)
        : this;
  }

  String sql() {
    return name + options;
  }

  /** Names the character set of text, since an existing table's own may be narrower. */
  String sqlInAnyTable() {
    boolean text = family == Family.TEXT || name.startsWith("enum(") || name.startsWith("set(");
    return text && options.isEmpty() ? name + " CHARACTER SET utf8mb4" : sql();
  }
}
