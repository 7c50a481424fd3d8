package dev.swapload.testing.google;

import static org.apache.avro.LogicalTypes.date;
import static org.apache.avro.LogicalTypes.decimal;
import static org.apache.avro.LogicalTypes.timeMicros;
import static org.apache.avro.LogicalTypes.timestampMicros;

import dev.swapload.testing.google.AvroExport.LogicalTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** The Avro schema that BigQuery writes for its columns. */
final class AvroSchemas {
  private static final Pattern AVRO_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private final LogicalTypes logicalTypes;

  AvroSchemas(LogicalTypes logicalTypes) {
    this.logicalTypes = logicalTypes;
  }

  Schema root(List<BigQueryColumn> columns) {
    return Schema.createRecord("Root", null, null, false, fields(columns, "root"));
  }

  private List<Schema.Field> fields(List<BigQueryColumn> columns, String namespace) {
    List<Schema.Field> fields = new ArrayList<>();
    for (BigQueryColumn column : columns) {
      if (!AVRO_NAME.matcher(column.name()).matches()) {
        throw ApiError.invalid("Illegal Avro field name: " + column.name());
      }
      Schema value = value(column, namespace);
      Schema schema =
          switch (column.mode()) {
            case NULLABLE -> Schema.createUnion(Schema.create(Schema.Type.NULL), value);
            case REQUIRED -> value;
            case REPEATED -> Schema.createArray(value);
          };
      fields.add(new Schema.Field(column.name(), schema));
    }
    return fields;
  }

  private Schema value(BigQueryColumn column, String namespace) {
    boolean logical = logicalTypes == LogicalTypes.ON;
    return switch (column.type()) {
      case INTEGER -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.DOUBLE);
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case STRING -> string();
      case BYTES -> Schema.create(Schema.Type.BYTES);
      case NUMERIC -> number(column, 38, 9);
      case BIGNUMERIC -> number(column, 77, 38);
      case DATE -> logical ? date().addToSchema(Schema.create(Schema.Type.INT)) : string();
      case TIME -> logical ? timeMicros().addToSchema(Schema.create(Schema.Type.LONG)) : string();
      case DATETIME -> logical ? markedString("logicalType", "datetime") : string();
      case TIMESTAMP ->
          logicalTypes == LogicalTypes.OFF_WITH_TEXT_TIMESTAMPS
              ? string()
              : timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case JSON, GEOGRAPHY -> markedString("sqlType", column.type().name());
      case RECORD -> struct(column, namespace);
      case INTERVAL, RANGE ->
          throw ApiError.invalid(
              "Type %s of field %s is not supported in Avro exports"
                  .formatted(column.type(), column.name()));
    };
  }

  private Schema struct(BigQueryColumn column, String namespace) {
    String name = column.name();
    String capitalized = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    return Schema.createRecord(
        capitalized, null, namespace, false, fields(column.fields(), namespace + "." + name));
  }

  private static Schema number(BigQueryColumn column, int precision, int scale) {
    return (column.precision() == 0
            ? decimal(precision, scale)
            : decimal(column.precision(), column.scale()))
        .addToSchema(Schema.create(Schema.Type.BYTES));
  }

  private static Schema string() {
    return Schema.create(Schema.Type.STRING);
  }

  private static Schema markedString(String property, String value) {
    Schema schema = string();
    schema.addProp(property, value);
    return schema;
  }
}
