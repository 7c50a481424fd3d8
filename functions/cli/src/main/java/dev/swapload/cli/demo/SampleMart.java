package dev.swapload.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.ErrorCode;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Writes today's exports, in the forms that BigQuery gives them, and a job that loads them. */
public final class SampleMart {
  private static final int ORDER_SHARDS = 4;
  private static final int ORDERS_PER_SHARD = 75_000;
  private static final int CUSTOMERS = 20_000;
  private static final Instant FIRST_ORDER = Instant.parse("2026-01-01T00:00:00Z");

  private static final String JOB =
      """
      # A job to start from. docs/reference/job-file.md describes every key.
      name: mart

      # To export from BigQuery, fill these in and take `files` out of each table.
      # source:
      #   url: bigquery://my-project/mart
      # staging: gs://my-bucket/swapload

      target:
        url: ${MART_URL}                  # postgresql://user@host/database, or mysql://...
        # password: ${DB_PASSWORD}

      tables:                             # published together, or not at all
        orders:
          files: exports/orders-*.avro
          key: [id]                       # key and indexes apply if the table is created
          indexes: [[customer_id, placed_at]]
        customers:
          files: exports/customers-*.csv.gz
          key: [id]
        rates:
          files: exports/rates.csv
          key: [currency]
          expected_rows: 4
      """;

  private static final String ORDER_SCHEMA =
      """
      {"type": "record", "name": "Root", "fields": [
        {"name": "id", "type": "long"},
        {"name": "customer_id", "type": "long"},
        {"name": "amount", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}]},
        {"name": "placed_at", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]}]}\
      """;

  private SampleMart() {}

  /** Returns the job file. One that the user has changed is never overwritten. */
  public static Path write(Path folder) throws IOException {
    Path jobFile = folder.resolve("mart.yaml");
    if (Files.exists(jobFile) && !Arrays.equals(Files.readAllBytes(jobFile), JOB.getBytes(UTF_8))) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          jobFile + " has been edited. Give the demo another --dir.");
    }
    Path exports = Files.createDirectories(folder.resolve("exports"));
    for (int shard = 0; shard < ORDER_SHARDS; shard++) {
      writeOrders(exports.resolve("orders-%012d.avro".formatted(shard)), shard);
    }
    writeCustomers(exports.resolve("customers-000000000000.csv.gz"));
    Files.writeString(
        exports.resolve("rates.csv"),
        "currency,per_dollar\nEUR,0.9214\nGBP,0.7893\nJPY,151.42\nUSD,1\n");
    return Files.writeString(jobFile, JOB);
  }

  private static void writeOrders(Path file, int shard) throws IOException {
    Schema schema = new Schema.Parser().parse(ORDER_SCHEMA);
    SplittableRandom random = new SplittableRandom(shard);
    try (DataFileWriter<GenericRecord> out =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      out.setCodec(CodecFactory.deflateCodec(1)).create(schema, file.toFile());
      GenericRecord order = new GenericData.Record(schema);
      long first = (long) shard * ORDERS_PER_SHARD + 1;
      for (long id = first; id < first + ORDERS_PER_SHARD; id++) {
        order.put("id", id);
        order.put("customer_id", random.nextLong(1, CUSTOMERS + 1));
        BigInteger cents = BigInteger.valueOf(random.nextInt(100, 50_000));
        order.put("amount", ByteBuffer.wrap(cents.toByteArray()));
        order.put(
            "placed_at", ChronoUnit.MICROS.between(Instant.EPOCH, FIRST_ORDER.plusSeconds(id * 7)));
        out.append(order);
      }
    }
  }

  private static void writeCustomers(Path file) throws IOException {
    try (Writer out =
        new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
      out.write("id,name,joined_on\n");
      for (int id = 1; id <= CUSTOMERS; id++) {
        out.write(id + ",Customer " + id + "," + LocalDate.of(2020, 1, 1).plusDays(id / 10) + "\n");
      }
    }
  }
}
