package dev.swapload.format.csv;

import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.ShardInput;
import dev.swapload.format.ShardReader;
import java.io.InputStream;

/**
 * Delimited UTF-8 text.
 *
 * @param header whether a shard starts with the column names
 */
public record CsvFormat(char delimiter, boolean header, boolean gzip) implements Format {
  @Override
  public ShardReader open(InputStream in, Expected expected) {
    CsvRecords records = CsvRecords.open(new ShardInput(in), this);
    try {
      return new CsvShardReader(records, header, expected);
    } catch (RuntimeException e) {
      records.close();
      throw e;
    }
  }
}
