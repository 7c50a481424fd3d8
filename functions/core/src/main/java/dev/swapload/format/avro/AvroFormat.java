package dev.swapload.format.avro;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.format.Format;
import dev.swapload.format.ShardInput;
import dev.swapload.format.ShardReader;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Avro container files, each read by the schema in its own header. */
public final class AvroFormat implements Format {
  @Override
  public ShardReader open(InputStream in, Expected expected) {
    Container container = new Container(new ShardInput(in));
    List<AvroColumn> columns = AvroColumn.of(container.schema(), expected.declared());
    return new AvroShardReader(container, columns, new Decompressor(container.codec()));
  }

  static SwaploadException corrupt(String problem) {
    return corrupt(problem, null);
  }

  static SwaploadException corrupt(String problem, @Nullable Throwable cause) {
    return new SwaploadException(ErrorCode.SHARD_CORRUPT, "the Avro file " + problem + ".", cause);
  }
}
