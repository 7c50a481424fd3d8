package dev.swapload.format.parquet;

import dev.swapload.error.SwaploadException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads metadata within limits, which parquet-java's own entry points do not set. */
final class Thrift {
  static final int LONGEST_LIST = 100_000;
  private static final int LONGEST_STRING = 16 << 20;

  @FunctionalInterface
  interface Reading {
    void from(TProtocol protocol) throws TException;
  }

  private Thrift() {}

  static void read(InputStream in, String part, Reading reading) {
    try {
      reading.from(new TCompactProtocol(new TIOStreamTransport(in), LONGEST_STRING, LONGEST_LIST));
    } catch (SwaploadException e) {
      throw e;
    } catch (TException | RuntimeException e) {
      throw ParquetFormat.corrupt(
          "is damaged in %s, or that part has a list of over %,d items or a text of over %d MB"
              .formatted(part, LONGEST_LIST, LONGEST_STRING >> 20),
          e);
    }
  }
}
