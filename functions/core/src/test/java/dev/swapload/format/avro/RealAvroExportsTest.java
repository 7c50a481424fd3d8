package dev.swapload.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.format.Format;
import dev.swapload.format.Shards;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RealAvroExportsTest {
  private static final Format AVRO = new AvroFormat();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bq-auto-data-tokenize/table_with_date_and_timestamp.avro",
        "bq-philpearl-avro/avro1.avro",
        "bq-philpearl-avro/nullavro.avro",
        "bq-scio/shakespeare-sample-10.avro",
        "bq-spark-connector/shakespeare-prefix.avro",
        "apache-avro/weather-deflate.avro",
        "apache-avro/weather-snappy.avro",
        "arrow-testing-avro/alltypes_plain.avro",
        "arrow-testing-avro/alltypes_nulls_plain.avro",
        "arrow-testing-avro/fixed256_decimal.avro",
        "arrow-testing-avro/int128_decimal.avro",
        "arrow-testing-avro/nested_lists.snappy.avro",
        "arrow-testing-avro/nullable.impala.avro",
        "arrow-testing-avro/simple_enum.avro",
        "arrow-testing-avro/simple_fixed.avro",
        "arrow-testing-avro/zero_byte.avro"
      })
  void everyValueAgreesWithApacheAvrosReader(String name) throws IOException {
    byte[] file = read(name);
    List<String> expected = new ArrayList<>();
    try (DataFileStream<GenericRecord> reference =
        new DataFileStream<>(new ByteArrayInputStream(file), keepingMapOrder())) {
      for (GenericRecord record : reference) {
        expected.add(
            record.getSchema().getFields().stream()
                .map(field -> text(field.schema(), record.get(field.pos())))
                .collect(Collectors.joining("\t")));
      }
    }
    assertThat(Shards.rows(AVRO, file)).isNotEmpty().isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "apache-avro/weather-zstd.avro, apache-avro/weather.avro",
    "arrow-testing-avro/alltypes_plain.bzip2.avro, arrow-testing-avro/alltypes_plain.avro",
    "arrow-testing-avro/alltypes_plain.xz.avro, arrow-testing-avro/alltypes_plain.avro",
    "arrow-testing-avro/alltypes_plain.zstandard.avro, arrow-testing-avro/alltypes_plain.avro"
  })
  void oneCodecGivesTheSameRowsAsAnother(String one, String other) throws IOException {
    assertThat(Shards.rows(AVRO, read(one))).isNotEmpty().isEqualTo(Shards.rows(AVRO, read(other)));
  }

  @Test
  void everyFileDecodes() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Shards.export(""))) {
      files = all.filter(file -> file.toString().endsWith(".avro")).toList();
    }
    assertThat(files).hasSizeGreaterThan(30);
    for (Path file : files) {
      assertThat(Shards.rows(AVRO, Files.readAllBytes(file))).as(file.toString()).isNotEmpty();
    }
  }

  @Test
  void aDurationIsAnInterval() throws IOException {
    assertThat(Shards.rows(AVRO, read("arrow-testing-avro/duration_uuid.avro")))
        .startsWith("0-1 15 0:0:0.500\tfe7bc30b-4ce8-4c5e-b67c-2234a2d38e66");
  }

  private static GenericDatumReader<GenericRecord> keepingMapOrder() {
    return new GenericDatumReader<>(null, null, new GenericData().setFastReaderEnabled(false)) {
      @Override
      protected Object newMap(Object reused, int size) {
        return new LinkedHashMap<>();
      }
    };
  }

  private static byte[] read(String name) throws IOException {
    return Files.readAllBytes(Shards.export(name));
  }

  private static String text(Schema schema, Object value) {
    if (value == null) {
      return "\\N";
    }
    if (schema.isUnion()) {
      return text(schema.getTypes().get(GenericData.get().resolveUnion(schema, value)), value);
    }
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return new BigDecimal(new BigInteger(bytes(value)), decimal.getScale())
          .stripTrailingZeros()
          .toPlainString();
    }
    if (schema.getLogicalType() instanceof LogicalTypes.Date) {
      return LocalDate.ofEpochDay((Integer) value).toString();
    }
    if (schema.getLogicalType() instanceof LogicalTypes.TimestampMicros) {
      return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS 'UTC'")
          .format(Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC))
          .replace(".000000", "");
    }
    return switch (schema.getType()) {
      case BYTES, FIXED -> Base64.getEncoder().encodeToString(bytes(value));
      case FLOAT -> Double.toString((Float) value);
      case ARRAY, MAP, RECORD ->
          Shards.escaped(
              GenericData.get().toString(value).replace("\": ", "\":").replace(", ", ","));
      default -> Shards.escaped(value.toString());
    };
  }

  private static byte[] bytes(Object value) {
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      return bytes;
    }
    return ((GenericFixed) value).bytes();
  }
}
