package dev.swapload.gcp.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.StandardSQLTypeName;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.source.Bounds;
import dev.swapload.source.RowFilter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A BigQuery schema as swapload's columns, and as a select list that Avro can hold. */
public final class BigQueryColumns {
  private final List<Field> fields;

  private final List<SourceColumn> columns;

  public BigQueryColumns(List<Field> fields) {
    this.fields = fields;
    columns = fields.stream().map(BigQueryColumns::column).toList();
  }

  public static String quote(String identifier) {
    return "`" + identifier.replace("\\", "\\\\").replace("`", "\\`") + "`";
  }

  /** Returns the column that a load job makes of this one, if swapload has written it as Avro. */
  public static Field loadedAs(SourceColumn column) {
    SourceType type = column.type();
    int wholeDigits = type.precision() - type.scale();
    String name =
        switch (type.kind()) {
          case DECIMAL ->
              type.scale() <= 9 && wholeDigits <= 29
                  ? "NUMERIC"
                  : type.scale() <= 38 && wholeDigits <= 38 ? "BIGNUMERIC" : "STRING";
          case INTERVAL, RANGE, UNTYPED -> "STRING";
          default -> type.kind().name();
        };
    return Field.of(column.name(), StandardSQLTypeName.valueOf(name));
  }

  /**
   * Gives a decimal of no stated scale the type that loads into this live column, or into a new
   * one.
   */
  public static SourceColumn decimalFor(SourceColumn column, @Nullable Field live) {
    SourceType type =
        switch (live == null ? "" : live.getType().name()) {
          case "STRING" -> SourceType.of(Kind.STRING);
          case "NUMERIC" -> SourceType.decimal(38, 9);
          default -> column.type().atEveryScale(SourceType.WIDEST_DECIMAL);
        };
    return new SourceColumn(column.name(), type, column.nullable());
  }

  public List<SourceColumn> columns() {
    return columns;
  }

  /** Returns the columns that an export with this filter writes. */
  public BigQueryColumns after(@Nullable RowFilter filter) {
    return filter instanceof RowFilter.Only only
        ? new BigQueryColumns(
            only.columns().stream()
                .map(name -> fields.get(columns.indexOf(Bounds.named(name, "its key", columns))))
                .toList())
        : this;
  }

  /** Returns whether every column can be exported as it is. */
  public boolean areExportable() {
    return AvroSelectList.beyondAvro(fields).isEmpty();
  }

  public String selectList() {
    return AvroSelectList.of(fields);
  }

  private static SourceColumn column(Field field) {
    refusePicoseconds(field);
    SourceType type =
        field.getMode() == Field.Mode.REPEATED ? SourceType.arrayOf(scalar(field)) : scalar(field);
    return new SourceColumn(field.getName(), type, field.getMode() != Field.Mode.REQUIRED);
  }

  private static void refusePicoseconds(Field field) {
    if (requireNonNullElse(field.getTimestampPrecision(), 6L) > 6) {
      throw unsupported(field, "has picoseconds, which neither PostgreSQL nor MySQL keeps");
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
      case "STRING", "BYTES", "DATE", "TIME", "DATETIME", "TIMESTAMP", "GEOGRAPHY", "INTERVAL" ->
          SourceType.of(Kind.valueOf(field.getType().name()));
      case "RANGE" -> range(field);
      default -> throw unsupported(field, "has the unknown type " + field.getType());
    };
  }

  private static SourceType range(Field field) {
    return field.getRangeElementType() == null
        ? SourceType.of(Kind.RANGE)
        : SourceType.rangeOf(SourceType.of(Kind.valueOf(field.getRangeElementType().getType())));
  }

  private static SourceType decimal(Field field, SourceType unparameterized) {
    Long precision = field.getPrecision();
    return precision == null
        ? unparameterized
        : SourceType.decimal(
            precision.intValue(), requireNonNullElse(field.getScale(), 0L).intValue());
  }

  private static SwaploadException unsupported(Field field, String problem) {
    return ErrorCode.SCHEMA_MISMATCH.exception(
        "source column \"%s\" %s. Cast it in a query.", field.getName(), problem);
  }
}
