package dev.swapload.testing.google;

import static java.time.temporal.ChronoField.MICRO_OF_DAY;
import static java.time.temporal.ChronoField.MICRO_OF_SECOND;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Turns plain Java values into what an {@link AvroSchemas} schema holds. */
final class AvroValues {
  private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("HH:mm:ss");
  private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS");

  private AvroValues() {}

  static GenericRecord record(List<BigQueryColumn> columns, Schema schema, List<?> values) {
    if (values.size() != columns.size()) {
      throw new IllegalArgumentException(
          "A row has %d values for %d columns".formatted(values.size(), columns.size()));
    }
    GenericRecord record = new GenericData.Record(schema);
    for (int i = 0; i < columns.size(); i++) {
      record.put(i, field(columns.get(i), schema.getFields().get(i).schema(), values.get(i)));
    }
    return record;
  }

  private static @Nullable Object field(
      BigQueryColumn column, Schema schema, @Nullable Object value) {
    return switch (column.mode()) {
      case NULLABLE -> value == null ? null : value(column, schema.getTypes().get(1), value);
      case REQUIRED -> value(column, schema, value);
      // BigQuery stores a NULL array as an empty one.
      case REPEATED ->
          (value == null ? List.of() : (List<?>) value)
              .stream().map(element -> value(column, schema.getElementType(), element)).toList();
    };
  }

  private static Object value(BigQueryColumn column, Schema schema, Object value) {
    boolean asText = schema.getType() == Schema.Type.STRING;
    return switch (column.type()) {
      case INTEGER -> value instanceof Integer small ? Long.valueOf(small) : (Long) value;
      case FLOAT, BOOLEAN, STRING, JSON, GEOGRAPHY, INTERVAL, RANGE -> value;
      case BYTES -> ByteBuffer.wrap((byte[]) value);
      case NUMERIC, BIGNUMERIC -> {
        int scale = ((LogicalTypes.Decimal) schema.getLogicalType()).getScale();
        yield ByteBuffer.wrap(((BigDecimal) value).setScale(scale).unscaledValue().toByteArray());
      }
      case DATE -> asText ? value.toString() : (Object) (int) ((LocalDate) value).toEpochDay();
      case TIME -> asText ? text((LocalTime) value) : ((LocalTime) value).getLong(MICRO_OF_DAY);
      case DATETIME -> text((LocalDateTime) value);
      case TIMESTAMP -> {
        Instant instant = (Instant) value;
        yield asText
            ? text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "Z"
            : instant.getEpochSecond() * 1_000_000 + instant.getLong(MICRO_OF_SECOND);
      }
      case RECORD -> {
        Map<?, ?> members = (Map<?, ?>) value;
        List<?> values = column.fields().stream().map(field -> members.get(field.name())).toList();
        yield record(column.fields(), schema, values);
      }
    };
  }

  private static String text(LocalDateTime dateTime) {
    return dateTime.toLocalDate() + "T" + text(dateTime.toLocalTime());
  }

  private static String text(LocalTime time) {
    return (time.get(MICRO_OF_SECOND) == 0 ? SECONDS : MICROS).format(time);
  }
}
