package dev.swapload.format.csv;

import dev.swapload.format.Format;
import dev.swapload.format.ShardInput;
import dev.swapload.format.ShardReader;
import dev.swapload.row.SourceColumn;
import java.io.InputStream;
import java.util.List;

/**
 * Delimited UTF-8 text.
 *
 * @param header whether a shard starts with the column names
 */
public record CsvFormat(char delimiter, boolean header, boolean gzip) implements Format {
  @Override
  public ShardReader open(InputStream in, List<SourceColumn> declared) {
    CsvRecords records = CsvRecords.open(new ShardInput(in), this);
    try {
      return new CsvShardReader(records, header, declared);
    } catch (RuntimeException e) {
      records.close();
      throw e;
    }
  }
}
