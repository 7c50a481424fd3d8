package dev.swapload.target.database.load;

import dev.swapload.error.BadRow;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.ShardReader;
import dev.swapload.run.Limits;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.target.database.engine.Chunk;
import dev.swapload.util.Deadline;
import dev.swapload.value.LossTally;
import dev.swapload.value.RowWriter;
import dev.swapload.value.WireBuffer;
import java.util.function.LongConsumer;

/** Decodes a shard's next rows for one transaction, as fast as the server takes them. */
final class ShardChunk implements Chunk {
  private static final int FILL_BYTES = 1 << 16;

  private final ShardReader reader;
  private final RowWriter writer;
  private final ShardBytes stored;
  private final LossTally losses;
  private final long rowsBefore;
  private final ChunkSize size;
  private final LongConsumer sending;
  private final Deadline deadline = Deadline.after(Limits.CHUNK_TIME);
  private long rows;
  private long bytes;

  ShardChunk(
      ShardReader reader,
      RowWriter writer,
      ShardBytes stored,
      LossTally losses,
      long rowsBefore,
      ChunkSize size,
      LongConsumer sending) {
    this.sending = sending;
    this.size = size;
    this.reader = reader;
    this.writer = writer;
    this.stored = stored;
    this.losses = losses;
    this.rowsBefore = rowsBefore;
  }

  @Override
  public boolean fill() {
    WireBuffer buffer = writer.buffer();
    buffer.clear();
    int maxRows = size.rows();
    long maxBytes = size.bytes();
    if (mayEnd() && (rows >= maxRows || bytes >= maxBytes || deadline.hasPassed())) {
      return false;
    }
    long before = rows;
    long lastRow = rows < maxRows ? maxRows : Long.MAX_VALUE;
    try {
      while (rows < lastRow && buffer.size() < Math.min(FILL_BYTES, maxBytes) && reader.hasNext()) {
        losses.nextRow();
        writer.beginRow();
        reader.next();
        writer.endRow();
        rows++;
      }
    } catch (SwaploadException e) {
      throw e.code() == ErrorCode.VALUE_REJECTED && !(e instanceof BadRow)
          ? e.at("row " + rowInShard(rows + 1))
          : e;
    }
    sending.accept(rows - before);
    bytes += buffer.size();
    return buffer.size() > 0;
  }

  @Override
  public boolean isLongEnough() {
    return mayEnd() && size.length(rows, bytes) >= 1;
  }

  /**
   * A resumed chunk may exceed its size limits, since it must not commit before the checkpoint's
   * checksum is verified.
   */
  private boolean mayEnd() {
    return rows > 0 && stored.hasPassedCheckpoint();
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public long rowInShard(long sentAs) {
    return reader.rowInFile(rowsBefore + sentAs);
  }

  /** Returns how many bytes it has encoded for the server. */
  long bytes() {
    return bytes;
  }
}
