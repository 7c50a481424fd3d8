package dev.swapload.gcp;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.Schema;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.SourceType;
import dev.swapload.row.SourceType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A BigQuery schema as swapload's columns, and as a select list that Avro can hold. */
final class BigQueryColumns {
  private static final Pattern AVRO_NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final List<SourceColumn> columns;

  BigQueryColumns(Schema schema) {
    columns = schema.getFields().stream().map(BigQueryColumns::column).toList();
  }

  static String quote(String identifier) {
    return "`" + identifier.replace("\\", "\\\\").replace("`", "\\`") + "`";
  }

  /** The fields, at any depth, that cannot be written as they are stored. */
  static List<String> beyondAvro(List<Field> fields) {
    List<String> names = new ArrayList<>();
    for (Field field : fields) {
      if (!AVRO_NAME.matcher(field.getName()).matches()
          || List.of("INTERVAL", "RANGE").contains(field.getType().name())) {
        names.add(quote(field.getName()));
      } else if (field.getSubFields() != null) {
        beyondAvro(field.getSubFields())
            .forEach(inner -> names.add(quote(field.getName()) + "." + inner));
      }
    }
    return names;
  }

  List<SourceColumn> columns() {
    return columns;
  }

  /** Whether every column can be exported as it is. */
  boolean areExportable() {
    return columns.stream().noneMatch(column -> needsCast(column) || needsAlias(column));
  }

  /** Shards are read by position, so an alias never reaches the target. */
  String selectList() {
    List<String> items = new ArrayList<>();
    for (SourceColumn column : columns) {
      String name = quote(column.name());
      String alias = needsAlias(column) ? quote("swapload_column_" + items.size()) : name;
      if (needsCast(column)) {
        items.add("CAST(" + name + " AS STRING) AS " + alias);
      } else {
        items.add(needsAlias(column) ? name + " AS " + alias : name);
      }
    }
    return String.join(", ", items);
  }

  private static boolean needsCast(SourceColumn column) {
    return column.type().kind() == Kind.INTERVAL || column.type().kind() == Kind.RANGE;
  }

  private static boolean needsAlias(SourceColumn column) {
    return !AVRO_NAME.matcher(column.name()).matches();
  }

  private static SourceColumn column(Field field) {
    refusePicoseconds(field);
    SourceType type =
        field.getMode() == Field.Mode.REPEATED ? SourceType.of(Kind.JSON) : scalar(field);
    return new SourceColumn(field.getName(), type, field.getMode() != Field.Mode.REQUIRED);
  }

  private static void refusePicoseconds(Field field) {
    if (requireNonNullElse(field.getTimestampPrecision(), 6L) > 6) {
      throw unsupported(field, "has picoseconds, which neither database keeps");
    }
    if (field.getSubFields() != null) {
      field.getSubFields().forEach(BigQueryColumns::refusePicoseconds);
    }
  }

  private static SourceType scalar(Field field) {
    return switch (field.getType().name()) {
      case "BOOLEAN", "BOOL" -> SourceType.of(Kind.BOOL);
      case "INTEGER", "INT64" -> SourceType.of(Kind.INT64);
      case "FLOAT", "FLOAT64" -> SourceType.of(Kind.FLOAT64);
      case "NUMERIC" -> decimal(field, SourceType.decimal(38, 9));
      case "BIGNUMERIC" -> decimal(field, SourceType.decimal(77, 38));
      case "JSON", "RECORD", "STRUCT" -> SourceType.of(Kind.JSON);
      case "STRING",
          "BYTES",
          "DATE",
          "TIME",
          "DATETIME",
          "TIMESTAMP",
          "GEOGRAPHY",
          "INTERVAL",
          "RANGE" ->
          SourceType.of(Kind.valueOf(field.getType().name()));
      default -> throw unsupported(field, "has the unknown type " + field.getType());
    };
  }

  private static SourceType decimal(Field field, SourceType unparameterized) {
    Long precision = field.getPrecision();
    return precision == null
        ? unparameterized
        : SourceType.decimal(
            precision.intValue(), requireNonNullElse(field.getScale(), 0L).intValue());
  }

  private static SwaploadException unsupported(Field field, String problem) {
    return new SwaploadException(
        ErrorCode.SCHEMA_MISMATCH,
        "source column \"%s\" %s. Cast it in a query.".formatted(field.getName(), problem));
  }
}
