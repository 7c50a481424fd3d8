package dev.swapload.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Generates the facts table in random key order, as BigQuery's Avro and as plain CSV. */
final class Facts {
  static final int SHARDS = 10;
  static final List<Column> COLUMNS =
      List.of(
          new Column("col1", false),
          new Column("col2", false),
          new Column("col3", true),
          new Column("col4", false),
          new Column("col5", false),
          new Column("created_at", true));
  static final String PRIMARY_KEY = "PRIMARY KEY (col1, col2, col3)";
  static final String CREATE_INDEX = "CREATE INDEX facts_col2_col3 ON facts (col2, col3)";
  static final String CREATE_BARE_TABLE = createTable("");
  static final String CREATE_KEYED_TABLE = createTable(", " + PRIMARY_KEY);

  private static final long START_MICROS = 1_672_531_200_000_000L;
  private static final long YEAR_MICROS = 31_536_000_000_000L;
  // Coprime with the year's length, so no col3 comes twice and every key is unique.
  private static final long STRIDE_MICROS = 19_490_319_869_221L;
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final SplittableRandom random = new SplittableRandom(1);
  private final Schema schema = schema();
  private final Checksums checksums = new Checksums();
  private long microsIntoYear;

  /** A bigint, or a timestamp held as microseconds since 1970. */
  record Column(String name, boolean isTimestamp) {}

  private Facts() {}

  /** Writes the same rows on every call, and returns their checksums. */
  static Checksums write(Path folder, int rows) throws IOException {
    Facts facts = new Facts();
    for (int shard = 0; shard < SHARDS; shard++) {
      facts.writeShard(folder, shard, rows / SHARDS + (shard < rows % SHARDS ? 1 : 0));
    }
    return facts.checksums;
  }

  static String fileName(int shard, String extension) {
    return String.format(Locale.ROOT, "facts-%012d.%s", shard, extension);
  }

  private void writeShard(Path folder, int shard, int rows) throws IOException {
    try (DataFileWriter<GenericRecord> avro = new DataFileWriter<>(new GenericDatumWriter<>());
        Writer csv = Files.newBufferedWriter(folder.resolve(fileName(shard, "csv")))) {
      avro.setCodec(CodecFactory.snappyCodec());
      avro.create(schema, folder.resolve(fileName(shard, "avro")).toFile());
      for (int i = 0; i < rows; i++) {
        long[] row = nextRow();
        checksums.add(row);
        avro.append(avroRecord(row));
        csv.write(csvLine(row));
      }
    }
  }

  private long[] nextRow() {
    microsIntoYear = (microsIntoYear + STRIDE_MICROS) % YEAR_MICROS;
    return new long[] {
      random.nextLong(1_000_000),
      random.nextLong(100_000),
      START_MICROS + microsIntoYear,
      random.nextLong(1_000_000_000),
      random.nextLong(1_000_000_000_000L),
      START_MICROS + random.nextLong(YEAR_MICROS)
    };
  }

  private GenericRecord avroRecord(long[] row) {
    GenericRecord record = new GenericData.Record(schema);
    for (int i = 0; i < row.length; i++) {
      record.put(i, row[i]);
    }
    return record;
  }

  private static String csvLine(long[] row) {
    return IntStream.range(0, row.length)
        .mapToObj(
            i ->
                COLUMNS.get(i).isTimestamp()
                    ? TIMESTAMP.format(Instant.EPOCH.plus(row[i], ChronoUnit.MICROS))
                    : Long.toString(row[i]))
        .collect(joining(",", "", "\n"));
  }

  /** BigQuery names the record Root, and writes a nullable column as a union with null first. */
  private static Schema schema() {
    SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("Root").fields();
    for (Column column : COLUMNS) {
      Schema type = Schema.create(Schema.Type.LONG);
      if (column.isTimestamp()) {
        LogicalTypes.timestampMicros().addToSchema(type);
      }
      fields = fields.name(column.name()).type().optional().type(type);
    }
    return fields.endRecord();
  }

  private static String createTable(String constraints) {
    return COLUMNS.stream()
        .map(column -> column.name() + (column.isTimestamp() ? " timestamp(6)" : " bigint"))
        .collect(joining(", ", "CREATE TABLE facts (", constraints + ")"));
  }
}
