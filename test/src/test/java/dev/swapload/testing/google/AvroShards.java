package dev.swapload.testing.google;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;

/** Reads shards back with Apache's own reader. */
final class AvroShards {
  record Contents(Schema schema, String codec, List<GenericRecord> rows) {}

  private AvroShards() {}

  static Contents read(byte[] shard) {
    try (DataFileStream<GenericRecord> file =
        new DataFileStream<>(new ByteArrayInputStream(shard), new GenericDatumReader<>())) {
      List<GenericRecord> rows = new ArrayList<>();
      file.forEach(rows::add);
      return new Contents(file.getSchema(), file.getMetaString("avro.codec"), rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
