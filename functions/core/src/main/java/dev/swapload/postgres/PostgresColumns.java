package dev.swapload.postgres;

import dev.swapload.row.TargetColumn;
import dev.swapload.row.TargetType;
import dev.swapload.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads what each column of a table can hold. */
final class PostgresColumns {
  private static final int TYPMOD_HEADER = 4;
  private static final int DEFAULT_FRACTION_DIGITS = 6;

  /** A domain counts as the type at the bottom of it; the server enforces its constraints. */
  private static final String QUERY =
      """
      WITH RECURSIVE typed AS (
        SELECT a.attnum, a.atttypid AS type, a.atttypmod AS modifier, false AS has_default
        FROM pg_attribute a WHERE a.attrelid = ?::regclass AND a.attnum > 0 AND NOT a.attisdropped
        UNION ALL
        SELECT attnum, typbasetype, typtypmod, has_default OR typdefaultbin IS NOT NULL
        FROM typed JOIN pg_type ON oid = type AND typtype = 'd')
      SELECT a.attname, format_type(a.atttypid, a.atttypmod) AS declared, NOT a.attnotnull AS nullable,
        a.attgenerated <> '' AS generated, a.atthasdef OR a.attidentity <> '' OR has_default AS filled, modifier,
        CASE WHEN t.typtype = 'e' THEN 'enum'
          WHEN t.typnamespace = 'pg_catalog'::regnamespace OR t.typname = 'citext' THEN t.typname
          ELSE '' END AS base,
        ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder) AS members
      FROM typed
      JOIN pg_type t ON t.oid = type AND t.typtype <> 'd'
      JOIN pg_attribute a ON a.attrelid = ?::regclass AND a.attnum = typed.attnum
      ORDER BY a.attnum\
      """;

  private PostgresColumns() {}

  static List<TargetColumn> read(Sql sql, String quotedTable) {
    return sql.list(QUERY, PostgresColumns::column, quotedTable, quotedTable);
  }

  private static TargetColumn column(ResultSet row) throws SQLException {
    TargetColumn.Fill fill =
        row.getBoolean("filled") ? TargetColumn.Fill.DEFAULT : TargetColumn.Fill.NONE;
    return new TargetColumn(
        row.getString("attname"),
        row.getString("declared"),
        type(
            row.getString("base"),
            row.getInt("modifier"),
            List.of((String[]) row.getArray("members").getArray())),
        row.getBoolean("nullable"),
        row.getBoolean("generated") ? TargetColumn.Fill.GENERATED : fill);
  }

  private static TargetType type(String base, int modifier, List<String> members) {
    int length = modifier < 0 ? TargetType.UNLIMITED : modifier - TYPMOD_HEADER;
    int fractionDigits = modifier < 0 ? DEFAULT_FRACTION_DIGITS : modifier;
    return switch (base) {
      case "bool" -> new TargetType.Bool();
      case "int2" -> new TargetType.Int(Short.MIN_VALUE, Short.MAX_VALUE, Short.BYTES);
      case "int4" -> new TargetType.Int(Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.BYTES);
      case "int8" -> new TargetType.Int(Long.MIN_VALUE, Long.MAX_VALUE, Long.BYTES);
      case "float4" -> new TargetType.Floating(Float.BYTES, true);
      case "float8" -> new TargetType.Floating(Double.BYTES, true);
      case "numeric" -> modifier < 0 ? new TargetType.Decimal(length, length) : decimal(length);
      case "text", "varchar", "citext" -> new TargetType.Text(length, true, false);
      case "bpchar" -> new TargetType.Text(length, false, false);
      case "enum" -> new TargetType.Choice(members);
      case "bytea" -> new TargetType.Bytes(0, TargetType.UNLIMITED);
      case "date" -> new TargetType.Date();
      case "time" -> new TargetType.Time(fractionDigits);
      case "timestamp" -> new TargetType.DateTime(fractionDigits);
      case "timestamptz" -> new TargetType.Timestamp(fractionDigits);
      case "json" -> new TargetType.Json(TargetType.JsonStorage.VERBATIM);
      case "jsonb" -> new TargetType.Json(TargetType.JsonStorage.DECIMAL_NUMBERS);
      case "uuid", "inet", "cidr", "macaddr" -> new TargetType.ServerParsed();
      // With fields or a precision, an interval drops what lies beyond them without a word.
      case "interval" -> modifier < 0 ? new TargetType.Interval() : new TargetType.Unsupported();
      default -> new TargetType.Unsupported();
    };
  }

  /** The precision is in the upper half, and the scale in the lowest 11 bits, with a sign. */
  private static TargetType decimal(int packed) {
    return new TargetType.Decimal(packed >>> 16, packed << 21 >> 21);
  }
}
